"""A `transformers` network, run wholly in float64 and one token at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.overrides import TorchFunctionMode
from transformers import DynamicCache

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.models.threads import protect_torch_in_forks

protect_torch_in_forks()


class InFloat64(TorchFunctionMode):
    """Turns casts to float32, which many norms and softmaxes make, into casts to float64."""

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        def widen(value: Any) -> Any:
            return torch.float64 if value is torch.float32 else value

        allow_interrupt()
        func = Tensor.double if func is Tensor.float else func
        return func(*map(widen, args), **{k: widen(v) for k, v in (kwargs or {}).items()})


class PortableTables(TorchFunctionMode):
    """Makes the tables that a network works out as it is built the same on every CPU.

    Rotary frequencies are powers in float32, whose last bit depends on the CPU's kernel. Here such
    a function is taken in float64, and then rounded.
    """

    _INEXACT = frozenset({"pow", "rpow", "exp", "log", "sin", "cos"})
    was_used = False

    def __torch_function__(
        self, func: Callable[..., Any], types: Any, args: Any = (), kwargs: Any = None
    ) -> Any:
        result = func(*args, **(kwargs or {}))
        if func.__name__.strip("_") not in self._INEXACT or result.dtype != torch.float32:
            return result
        self.was_used = True
        wide = (value.double() if isinstance(value, Tensor) else value for value in args)
        return result.copy_(func(*wide))


@dataclass(frozen=True, eq=False)
class KeyValues:
    """The attention keys and values of a prefix. It shares all but the latest with its parent."""

    tokens: tuple[int, ...]  # all that the network has read, the prompt included
    parent: "KeyValues | None"
    added: Tensor  # (layers, 2, heads, tokens, size)

    def whole(self) -> Tensor:
        parts, ancestor = [self.added], self.parent
        while ancestor:
            parts.append(ancestor.added)
            ancestor = ancestor.parent
        return torch.cat(parts[::-1], dim=3)


@torch.no_grad()
def read(
    network: Any, parents: Sequence[KeyValues | None], tokens: Sequence[Sequence[int]]
) -> tuple[NDArray[np.float64], list[KeyValues]]:
    """Read each row's next tokens. Return the logits after the last, and the keys and values."""
    cache = DynamicCache()
    if past := [parent.whole() for parent in parents if parent]:
        for layer, (keys, values) in enumerate(torch.stack(past, dim=2)):
            cache.update(keys, values, layer)
    with InFloat64():
        output = network(torch.tensor(tokens), cache=cache, use_cache=True)
    new = slice(-len(tokens[0]), None)
    layers = output.cache.layers
    added = torch.stack([torch.stack([a.keys[:, :, new], a.values[:, :, new]]) for a in layers])
    return output.logits[:, -1].numpy(), [
        KeyValues(joined_tokens(parent, tokens[row]), parent, added[:, :, row].clone())
        for row, parent in enumerate(parents)
    ]


def joined_tokens(parent: KeyValues | None, more: Sequence[int]) -> tuple[int, ...]:
    return (*parent.tokens, *more) if parent else tuple(more)
