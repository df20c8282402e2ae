"""The logits after many prefixes of any lengths, as a recording asks for them.

`TreePasses` is the quick way. It gives the network a group of prefixes as *one* sequence, with
one new token for each. A mask lets each token see its own ancestors and nothing else, and
`position_ids` give its depth. For the new prefixes "is it" and "what", after the prompt P:

                    P  is  it  what
        it     (2)  ■  ■   ■
        what   (1)  ■          ■

So the keys and values of a prefix are kept once, and not once for each row that descends from it.
That holds only for plain attention. `PlainPasses` reads every prefix from its start, which is slow,
and right for every architecture.
"""

from collections import OrderedDict, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor
from torch.nn.functional import linear
from torch.overrides import TorchFunctionMode
from transformers import DynamicCache

from ariel_core.models.hub.network import _Widened

Prefix = tuple[int, ...]
Logits = list[NDArray[np.floating]]  # a row for each prefix

_GROUP = 8  # tokens in one sequence: each is compared with all its keys, masked or not
_STORED_BYTES = 500_000_000  # of keys and values
_MOST_SLOTS = 100_000
_PLAIN_TOKENS = 2048  # in one plain pass
_TOLERANCE = {torch.float64: 1e-9, torch.float32: 1e-3}  # of the logits' spread; 16 bits get 0.2


def passes_for(network: Any, context: Prefix, max_length: int) -> "TreePasses | PlainPasses":
    """The quick way, if it agrees with the plain one on a small tree.

    That tree would not fill a sliding window, so the configuration is searched for one. A group
    is then kept so small that all its keys fit in the window.
    """
    plain, config = PlainPasses(network, context), network.config.get_text_config().to_dict()
    sizes = ("window", "window_size", "attention_chunk_size", "position_embeddings", "n_positions")
    limits = [
        value for name, value in config.items() if name.endswith(sizes) and type(value) is int
    ]
    longest = max(max_length, 2)
    group = min([_GROUP, *((limit - len(context)) // longest for limit in limits if limit > 0)])
    if group < 1 or network.config.is_encoder_decoder:
        return plain
    a, b, c = (token % network.get_output_embeddings().out_features for token in (301, 502, 703))
    with suppress(Exception):  # a network that cannot take the mask or the cache fails in any way
        tree = TreePasses(network, context, longest, group)
        tree([(a,), (b,)])
        branches = [(b, c), (c, a), (a, b)]
        found, expected = np.stack(tree(branches)), np.stack(plain(branches))
        error = np.abs(found - expected).max() / expected.std()
        if error < _TOLERANCE.get(network.dtype, 0.2):
            return tree
    return plain


class _Transposed(TorchFunctionMode):
    """For a few dozen rows of float32 on a CPU, (W xᵀ)ᵀ is about a third quicker than x Wᵀ."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        if func is not linear or len(args) != 3 or args[2] is not None:
            return func(*args, **(kwargs or {}))
        x, weight, _ = args
        product = weight @ x.reshape(-1, x.shape[-1]).T
        return product.T.contiguous().view(*x.shape[:-1], len(weight))


def _arithmetic(network: Any) -> AbstractContextManager[object]:
    if network.dtype == torch.float64:
        return _Widened()
    return _Transposed() if network.device.type == "cpu" else nullcontext()


def _rows(logits: Tensor) -> Logits:
    """NumPy has no bfloat16."""
    return list(logits.to("cpu", torch.promote_types(logits.dtype, torch.float32)).numpy())


@dataclass(frozen=True)
class PlainPasses:
    """For an encoder and a decoder, the context is what the encoder reads."""

    network: Any
    context: Prefix

    @torch.inference_mode()
    def __call__(self, prefixes: Sequence[Prefix]) -> Logits:
        by_length = defaultdict(list)  # so that nothing is padded
        for prefix in prefixes:
            by_length[len(prefix)].append(prefix)
        found: dict[Prefix, NDArray[np.floating]] = {}
        for length, group in by_length.items():
            rows = max(1, _PLAIN_TOKENS // (len(self.context) + length))
            for first in range(0, len(group), rows):
                batch = group[first : first + rows]
                found.update(zip(batch, self._read(batch), strict=True))
        return [found[prefix] for prefix in prefixes]

    def _read(self, batch: Sequence[Prefix]) -> Logits:
        network = self.network

        def after(start: Prefix, prefixes: Sequence[Prefix]) -> Tensor:
            return torch.tensor([start + prefix for prefix in prefixes], device=network.device)

        inputs: dict[str, Any] = {"input_ids": after(self.context, batch), "logits_to_keep": 1}
        if network.config.is_encoder_decoder:
            inputs = {
                "input_ids": after(self.context, [()] * len(batch)),
                "decoder_input_ids": after(_decoder_start(network.generation_config), batch),
            }
        with _arithmetic(network):
            return _rows(network(**inputs, use_cache=False).logits[:, -1].clone())


def _decoder_start(config: Any) -> Prefix:
    """Return the tokens with which `generate` begins a decoder's every text."""
    start, forced = config.decoder_start_token_id, config.forced_bos_token_id
    first = config.bos_token_id if start is None else start
    return (first,) if forced is None else (first, forced)


class _Store(DynamicCache):
    """The keys and values of many tokens, each in a numbered slot, for every layer."""

    seen: Tensor  # (groups, keys): the slots that a pass attends to. Its own tokens' come last

    def __init__(self, slots: int) -> None:
        super().__init__()
        self._slots = slots
        self._arrays: dict[int, list[Tensor]] = {}  # by layer: two of (slots, heads, size)

    def update(
        self, key_states: Tensor, value_states: Tensor, layer_idx: int, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        """Both what it takes and what it gives are (groups, heads, tokens, size)."""
        new, seen = self.seen[:, -key_states.shape[2] :].flatten(), self.seen.flatten()
        states = [x.transpose(1, 2).flatten(0, 1) for x in (key_states, value_states)]
        if layer_idx not in self._arrays:  # memory that is never written costs nothing on a CPU
            self._arrays[layer_idx] = [x.new_empty(self._slots, *x.shape[1:]) for x in states]
        keys, values = (
            array.index_copy_(0, new, x).index_select(0, seen).unflatten(0, self.seen.shape)
            for array, x in zip(self._arrays[layer_idx], states, strict=True)
        )
        return keys.transpose(1, 2), values.transpose(1, 2)


class TreePasses:
    """A token is named by the sequence that it ends, without the context that all share.

    The least recently seen tokens give up their slots. One that is needed again is simply read
    again, in the same pass as its descendant.
    """

    def __init__(self, network: Any, context: Prefix, max_length: int, group: int) -> None:
        self._network, self._start, self._group = network, len(context), group
        config = network.config.get_text_config()
        heads = config.num_attention_heads
        width = config.hidden_size * (getattr(config, "num_key_value_heads", 0) or heads) // heads
        each = 2 * config.num_hidden_layers * width * network.dtype.itemsize
        self._room = max(min(_STORED_BYTES // each, _MOST_SLOTS), group * max_length)
        self._store = _Store(self._start + self._room)  # the context has the first slots
        self._free = list(range(self._start, self._start + self._room))
        self._slots: OrderedDict[Prefix, int] = OrderedDict()  # the least recently seen first
        places, causal = np.arange(self._start)[None], np.tri(self._start, dtype=bool)[None]
        (self._first,) = self._pass([context], places, places, causal, places == self._start - 1)

    def __call__(self, prefixes: Sequence[Prefix]) -> Logits:
        found: dict[Prefix, NDArray[np.floating]] = {(): self._first}
        for batch, lineage in self._batches(prefixes):
            found.update(zip(batch, self._read(batch, lineage), strict=True))
        return [found[prefix] for prefix in prefixes]

    def _batches(self, prefixes: Sequence[Prefix]) -> Iterator[tuple[list[Prefix], set[Prefix]]]:
        """As many prefixes as the slots can hold at once, and those with all their ancestors."""
        batch, lineage = list[Prefix](), set[Prefix]()
        for prefix in sorted(set(prefixes) - {()}):
            own = set(_lineage(prefix))
            if len(lineage) + len(own - lineage) > self._room:
                yield batch, lineage
                batch, lineage = [], set()
            batch.append(prefix)
            lineage |= own
        if batch:
            yield batch, lineage

    def _read(self, batch: list[Prefix], lineage: set[Prefix]) -> Logits:
        """The tokens are in dictionary order, so that relatives are in one group.

        The last group is filled up with copies of its last token. A group that has fewer keys
        than another is given more at the front, which none of its tokens sees.
        """
        wanted = set(batch)
        new = sorted(p for p in lineage if p in wanted or p not in self._slots)
        self._give_slots(lineage)
        size = min(self._group, len(new))
        is_wanted = np.array([p in wanted for p in new] + [False] * (-len(new) % size))
        new += new[-1:] * (-len(new) % size)
        groups = [new[first : first + size] for first in range(0, len(new), size)]
        keys = [sorted({a for p in own for a in _lineage(p)} - set(own)) + own for own in groups]
        width = self._start + max(map(len, keys))
        slots = np.zeros((len(groups), width), dtype=np.int64)
        sees = np.zeros((len(groups), size, width), dtype=bool)
        slots[:, : self._start], sees[:, :, : self._start] = np.arange(self._start), True
        for number, (own, seen) in enumerate(zip(groups, keys, strict=True)):
            slots[number, -len(seen) :] = [self._slots[prefix] for prefix in seen]
            columns = {prefix: seen.index(prefix) - len(seen) for prefix in own}
            columns |= {prefix: i - len(seen) for i, prefix in enumerate(seen[:-size])}
            for row, prefix in enumerate(own):
                sees[number, row, [columns[ancestor] for ancestor in _lineage(prefix)]] = True
        tokens = [[prefix[-1] for prefix in own] for own in groups]
        positions = [[self._start + len(prefix) - 1 for prefix in own] for own in groups]
        return self._pass(tokens, positions, slots, sees, is_wanted.reshape(-1, size))

    def _give_slots(self, prefixes: set[Prefix]) -> None:
        for prefix in filter(self._slots.__contains__, prefixes):
            self._slots.move_to_end(prefix)
        homeless = [prefix for prefix in prefixes if prefix not in self._slots]
        for old in list(islice(self._slots, max(0, len(homeless) - len(self._free)))):
            self._free.append(self._slots.pop(old))
        self._slots.update((prefix, self._free.pop()) for prefix in homeless)

    @torch.inference_mode()
    def _pass(
        self,
        tokens: ArrayLike,
        positions: ArrayLike,
        slots: ArrayLike,
        sees: NDArray[np.bool],
        is_wanted: NDArray[np.bool],
    ) -> Logits:
        """`slots` is (groups, keys), `sees` is (groups, tokens, keys), and the others lack keys."""
        network = self._network
        on_device = partial(torch.as_tensor, device=network.device)
        self._store.seen = on_device(slots)
        mask = on_device(~sees[:, None]).to(network.dtype) * torch.finfo(network.dtype).min
        with _arithmetic(network):
            output = network(
                on_device(tokens),
                attention_mask=mask,
                position_ids=on_device(positions),
                cache=self._store,
                use_cache=True,
                logits_to_keep=on_device(is_wanted),
            )
        return _rows(output.logits)


def _lineage(prefix: Prefix) -> Iterator[Prefix]:
    """A prefix with its ancestors, down to one token."""
    return (prefix[:length] for length in range(1, len(prefix) + 1))
