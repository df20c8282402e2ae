"""Going down the tree of prefixes level by level, so that the model takes its steps in batches."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.shaping import PLAIN
from ariel_core.models.text_model import TextModel
from ariel_core.recordings.text_model import RecordedModel

Tokens = tuple[int, ...]
Shares = NDArray[np.float64]  # of one cut: a probability for each next token
SLOW_BREADTH = 256  # prefixes of one level: a hub model holds megabytes for each
_CELLS = 2_000_000  # prefixes × vocabulary in one step of the model
_MODULUS = 2**31 - 1


class Node(Protocol):
    @property
    def tokens(self) -> Tokens: ...


N = TypeVar("N", bound=Node)


def walk(
    model: LanguageModel,
    root: N,
    open_node: Callable[[N, Shares], Iterable[N]],
    choose: Callable[[list[N]], list[N]] = list,
) -> None:
    """Open the root, and then the children that each opened node gives, until there are none.

    `choose` sees all the children of one level, and keeps those that are to be opened, in their
    order. A node costs one step of the model.
    """
    first = Prefixes.empty(model)
    size = max(1, _CELLS // first.weights.shape[1])
    batches: Iterable[tuple[Prefixes, list[N]]] = [(first, [root])]
    while True:
        children, parents = list[N](), dict[Tokens, tuple[Prefixes, int]]()
        for prefixes, nodes in batches:
            state_alone = replace(prefixes, weights=prefixes.weights[:0].copy())
            for row, (node, weights) in enumerate(zip(nodes, prefixes.weights, strict=True)):
                allow_interrupt()
                children += open_node(node, weights / weights.sum())
                parents[node.tokens] = state_alone, row
        if not (children := children and choose(children)):
            return
        batches = _stepped(children, parents, size)


def _stepped(
    nodes: list[N], parents: dict[Tokens, tuple[Prefixes, int]], size: int
) -> Iterator[tuple[Prefixes, list[N]]]:
    """One batch at a time, so that only its weights are in memory."""
    for before, group in groupby(nodes, key=lambda node: parents[node.tokens[:-1]][0]):
        siblings = list(group)
        for start in range(0, len(siblings), size):
            batch = siblings[start : start + size]
            rows = [parents[node.tokens[:-1]][1] for node in batch]
            yield before.extend(rows, [node.tokens[-1] for node in batch]), batch


def share_bounds(language: TextModel, tokens: Tokens, shares: Shares) -> tuple[Shares, Shares]:
    """The least and the most that each share can be. Only a reshaped recording's are in doubt."""
    is_in_doubt = isinstance(language, RecordedModel) and language.shaping != PLAIN
    if not is_in_doubt or language.ending(tokens):
        return shares, shares
    assert isinstance(language, RecordedModel)
    lows, highs = language.share_bounds(tokens)
    return lows, highs


def uniform_numbers(start: int = 20_030_136) -> Iterator[float]:
    """Lehmer's generator, which a browser can repeat to the last bit.

    >>> round(next(uniform_numbers(1)) * _MODULUS)
    48271
    """
    state = start % _MODULUS or 1
    while True:
        state = state * 48_271 % _MODULUS
        yield state / _MODULUS
