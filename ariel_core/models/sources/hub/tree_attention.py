"""The logits after many prefixes of any lengths, as a recording or a search asks for them.

`TreeReader` uses tree attention. It gives the network a group of prefixes as *one* sequence, with
one new token for each. A mask lets each token see its own ancestors and nothing else, and
`position_ids` give its depth. For the new prefixes "is it" and "what", after the prompt P:

                    P  is  it  what
        it     (2)  ■  ■   ■
        what   (1)  ■          ■

So the keys and values of a prefix are kept once, and not once for each row that descends from it.
That holds only for plain attention. `PlainReader` reads every prefix from its start, which is slow,
and right for every architecture.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import groupby, islice
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from numpy.typing import ArrayLike, NDArray
from torch import Tensor
from torch.nn.functional import linear
from torch.overrides import TorchFunctionMode
from transformers import DynamicCache

from ariel_core.coding.prefixes import Tokens
from ariel_core.errors import ArielError, warn
from ariel_core.models.sources.hub.network import InFloat64
from ariel_core.models.sources.hub.opening import first_line

Logits = list[NDArray[np.floating]]  # a row for each prefix

_GROUP = 8  # tokens in one sequence: each is compared with all its keys, masked or not
_STORED_BYTES = 500_000_000  # of keys and values
_MOST_SLOTS = 100_000
_PLAIN_TOKENS = 2048  # in one forward pass of a `PlainReader`
_WINDOWS = ("window", "window_size", "attention_chunk_size", "position_embeddings", "n_positions")
_TOLERANCE = {torch.float64: 1e-9, torch.float32: 1e-3}  # of the logits' spread; 16 bits get 0.2
_tested = WeakKeyDictionary[Any, int]()  # the largest group with which each network has passed


class NoTreeError(ArielError):
    """A network cannot be read with tree attention. The message says why."""


def reader_for(network: Any, context: Tokens, max_length: int) -> "TreeReader | PlainReader":
    """Return a `TreeReader` if the network can have one. If not, warn and return a plain one."""
    try:
        return tree_reader(network, context, max_length)
    except NoTreeError as error:
        warn(
            f"This network cannot be read with tree attention: {error}. Each prefix is read "
            "from its start instead, which gives the same cuts but is many times slower."
        )
        return PlainReader(network, context)


def tree_reader(network: Any, context: Tokens, max_length: int) -> "TreeReader":
    """Return a `TreeReader`. A network's first must agree with a plain one on a small tree.

    That tree would not fill a sliding window, so the configuration is searched for one. A group
    is then kept so small that all its keys fit in the window.
    """
    if network.config.is_encoder_decoder:
        raise NoTreeError("it is an encoder and a decoder")
    group, max_length = _GROUP, max(max_length, 2)
    for name, window in network.config.get_text_config().to_dict().items():
        if name.endswith(_WINDOWS) and type(window) is int and window > 0:
            group = min(group, (window - len(context)) // max_length)
            if group < 1:
                raise NoTreeError(f"its window of {window:,} tokens cannot hold prompt and reply")
    if _tested.get(network, 0) >= group:
        return TreeReader(network, context, max_length, group)
    a, b, c = (token % network.get_output_embeddings().out_features for token in (301, 502, 703))
    try:
        tree, branches = TreeReader(network, context, max_length, group), [(b, c), (c, a), (a, b)]
        tree([(a,), (b,)])
        found, expected = (
            np.stack(read(branches)) for read in (tree, PlainReader(network, context))
        )
    except Exception as error:  # a network that cannot take the mask or the cache fails in any way
        raise NoTreeError(f"the test raised {error!r:.200}") from error
    if not np.abs(found - expected).max() / expected.std() < _TOLERANCE.get(network.dtype, 0.2):
        raise NoTreeError("its logits then differ")
    _tested[network] = group
    return tree


def logits_after(reader: "TreeReader | PlainReader", prefixes: Sequence[Tokens]) -> Logits:
    """Return what a reader gives, or raise an error that says how the network failed."""
    try:
        logits = reader(prefixes)
    except (RuntimeError, IndexError, ValueError) as error:  # such as a GPU that is out of memory
        raise ArielError(
            f"The network failed ({first_line(error)}). Try a shorter prompt, or record it "
            "from a server that can run it."
        ) from error
    if not all(np.isfinite(row.max()) for row in logits):
        raise ArielError("The network's logits are not finite. Check the model's files.")
    return logits


class _Transposed(TorchFunctionMode):
    """Computes x Wᵀ as (W xᵀ)ᵀ: a third quicker for a few dozen rows of float32 on a CPU."""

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
        return InFloat64()
    return _Transposed() if network.device.type == "cpu" else nullcontext()


def _rows(logits: Tensor) -> Logits:
    """Return the rows as NumPy arrays of at least 32 bits, since NumPy has no bfloat16."""
    return list(logits.to("cpu", torch.promote_types(logits.dtype, torch.float32)).numpy())


@dataclass(frozen=True)
class PlainReader:
    """Reads each prefix from its start. If there is an encoder, that reads the context."""

    network: Any
    context: Tokens

    @torch.inference_mode()
    def __call__(self, prefixes: Sequence[Tokens]) -> Logits:
        found: dict[Tokens, NDArray[np.floating]] = {}
        for length, group in groupby(sorted(prefixes, key=len), len):  # so that nothing is padded
            rows = max(1, _PLAIN_TOKENS // (len(self.context) + length))
            while batch := list(islice(group, rows)):
                found.update(zip(batch, self._read(batch), strict=True))
        return [found[prefix] for prefix in prefixes]

    def _read(self, batch: Sequence[Tokens]) -> Logits:
        network = self.network

        def after(start: Tokens, prefixes: Sequence[Tokens]) -> Tensor:
            return torch.tensor([start + prefix for prefix in prefixes], device=network.device)

        inputs: dict[str, Any] = {"input_ids": after(self.context, batch), "logits_to_keep": 1}
        if network.config.is_encoder_decoder:
            inputs = {
                "input_ids": after(self.context, [()] * len(batch)),
                "decoder_input_ids": after(_decoder_start(network.generation_config), batch),
            }
        with _arithmetic(network):
            return _rows(network(**inputs, use_cache=False).logits[:, -1].clone())


def _decoder_start(config: Any) -> Tokens:
    """Return the tokens with which `generate` begins a decoder's every text."""
    start, forced = config.decoder_start_token_id, config.forced_bos_token_id
    first = config.bos_token_id if start is None else start
    return (first,) if forced is None else (first, forced)


class _SlotCache(DynamicCache):
    """The keys and values of many tokens, each in a numbered slot, for every layer."""

    seen: Tensor  # (groups, keys): the slots that are attended to. The new tokens' come last

    def __init__(self, slots: int) -> None:
        super().__init__()
        self._slots = slots
        self._arrays: dict[int, list[Tensor]] = {}  # by layer: two of (slots, heads, size)

    def update(
        self, key_states: Tensor, value_states: Tensor, layer_idx: int, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        """Store the new keys and values. Return all in `seen`: (groups, heads, tokens, size)."""
        new, seen = self.seen[:, -key_states.shape[2] :].flatten(), self.seen.flatten()
        states = [x.transpose(1, 2).flatten(0, 1) for x in (key_states, value_states)]
        if layer_idx not in self._arrays:  # memory that is never written costs nothing on a CPU
            self._arrays[layer_idx] = [x.new_empty(self._slots, *x.shape[1:]) for x in states]
        keys, values = (
            array.index_copy_(0, new, x).index_select(0, seen).unflatten(0, self.seen.shape)
            for array, x in zip(self._arrays[layer_idx], states, strict=True)
        )
        return keys.transpose(1, 2), values.transpose(1, 2)


class TreeReader:
    """Reads each token once. It is named by the prefix that it ends, without the context.

    The least recently seen tokens give up their slots. One that is needed again is simply read
    again, in the same forward pass as its descendant.
    """

    def __init__(self, network: Any, context: Tokens, max_length: int, group: int) -> None:
        self._network, self._start, self._group = network, len(context), group
        config = network.config.get_text_config()
        heads = config.num_attention_heads
        width = config.hidden_size * (getattr(config, "num_key_value_heads", 0) or heads) // heads
        each = 2 * config.num_hidden_layers * width * network.dtype.itemsize
        self._room = max(min(_STORED_BYTES // each, _MOST_SLOTS), group * max_length)
        self._store = _SlotCache(self._start + self._room)  # the context has the first slots
        self._free = list(range(self._start, self._start + self._room))
        self._slots: OrderedDict[Tokens, int] = OrderedDict()  # the least recently seen first
        places, causal = np.arange(self._start)[None], np.tri(self._start, dtype=bool)[None]
        self._at_first: dict[Tokens, NDArray[np.floating]] = {}
        if context:
            is_last = places == self._start - 1
            (self._at_first[()],) = self._forward([context], places, places, causal, is_last)

    def __call__(self, prefixes: Sequence[Tokens]) -> Logits:
        found = dict(self._at_first)
        for batch, lineage in self._batches(prefixes):
            found.update(zip(batch, self._read(batch, lineage), strict=True))
        return [found[prefix] for prefix in prefixes]

    def _batches(self, prefixes: Sequence[Tokens]) -> Iterator[tuple[list[Tokens], set[Tokens]]]:
        """Yield batches that fit in the slots, each with the set of its prefixes' ancestors."""
        batch, lineage = list[Tokens](), set[Tokens]()
        for prefix in sorted(set(prefixes) - {()}):
            own = set(_lineage(prefix))
            if len(lineage) + len(own - lineage) > self._room:
                yield batch, lineage
                batch, lineage = [], set()
            batch.append(prefix)
            lineage |= own
        if batch:
            yield batch, lineage

    def _read(self, batch: list[Tokens], lineage: set[Tokens]) -> Logits:
        """Return a batch's logits. It is read in dictionary order, so relatives share a group.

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
        slots = np.full((len(groups), width), self._slots[new[0]])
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
        return self._forward(tokens, positions, slots, sees, is_wanted.reshape(-1, size))

    def _give_slots(self, prefixes: set[Tokens]) -> None:
        for prefix in filter(self._slots.__contains__, prefixes):
            self._slots.move_to_end(prefix)
        homeless = [prefix for prefix in prefixes if prefix not in self._slots]
        for old in list(islice(self._slots, max(0, len(homeless) - len(self._free)))):
            self._free.append(self._slots.pop(old))
        self._slots.update((prefix, self._free.pop()) for prefix in homeless)

    @torch.inference_mode()
    def _forward(
        self,
        tokens: ArrayLike,
        positions: ArrayLike,
        slots: ArrayLike,
        sees: NDArray[np.bool],
        is_wanted: NDArray[np.bool],
    ) -> Logits:
        """Run the network. `slots` is (groups, keys), and `sees` is (groups, tokens, keys)."""
        network = self._network
        on_device = partial(torch.as_tensor, device=network.device)
        self._store.seen = on_device(slots)
        mask = torch.zeros(sees[:, None].shape, dtype=network.dtype, device=network.device)
        mask.masked_fill_(on_device(~sees[:, None]), torch.finfo(network.dtype).min)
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


def _lineage(prefix: Tokens) -> Iterator[Tokens]:
    """Yield a prefix's ancestors from its first token on, and last the prefix itself."""
    return (prefix[:length] for length in range(1, len(prefix) + 1))
