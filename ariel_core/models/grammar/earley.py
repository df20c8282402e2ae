"""A grammar as a language model: Stolcke's probabilistic Earley parser, for many prefixes at once.

A word's weight is the probability that a sentence begins with the prefix and then that word, summed
over all parses. After each word the parser holds a *column* of *items*. An item says that a rule
began at some word, its *origin*, and has been read as far as some dot. It has two probabilities:

    inner    that the rule is chosen, and gives the words from its origin to here
    forward  that a sentence gives all the words so far, and comes to this item

Reading a word takes three steps. *Scanning* moves the dots that stood before that word. That may
finish a rule, and *completion* then moves the dots that stood before its symbol, at its origin.
*Prediction* finds the symbols that may begin at the next word, and from them the words.

The items of all the prefixes lie together in flat arrays, and each knows its row. A predicted rule
becomes an item only once its first part has been read, so a long lexicon costs little.

A. Stolcke, An efficient probabilistic context-free parsing algorithm that computes prefix
probabilities, Computational Linguistics 21(2), 1995.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np

from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.tree import Ints
from ariel_core.coding.weights import scaled_to_weights
from ariel_core.language.vocabulary import END
from ariel_core.models.grammar.relations import Floats, matches, sums, totals
from ariel_core.models.grammar.tables import Tables

_NEGLIGIBLE = 1e-200  # of a prefix's probability. Such a parse is dropped before it underflows


class Items(NamedTuple):
    row: Ints
    dot: Ints
    origin: Ints
    inner: Floats
    forward: Floats

    def at(self, places: Any) -> "Items":
        return Items(*(field[places] for field in self))

    @classmethod
    def joined(cls, several: Iterable[Self]) -> Self:
        return cls._make(map(np.concatenate, zip(*several, strict=True)))


class Column(NamedTuple):
    """A *cell* is a row and a word or symbol in one number: row × `Tables.size` + part."""

    items: Items
    wanted: Ints  # for each item, the cell of the part after its dot. They are in order
    predicted: Ints  # the cells of the symbols that may begin here, in order
    forward: Floats  # for each of those


class Chart(NamedTuple):
    """The model's state. Prefixes share the columns of the words that they have in common."""

    columns: tuple[Column, ...]
    ancestors: Ints  # (rows, columns): each prefix's row in every column
    odds: Floats  # (rows, tokens): the probability of each next word


class GrammarModel:
    end = END

    def __init__(self, tables: Tables, max_length: int) -> None:
        self.tables, self.max_length = tables, max_length

    def start(self) -> tuple[Weights, Chart]:
        none = np.empty(0, np.int64)
        nothing, root = Items(none, none, none, np.empty(0), np.empty(0)), self.tables.tokens
        column, odds = self._predict(nothing, np.array([root]), np.ones(1), rows=1)
        return scaled_to_weights(odds), Chart((column,), np.zeros((1, 1), np.int64), odds)

    def step(self, state: Chart, rows: Indexes, tokens: Indexes) -> tuple[Weights, Chart]:
        """The new word counts as certain. So the forward probabilities stay near 1."""
        tables, words, new_rows = self.tables, np.asarray(tokens, np.int64), np.arange(len(rows))
        chart = state._replace(ancestors=state.ancestors[rows])
        certain = 1 / np.maximum(state.odds[rows, words], _NEGLIGIBLE)
        scanned = Items.joined(self._read(chart, len(chart.columns) - 1, new_rows, words, certain))
        items = self._move_dots(Items.joined([scanned, *self._complete(chart, scanned)]))
        wanted = items.row * tables.size + tables.part[items.dot]
        order = wanted.argsort(kind="stable")
        column, odds = self._predict(items.at(order), wanted, items.forward, len(rows))
        odds[~odds.any(axis=1), END] = 1  # after a word that had no slab, as a search may try
        ancestors = np.column_stack([chart.ancestors, new_rows])
        return scaled_to_weights(odds), Chart((*chart.columns, column), ancestors, odds)

    def _read(
        self, chart: Chart, origin: int, rows: Ints, parts: Ints, inner: Floats
    ) -> tuple[Items, Items]:
        """Some words or symbols were found, from an origin to here. Take in their probabilities.

        The first items were waiting for one of them there. The second are the predicted rules that
        begin with one. The dots are not moved yet.
        """
        tables, column = self.tables, chart.columns[origin]
        cells = chart.ancestors[rows, origin] * tables.size
        i, j = matches(cells + parts, column.wanted)
        old, factor = column.items.at(j), inner[i]
        waiting = Items(rows[i], old.dot, old.origin, old.inner * factor, old.forward * factor)

        i, dots, inner = tables.first_dots.follow(parts, inner)
        k, j = matches(cells[i] + tables.symbol[dots], column.predicted)
        origins = np.full(len(k), origin)
        return waiting, Items(rows[i[k]], dots[k], origins, inner[k], inner[k] * column.forward[j])

    def _complete(self, chart: Chart, scanned: Items) -> list[Items]:
        """The items that have read a symbol which ends at the new word.

        The latest origin goes first, since a symbol can finish only rules that began before it.
        A rule that consists of that symbol alone is the exception, and `wholes` accounts for it.
        """
        tables, completed = self.tables, list[Items]()
        finished = scanned.at(tables.closing[scanned.dot] > 0)
        while len(finished.row):
            origin = finished.origin.max()
            own = finished.at(is_latest := finished.origin == origin)
            inner = own.inner * tables.closing[own.dot]
            i, symbols, inner = tables.wholes.follow(tables.symbol[own.dot], inner)
            cells, inner = totals(own.row[i] * tables.size + symbols, inner)
            waiting, begun = self._read(chart, origin, *np.divmod(cells, tables.size), inner)
            completed += [waiting, begun]
            newly = waiting.at(tables.closing[waiting.dot] > 0)
            finished = Items.joined([finished.at(~is_latest), newly])
        return completed

    def _move_dots(self, items: Items) -> Items:
        """Step past the part that was read. Parses that then agree become one item."""
        next_dots, all_dots = self.tables.next_dots, len(self.tables.part)
        i, j = matches(items.dot, next_dots.sources)
        old, dots, factors = items.at(i), next_dots.targets[j], next_dots.factors[j]
        keys = (old.row * all_dots + dots) * (old.origin.max(initial=0) + 1) + old.origin
        _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
        inner, forward = sums(places, old.inner * factors), sums(places, old.forward * factors)
        merged = Items(old.row[firsts], dots[firsts], old.origin[firsts], inner, forward)
        return merged.at(forward > _NEGLIGIBLE)

    def _predict(
        self, items: Items, wanted: Ints, forward: Floats, rows: int
    ) -> tuple[Column, Floats]:
        """The column of some items, and each row's odds, from the cells that are waited for."""
        tables = self.tables
        cells, forward = totals(wanted, forward)
        row, part = np.divmod(cells, tables.size)
        i, symbols, amounts = tables.left_corners.follow(part, forward)
        predicted, amounts = totals(row[i] * tables.size + symbols, amounts)
        predicted, amounts = predicted[is_kept := amounts > _NEGLIGIBLE], amounts[is_kept]

        i, words, shares = tables.first_words.follow(predicted % tables.size, amounts)
        places = (predicted // tables.size * tables.tokens)[i] + words
        odds = sums(places, shares, rows * tables.tokens).reshape(rows, tables.tokens)
        is_word = part < tables.tokens
        odds[row[is_word], part[is_word]] += forward[is_word]
        return Column(items, np.sort(wanted), predicted, amounts), odds
