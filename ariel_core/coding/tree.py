"""Leading a batch of items down the tree of prefixes, so that a shared prefix costs one step.

An item is a point to decode or a sentence to encode. A node of the tree is a prefix, and its
children are that prefix with one more token. All items start at the root, the empty prefix. In each
step the model weighs the next token for every node that holds an item, each item chooses a child,
and those that chose the end marker leave. These three sentences take steps of 1, 1, 2 and 1 nodes:

    root ── is ─┬─ it ─┬─ red ── end
                │      └─ end
                └─ that ── end

The nodes of one step are the rows of an array with a column for each token. So a child is named by
one number, its *cell* in that array: row × vocabulary size + token.

A wide tree would not fit in memory. It is divided near the root into branches, which have no node
in common and can therefore be finished one after another, or on threads of their own. A
model whose state has grown too large gives it a `most_rows`, and the branch is divided again.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.slab_arrays import SlabArrays

Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # `map`, or a pool's
CELLS = 2**19  # rows × vocabulary in one model step: this bounds the memory
_FEWEST = 16  # rows, however large the vocabulary


class Level:
    """The slabs of the nodes of one step, which all have `place` tokens.

    The rows are laid end to end, with one running sum over all their weights. A single binary
    search then finds the slabs of all the items, whichever rows they are in.
    """

    def __init__(self, prefixes: Prefixes) -> None:
        self.prefixes, self.place, self.size = prefixes, prefixes.length, prefixes.weights.shape[1]
        self._edges = np.empty(prefixes.weights.size + 1, dtype=np.int64)
        self._edges[0] = 0
        np.cumsum(prefixes.weights, out=self._edges[1:])
        self._origins = self._edges[:: self.size].copy()  # where each row starts
        self.totals = self._origins[1:] - self._origins[:-1]

    def cells_at(self, rows: Ints, marks: Ints) -> Ints:
        """Return the cells of the slabs that hold marks from 0 up to each row's total."""
        marks = np.minimum(marks, self.totals[rows] - 1)
        return self._edges.searchsorted(self._origins[rows] + marks, "right") - 1

    def slabs(self, cells: Ints) -> Ints:
        """Return the cells' slabs as four rows: tokens, starts, weights and totals."""
        rows, tokens = np.divmod(cells, self.size)
        starts = self._edges[cells]
        weights = self._edges[cells + 1] - starts
        return np.array([tokens, starts - self._origins[rows], weights, self.totals[rows]])


Choose = Callable[[Level, Ints, Ints], Ints]  # from items and their rows to a cell for each


class _Branch(NamedTuple):
    """Items that have chosen their next nodes, which the model has not yet weighed."""

    parents: Prefixes
    children: Ints  # the chosen nodes, each once, as cells of the parents' level
    items: Ints
    rows: Ints  # each item's node, as an index into `children`


class _Choices(NamedTuple):
    """What was chosen in one step."""

    place: int
    slabs: Ints  # the chosen slabs, each once
    items: Ints
    picks: Ints  # each item's slab, as a column of `slabs`


def lead_to_the_end(
    model: LanguageModel, n: int, choose: Choose, spread: Mapper = map, cells: int | None = None
) -> SlabArrays:
    """Lead items 0 to n - 1 from the root until each has chosen the end marker.

    `choose` is what sets decoding apart from encoding. `spread` hands out the branches, and
    `cells` replaces `CELLS` as the limit on the size of a step.
    """
    root = Prefixes.empty(model)
    most = max(_FEWEST, (cells or CELLS) // root.weights.shape[1])
    history: list[_Choices] = []
    undivided = [_choose_children(root, np.arange(n), np.zeros(n, np.int64), choose, history)]
    branches = []
    while undivided:
        for branch in _divide(undivided.pop(), most):
            # Items that are all at one node cannot be divided until they have gone further.
            if len(branch.items) > 2 * most and len(branch.children) == 1:
                undivided.append(_step(branch, choose, history))
            else:
                branches.append(branch)

    def finish(branch: _Branch) -> list[_Choices]:
        own: list[_Choices] = []
        waiting = [branch]
        while waiting:
            branch = _step(waiting.pop(), choose, own)
            if len(branch.items):
                fewer = getattr(branch.parents.state, "most_rows", None)
                waiting += _divide(branch, fewer) if fewer else [branch]
        return own

    branches.sort(key=lambda branch: -len(branch.items))  # so that the threads end together
    for more in (spread if n > most else map)(finish, branches):
        history += more
    return _routes(n, history)


def _step(branch: _Branch, choose: Choose, history: list[_Choices]) -> _Branch:
    """Have the model weigh the branch's nodes, and take its items one token further."""
    rows, tokens = np.divmod(branch.children, branch.parents.weights.shape[1])
    nodes = branch.parents.extend(rows, tokens)
    return _choose_children(nodes, branch.items, branch.rows, choose, history)


def _choose_children(
    nodes: Prefixes, items: Ints, rows: Ints, choose: Choose, history: list[_Choices]
) -> _Branch:
    """Let each item choose, add that to the history, and return the items that go on."""
    level = Level(nodes)
    cells, picks = np.unique(choose(level, items, rows), return_inverse=True)
    slabs = level.slabs(cells)
    history.append(_Choices(level.place, slabs, items, picks))
    is_open = slabs[0] != nodes.model.end
    goes_on = is_open[picks]
    next_rows = is_open.cumsum() - 1  # the number of each chosen cell among the open ones
    return _Branch(nodes, cells[is_open], items[goes_on], next_rows[picks[goes_on]])


def _divide(branch: _Branch, most: int) -> Iterator[_Branch]:
    """Yield smaller branches of about `most` items, each with a run of the children.

    No child is in two of them, or its subtree would be weighed twice. A child that has more than
    `most` items gets a branch to itself.
    """
    counts = np.bincount(branch.rows)
    parts = (counts.cumsum() - counts) // most
    starts_a_part = (np.diff(parts, prepend=-1) > 0) | (counts > most)
    bounds = [*np.flatnonzero(starts_a_part).tolist(), len(counts)]
    order = branch.rows.argsort(kind="stable")
    firsts = branch.rows[order].searchsorted(bounds)  # where each part's items start in `order`
    for i in range(len(bounds) - 1):
        members = order[firsts[i] : firsts[i + 1]]
        children = branch.children[bounds[i] : bounds[i + 1]]
        rows = branch.rows[members] - bounds[i]
        yield _Branch(branch.parents, children, branch.items[members], rows)


def _routes(n: int, history: list[_Choices]) -> SlabArrays:
    """Rearrange the choices, which were made step by step, item by item."""
    lengths = np.bincount(np.concatenate([step.items for step in history]), minlength=n)
    bounds = np.concatenate([[0], lengths.cumsum()])
    picks, seen = np.empty(bounds[-1], dtype=np.int64), 0
    for step in history:
        picks[bounds[step.items] + step.place] = seen + step.picks
        seen += step.slabs.shape[1]
    return SlabArrays(np.concatenate([step.slabs for step in history], axis=1), picks, bounds)
