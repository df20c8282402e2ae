"""Leading many items down the tree of prefixes together: a shared prefix costs one model step."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.coding.routes import Routes

Ints = NDArray[np.int64]
Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # `map`, or a pool's
CELLS = 2**19  # rows × vocabulary in one model step: this bounds the memory
_FEWEST = 16  # rows, however large the vocabulary


class Level:
    """The slabs of some prefixes of one length, end to end. Cell row × size + token is one slab."""

    def __init__(self, prefixes: Prefixes) -> None:
        self.prefixes, self.place, self.size = prefixes, prefixes.length, prefixes.weights.shape[1]
        self._edges = np.empty(prefixes.weights.size + 1, dtype=np.int64)
        self._edges[0] = 0
        np.cumsum(prefixes.weights, out=self._edges[1:])
        self._origins = self._edges[:: self.size].copy()
        self.totals = self._origins[1:] - self._origins[:-1]

    def cells_at(self, rows: Ints, marks: Ints) -> Ints:
        """The slabs that hold marks from 0 to each row's total. The last also holds the total."""
        marks = np.minimum(marks, self.totals[rows] - 1)
        return self._edges.searchsorted(self._origins[rows] + marks, "right") - 1

    def slabs(self, cells: Ints) -> Ints:
        """Four rows: the tokens, the starts, the weights and the totals."""
        rows, tokens = np.divmod(cells, self.size)
        starts = self._edges[cells]
        weights = self._edges[cells + 1] - starts
        return np.array([tokens, starts - self._origins[rows], weights, self.totals[rows]])


Choose = Callable[[Level, Ints, Ints], Ints]  # from items and their rows to a cell for each


class _Party(NamedTuple):
    """Items on their way to some children of `parents`; `rows` says to which child each goes."""

    parents: Prefixes
    children: Ints  # cells of the parents' level
    items: Ints
    rows: Ints


class _Leg(NamedTuple):
    place: int
    slabs: Ints
    items: Ints
    picks: Ints  # each item's slab


def walk(
    model: LanguageModel, n: int, choose: Choose, spread: Spread = map, cells: int | None = None
) -> Routes:
    """Lead n items until each chooses the end marker. Branches are handed out through `spread`."""
    root = Prefixes.empty(model)
    most = max(_FEWEST, (cells or CELLS) // root.weights.shape[1])
    legs: list[_Leg] = []
    crowds = [_step(root, np.arange(n), np.zeros(n, dtype=np.int64), choose, legs)]
    parties = []
    while crowds:
        for party in _divide(crowds.pop(), most):
            if len(party.items) > 2 * most and len(party.children) == 1:
                crowds.append(_advance(party, choose, legs))
            else:
                parties.append(party)

    def finish(party: _Party) -> list[_Leg]:
        own: list[_Leg] = []
        while len(party.items):
            party = _advance(party, choose, own)
        return own

    parties.sort(key=lambda party: -len(party.items))
    for more in (spread if n > most else map)(finish, parties):
        legs += more
    return _routes(n, legs)


def _advance(party: _Party, choose: Choose, legs: list[_Leg]) -> _Party:
    rows, tokens = np.divmod(party.children, party.parents.weights.shape[1])
    return _step(party.parents.extend(rows, tokens), party.items, party.rows, choose, legs)


def _step(prefixes: Prefixes, items: Ints, rows: Ints, choose: Choose, legs: list[_Leg]) -> _Party:
    level = Level(prefixes)
    cells, picks = np.unique(choose(level, items, rows), return_inverse=True)
    slabs = level.slabs(cells)
    legs.append(_Leg(level.place, slabs, items, picks))
    is_open = slabs[0] != prefixes.model.end
    going = is_open[picks]
    return _Party(prefixes, cells[is_open], items[going], (is_open.cumsum() - 1)[picks[going]])


def _divide(party: _Party, most: int) -> Iterator[_Party]:
    """Parties of about `most` items, with none of the children in two. A crowded child is alone."""
    counts = np.bincount(party.rows)
    shares = (counts.cumsum() - counts) // most
    is_first = (np.diff(shares, prepend=-1) > 0) | (counts > most)
    order = party.rows.argsort(kind="stable")
    bounds = [*np.flatnonzero(is_first).tolist(), len(counts)]
    starts = party.rows[order].searchsorted(bounds)
    for i in range(len(bounds) - 1):
        members = order[starts[i] : starts[i + 1]]
        children = party.children[bounds[i] : bounds[i + 1]]
        yield _Party(party.parents, children, party.items[members], party.rows[members] - bounds[i])


def _routes(n: int, legs: list[_Leg]) -> Routes:
    lengths = np.bincount(np.concatenate([leg.items for leg in legs]), minlength=n)
    bounds = np.concatenate([[0], lengths.cumsum()])
    picks, seen = np.empty(bounds[-1], dtype=np.int64), 0
    for leg in legs:
        picks[bounds[leg.items] + leg.place] = seen + leg.picks
        seen += leg.slabs.shape[1]
    return Routes(np.concatenate([leg.slabs for leg in legs], axis=1), picks, bounds)
