"""Going down the tree of prefixes level by level, so that the model takes its steps in batches.

A search says what it makes of each opened prefix, and which of a level's prefixes to open next.
Keeping the `largest` few makes it a beam search. Keeping all above a floor, and lowering that
floor from one walk to the next, makes it best-first.
"""

import heapq
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import LanguageModel, Shares, Tokens, Weights
from ariel_core.search.frontier import Frontier


class Node(Protocol):
    @property
    def tokens(self) -> Tokens: ...


N = TypeVar("N", bound=Node)
T = TypeVar("T")


class Slabs:
    """How the next token cuts one prefix's box. Each array has an entry for every token."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights

    def shares(self) -> Shares:
        """Return a new array of the tokens' probabilities."""
        shares: Shares = self.weights / self.weights.sum()
        return shares

    def bits(self) -> NDArray[np.float64]:
        """Return what each token costs, which is infinite if it has no slab."""
        with np.errstate(divide="ignore"):
            return np.asarray(np.log2(self.weights.sum() / self.weights))

    @cached_property
    def edges(self) -> Weights:
        """Token t's slab runs from edges[t] to edges[t + 1]."""
        edges = np.zeros(len(self.weights) + 1, dtype=np.int64)
        self.weights.cumsum(out=edges[1:])
        return edges

    def of(self, token: int) -> Slab:
        return Slab(token, self.edges.item(token), self.weights.item(token), self.edges.item(-1))


def walk(
    model: LanguageModel,
    root: N,
    children_of: Callable[[N, Slabs], Iterable[N]],
    choose: Callable[[list[N]], list[N]] = list,
) -> None:
    """Open the root, and then the children that each opened node gives, until there are none.

    `choose` sees all the children of one level, and returns those that are to be opened. A node
    costs one step of the model.
    """
    frontier, level = Frontier(model), [root]
    while level:
        nodes, children = {node.tokens: node for node in level}, list[N]()
        for prefixes, batch in frontier.open(nodes):
            for prefix, weights in zip(prefixes, batch.weights, strict=True):
                allow_interrupt()
                children += children_of(nodes[prefix], Slabs(weights))
        level = children and choose(children)


def largest(items: list[T], count: int, size: Callable[[T], float]) -> tuple[list[T], list[T]]:
    """Return the largest items and the others, each in their order. Ties go to the first.

    >>> largest(["b", "ccc", "a", "dd"], 3, len)
    (['b', 'ccc', 'dd'], ['a'])
    """
    ranked = sorted(range(len(items)), key=lambda i: -size(items[i]))
    return [items[i] for i in sorted(ranked[:count])], [items[i] for i in sorted(ranked[count:])]


class Shortlist:
    """The best few scores of one level, so that no node is made for a child that has no chance."""

    def __init__(self, size: int, above: float) -> None:
        self._size, self._above = size, above
        self._best: list[float] = []  # a heap

    def admit(self, scores: NDArray[np.float64]) -> list[int]:
        """Return the tokens of one cut that are among the best so far. Ties go to the first.

        >>> best = Shortlist(2, above=0)
        >>> best.admit(np.array([3.0, 0, 1, 5])), best.admit(np.array([3.0, 4]))
        ([0, 3], [1])
        >>> Shortlist(2, above=0).admit(np.array([1.0, 1, 2, 1]))
        [0, 2]
        """
        is_full = len(self._best) == self._size
        (tokens,) = (scores > (self._best[0] if is_full else self._above)).nonzero()
        if len(tokens) > self._size:
            least = np.partition(scores[tokens], -self._size)[-self._size]
            tokens = tokens[scores[tokens] >= least]
            tokens = np.sort(tokens[(-scores[tokens]).argsort(kind="stable")[: self._size]])
        for score in scores[tokens].tolist():
            push = heapq.heappush if len(self._best) < self._size else heapq.heappushpop
            push(self._best, score)
        return [*tokens.tolist()]

    def clear(self) -> None:
        self._best.clear()
