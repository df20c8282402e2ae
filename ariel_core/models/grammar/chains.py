"""Completion for a few long prefixes, in plain floats.

Under right recursion, as in S -> 'a' S | 'a', a word can finish one rule for each word before it.
`parser.py` would take a round of array operations for each. Here each takes a few products, and a
*chain* of rules that only finish one another is followed only once, as in Leo's parser.

Leo would multiply a chain out beforehand. That changes the last bits and so could move a border.
So every product and sum here is that of `parser.py`, in the same order.

J. Leo, A general context-free parsing algorithm running in linear time on every LR(k) grammar
without using lookahead, Theoretical Computer Science 82(1), 1991.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.models.grammar.columns import NO_ITEMS, Column, Items
from ariel_core.models.grammar.tables import Tables

_MOST_LINKS = 32  # of one symbol
_EFFORT = 100  # items for each column, which take about as long as a round of array operations
_PIECE = 64  # factors of a chain that lie together
_BYTES = 400  # of one look-up that is kept, and of each item in it


class Dense(Exception):
    """Raised when there are so many items that arrays are quicker."""


class _Reader(NamedTuple):
    """An item that waits for a symbol in some column, or a predicted rule that begins with it."""

    dot: int
    origin: int
    inner: float
    forward: float
    is_predicted: bool
    symbol: int  # that of its own rule
    closing: float
    goes_on: bool  # its rule has more parts


class _Chain(NamedTuple):
    """The factors on the way from a finished symbol to the last one that it finishes."""

    factors: tuple[float, ...]
    rest: "_Chain | None"  # with the factors that follow, which longer chains share
    origin: int
    symbol: int

    def times(self, inner: float) -> float:
        piece: _Chain | None = self
        while piece:
            inner, piece = math.prod(piece.factors, start=inner), piece.rest
        return inner


class Completer:
    """One step's completion, row by row."""

    def __init__(self, tables: Tables, columns: Sequence[Column]) -> None:
        self._tables, self._columns = tables, columns
        self._effort = _EFFORT * len(columns)
        self._wholes: dict[int, list[tuple[int, float]]] = {}
        self.nbytes = 0  # that it has added to the columns

    def complete(self, finished: Items, ancestors: NDArray[np.int32]) -> Items:
        """Return the items that have read a symbol which ends here, and have more to read."""
        tables = self._tables
        pending = defaultdict[int, dict[int, list[tuple[int, float]]]](dict)
        symbols, inners = tables.symbol[finished.dot], finished.inner * tables.closing[finished.dot]
        fields = (each.tolist() for each in (finished.row, finished.origin, symbols, inners))
        for row, origin, symbol, inner in zip(*fields, strict=True):
            pending[row].setdefault(origin, []).append((symbol, inner))
        items = [
            (row, *item)
            for row, own in pending.items()
            for item in self._complete_row(own, ancestors[row].data)
        ]
        return Items(*map(np.array, zip(*items, strict=True))) if items else NO_ITEMS

    def _complete_row(
        self, pending: dict[int, list[tuple[int, float]]], rows: Sequence[int]
    ) -> list[tuple[int, int, float, float]]:
        """Complete one row, from its finished symbols by origin and its row in every column."""
        allow_interrupt()
        items, origin = [], max(pending)
        while pending:
            while origin not in pending:
                origin -= 1
            finished = pending.pop(origin)
            if len(finished) == 1 and not pending:
                ((symbol, inner),) = finished
                chain = self._chain(origin, symbol, rows)
                origin, finished = chain.origin, [(chain.symbol, chain.times(inner))]
            found: dict[int, float] = {}
            for symbol, inner in finished:
                for whole, factor in self._wholes_of(symbol):
                    found[whole] = found.get(whole, 0.0) + inner * factor
            for whole, factor in sorted(found.items()):
                readers = self._readers(origin, rows[origin], whole)
                self._effort -= 1 + len(readers)
                for dot, begun, inner, forward, is_predicted, symbol, closing, goes_on in readers:
                    inner *= factor
                    if goes_on:
                        forward *= inner if is_predicted else factor
                        items.append((dot, begun, inner, forward))
                    if closing and not is_predicted:
                        pending.setdefault(begun, []).append((symbol, inner * closing))
            if self._effort < 0:
                raise Dense
        return items

    def _chain(self, origin: int, symbol: int, rows: Sequence[int]) -> _Chain:
        """Follow a finished symbol for as long as it does nothing but finish one other."""
        new = []
        while True:
            kept, cell = self._columns[origin].chains, rows[origin] * self._tables.size + symbol
            chain: _Chain | None = kept.get(cell)
            if chain:
                break
            self.nbytes += 2 * _BYTES
            links = [
                (factor, reader)
                for whole, factor in self._wholes_of(symbol)
                for reader in self._readers(origin, rows[origin], whole)
            ]
            if len(links) != 1 or links[0][1].goes_on:
                chain = kept[cell] = _Chain((), None, origin, symbol)
                break
            ((factor, reader),) = links
            new.append((kept, cell, (factor, reader.inner)))
            origin, symbol = reader.origin, reader.symbol
        for kept, cell, factors in reversed(new):
            if len(chain.factors) < _PIECE:
                chain = kept[cell] = chain._replace(factors=factors + chain.factors)
            else:
                chain = kept[cell] = chain._replace(factors=factors, rest=chain)
        return chain

    def _wholes_of(self, symbol: int) -> list[tuple[int, float]]:
        if symbol not in self._wholes:
            wholes = self._tables.wholes
            own = _few(*wholes.sources.searchsorted((symbol, symbol + 1)).tolist())
            targets, factors = wholes.targets[own].tolist(), wholes.factors[own].tolist()
            self._wholes[symbol] = list(zip(targets, factors, strict=True))
        return self._wholes[symbol]

    def _readers(self, origin: int, row: int, symbol: int) -> list[_Reader]:
        """Return the items that wait for a symbol, but no rule of that symbol alone (`wholes`)."""
        tables, column = self._tables, self._columns[origin]
        cell, first_dots = row * tables.size + symbol, tables.first_dots
        readers: list[_Reader] | None = column.readers.get(cell)
        if readers is not None:
            return readers

        def reader(dot: int, begun: int, inner: float, forward: float) -> _Reader:
            rule = tables.symbol.item(dot), tables.closing.item(dot), tables.goes_on.item(dot)
            return _Reader(dot, begun, inner, forward, begun == origin, *rule)

        own = _few(*column.wanted.searchsorted((cell, cell + 1)).tolist())
        fields = (column.dot, column.origin, column.inner, column.forward)
        readers = list(map(reader, *(each[own].tolist() for each in fields)))
        own = _few(*first_dots.sources.searchsorted((symbol, symbol + 1)).tolist())
        for i in range(own.start, own.stop):
            dot = first_dots.targets.item(i)
            owner = row * tables.size + tables.symbol.item(dot)
            j = int(column.predicted.searchsorted(owner))
            if tables.goes_on[dot] and j < len(column.predicted) and column.predicted[j] == owner:
                forward = column.predicted_forward.item(j)
                readers.append(reader(dot, origin, first_dots.factors.item(i), forward))
        column.readers[cell] = readers
        self.nbytes += _BYTES * (1 + len(readers))
        self._effort -= 10 + own.stop - own.start
        return readers


def _few(start: int, stop: int) -> slice:
    if stop - start > _MOST_LINKS:
        raise Dense
    return slice(start, stop)
