"""The logits after many prefixes of any lengths, as a recording asks for them.

`TreePasses` is the quick way. It gives the network a whole batch as *one* sequence, with one new
token for each prefix. A mask lets each token see its own ancestors and nothing else, and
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
from itertools import islice
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import linear
from torch.overrides import TorchFunctionMode
from transformers import DynamicCache

from ariel_core.models.hub.network import _Widened

Prefix = tuple[int, ...]
Logits = list[NDArray[np.floating]]  # a row for each prefix

_MOST_KEYS = 1536  # in one pass: every new token is compared with all, masked or not
_STORED_BYTES = 500_000_000  # of keys and values
_PLAIN_TOKENS = 2048  # in one plain pass
_TOLERANCE = {torch.float64: 1e-9, torch.float32: 1e-3}  # of the logits' spread; 16 bits get 0.2


def passes_for(network: Any, context: Prefix, max_length: int) -> "TreePasses | PlainPasses":
    """The quick way, if it agrees with the plain one on a small tree.

    That tree would not fill a sliding window, so the configuration is searched for one.
    """
    plain, config = PlainPasses(network, context), network.config.get_text_config().to_dict()
    sizes = ("window", "window_size", "attention_chunk_size", "position_embeddings", "n_positions")
    limits = [
        value
        for name, value in config.items()
        if name.endswith(sizes) and type(value) is int and value > 0
    ]
    most_keys = min([_MOST_KEYS, *limits])
    if len(context) + max(max_length, 3) > most_keys or network.config.is_encoder_decoder:
        return plain
    a, b, c = (token % network.get_output_embeddings().out_features for token in (301, 502, 703))
    with suppress(Exception):  # a network that cannot take the mask or the cache fails in any way
        tree = TreePasses(network, context, most_keys)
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
                "decoder_input_ids": after(
                    (network.generation_config.decoder_start_token_id,), batch
                ),
            }
        with _arithmetic(network):
            return _rows(network(**inputs, use_cache=False).logits[:, -1].clone())


class _Store(DynamicCache):
    """The keys and values of many tokens, each in a numbered slot, for every layer.

    A pass writes those of its new tokens to the slots `new`, and attends to the slots `seen`.
    """

    new: Tensor
    seen: Tensor

    def __init__(self, slots: int) -> None:
        super().__init__()
        self._slots = slots
        self._arrays: dict[int, list[Tensor]] = {}  # by layer: two of (slots, heads, size)

    def update(
        self, key_states: Tensor, value_states: Tensor, layer_idx: int, *_: Any, **__: Any
    ) -> tuple[Tensor, Tensor]:
        states = [x[0].transpose(0, 1) for x in (key_states, value_states)]
        if layer_idx not in self._arrays:  # memory that is never written costs nothing on a CPU
            self._arrays[layer_idx] = [x.new_empty(self._slots, *x.shape[1:]) for x in states]
        keys, values = (
            array.index_copy_(0, self.new, x).index_select(0, self.seen).transpose(0, 1)[None]
            for array, x in zip(self._arrays[layer_idx], states, strict=True)
        )
        return keys, values


class TreePasses:
    """A token is named by the sequence that it ends, without the context that all share.

    The least recently seen tokens give up their slots. One that is needed again is simply read
    again, in the same pass as its descendant.
    """

    def __init__(self, network: Any, context: Prefix, most_keys: int) -> None:
        self._network, self._context, self._most_keys = network, context, most_keys
        config = network.config.get_text_config()
        heads = config.num_attention_heads
        width = (
            config.hidden_size * (getattr(config, "num_key_value_heads", None) or heads) // heads
        )
        each = 2 * config.num_hidden_layers * width * network.dtype.itemsize
        size = min(max(most_keys, _STORED_BYTES // each), 100_000)
        self._store = _Store(size)
        self._free = list(range(size - 1, len(context) - 1, -1))  # the context has the first slots
        self._slots: OrderedDict[Prefix, int] = OrderedDict()  # the least recently seen first
        everything = list(range(len(context)))
        causal = np.tri(len(context), dtype=bool)
        self._first = self._pass(context, everything, everything, causal, everything[-1:])

    def __call__(self, prefixes: Sequence[Prefix]) -> Logits:
        found = {(): self._first[0]}
        for batch, lineage in self._batches(prefixes):
            found.update(zip(batch, self._read(batch, lineage), strict=True))
        return [found[prefix] for prefix in prefixes]

    def _batches(self, prefixes: Sequence[Prefix]) -> Iterator[tuple[list[Prefix], set[Prefix]]]:
        """As many prefixes as one pass can take, and those together with their ancestors."""
        batch, lineage = list[Prefix](), set[Prefix]()
        for prefix in sorted(set(prefixes) - {()}):
            own = {prefix[:length] for length in range(1, len(prefix) + 1)}
            if len(self._context) + len(lineage) + len(own - lineage) > self._most_keys:
                yield batch, lineage
                batch, lineage = [], set()
            batch.append(prefix)
            lineage |= own
        if batch:
            yield batch, lineage

    def _read(self, batch: list[Prefix], lineage: set[Prefix]) -> Logits:
        """The sequence is in dictionary order, so that a token comes after its ancestors."""
        wanted, start = set(batch), len(self._context)
        new = sorted(p for p in lineage if p in wanted or p not in self._slots)
        seen = sorted(lineage.difference(new)) + new
        self._give_slots(seen)
        column = {prefix: start + i for i, prefix in enumerate(seen)}
        sees = np.zeros((len(new), start + len(seen)), dtype=bool)
        sees[:, :start] = True
        for row, prefix in zip(sees, new, strict=True):
            row[[column[prefix[:length]] for length in range(1, len(prefix) + 1)]] = True
        slots = [*range(start), *(self._slots[prefix] for prefix in seen)]
        tokens, positions = [p[-1] for p in new], [start + len(p) - 1 for p in new]
        rows = [row for row, prefix in enumerate(new) if prefix in wanted]
        return self._pass(tokens, positions, slots, sees, rows)

    def _give_slots(self, prefixes: list[Prefix]) -> None:
        for prefix in filter(self._slots.__contains__, prefixes):
            self._slots.move_to_end(prefix)
        homeless = [prefix for prefix in prefixes if prefix not in self._slots]
        for old in list(islice(self._slots, max(0, len(homeless) - len(self._free)))):
            self._free.append(self._slots.pop(old))
        self._slots.update((prefix, self._free.pop()) for prefix in homeless)

    @torch.inference_mode()
    def _pass(
        self,
        tokens: Sequence[int],
        positions: list[int],
        slots: list[int],
        sees: NDArray[np.bool],
        rows: list[int],
    ) -> Logits:
        """The logits in some `rows`. `sees` is (tokens, slots), and the last slots are theirs."""
        network, device = self._network, self._network.device
        self._store.seen = torch.tensor(slots, device=device)
        self._store.new = self._store.seen[-len(tokens) :]
        mask = torch.zeros(sees.shape, dtype=network.dtype)
        mask[torch.from_numpy(~sees)] = torch.finfo(network.dtype).min
        with _arithmetic(network):
            output = network(
                torch.tensor([tokens], device=device),
                attention_mask=mask[None, None].to(device),
                position_ids=torch.tensor([positions], device=device),
                cache=self._store,
                use_cache=True,
                logits_to_keep=torch.tensor(rows, device=device),
            )
        return _rows(output.logits[0])
