"""A step of Stolcke's probabilistic Earley parser, for many prefixes at once.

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

from contextlib import suppress

import numpy as np

from ariel_core.coding.arrays import Floats, Ints
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.models.grammar.chains import Completer, Dense
from ariel_core.models.grammar.columns import NO_ITEMS, Chart, Column, Items
from ariel_core.models.grammar.relations import Relation, distinct, sums, totals
from ariel_core.models.grammar.tables import Tables
from ariel_core.models.ranges import ranges
from ariel_core.text.vocabulary import END_TOKEN

_NEGLIGIBLE = 1e-200  # of a prefix's probability. Such a parse is dropped before it underflows
_LONG = 8  # words, from which on `chains.py` may be quicker


class TooLarge(Exception):
    """These prefixes have more parses than the limits allow for one batch."""


class ParserStep:
    """The reading of one word after each of some prefixes, with so many pairs in memory at most."""

    def __init__(self, tables: Tables, most_pairs: int) -> None:
        self._tables, self._room = tables, most_pairs
        self.pairs = 0  # that it has joined
        self.nbytes = 0  # that it has added to earlier columns

    def first(self) -> tuple[Column, Floats]:
        """Return the column before any word, and the probabilities of the first word."""
        root = np.array([self._tables.tokens])
        return self._predict(NO_ITEMS, root, np.ones(1), rows=1)

    def read(self, chart: Chart, rows: Ints, words: Ints) -> tuple[Column, Floats]:
        """Return the next column, and the probabilities of the word after it.

        The new word counts as certain. So the forward probabilities stay near 1.
        """
        tables, latest = self._tables, len(chart.columns) - 1
        self._columns, self._ancestors = chart.columns, chart.ancestors[rows]
        certain = 1 / np.maximum(chart.next_words[rows, words], _NEGLIGIBLE)
        scanned = Items.joined(self._read(latest, np.arange(len(rows)), words, certain))
        items = self._move_dots(Items.joined([scanned, *self._complete(scanned)]))
        wanted = items.row * tables.size + tables.part[items.dot]
        order = wanted.argsort(kind="stable")
        column, next_words = self._predict(items.at(order), wanted, items.forward, len(rows))
        next_words[~next_words.any(axis=1), END_TOKEN] = (
            1  # after a word that had no slab, as a search may try
        )
        return column, next_words

    def _read(self, origin: int, rows: Ints, parts: Ints, inner: Floats) -> tuple[Items, Items]:
        """Return the items that read some words or symbols, found from an origin to here.

        The first items were waiting for one of them there. The second are the predicted rules that
        begin with one. The dots are not moved yet.
        """
        tables, old = self._tables, self._columns[origin]
        cells = self._ancestors[rows, origin].astype(np.int64) * tables.size
        i, j = self._matches(cells + parts, old.wanted)
        dots, origins = old.dot[j].astype(np.int64), old.origin[j].astype(np.int64)
        factor = inner[i]
        waiting = Items(rows[i], dots, origins, old.inner[j] * factor, old.forward[j] * factor)

        i, dots, inner = self._follow(tables.first_dots, parts, inner)
        k, j = self._matches(cells[i] + tables.symbol[dots], old.predicted)
        forward = inner[k] * old.predicted_forward[j]
        return waiting, Items(rows[i[k]], dots[k], np.full(len(k), origin), inner[k], forward)

    def _complete(self, scanned: Items) -> list[Items]:
        """The items that have read a symbol which ends at the new word, and have more to read.

        The latest origin goes first, since a symbol can finish only rules that began before it.
        A rule that consists of that symbol alone is the exception, and `wholes` accounts for it.
        """
        tables, completed = self._tables, list[Items]()
        finished = scanned.at(tables.closing[scanned.dot] > 0)
        if max(_LONG, len(finished.row)) < len(self._columns):
            completer = Completer(tables, self._columns)
            with suppress(Dense):
                completed.append(completer.complete(finished, self._ancestors))
            self.nbytes += completer.nbytes
            if completed:
                return completed
        span = len(self._ancestors) * tables.size  # a key is origin × span + cell
        keys, inner = self._add_finished(finished, span, np.empty(0, np.int64), np.empty(0))
        while len(keys):
            origin = keys.item(-1) // span
            latest = keys.searchsorted(origin * span)
            rows, symbols = np.divmod(keys[latest:] - origin * span, tables.size)
            waiting, begun = self._read(origin, rows, symbols, inner[latest:])
            both = Items.joined([waiting.at(tables.goes_on[waiting.dot]), begun])
            completed.append(both)
            self._room -= len(both.row)
            keys, inner = self._add_finished(waiting, span, keys[:latest], inner[:latest])
        return completed

    def _add_finished(
        self, items: Items, span: int, keys: Ints, inner: Floats
    ) -> tuple[Ints, Floats]:
        """Add the symbols that some items finish to the sums so far, which come first."""
        tables = self._tables
        closing = tables.closing[items.dot]
        if not closing.all():
            items, closing = items.at(closing > 0), closing[closing > 0]
        symbols = tables.symbol[items.dot]
        i, wholes, terms = self._follow(tables.wholes, symbols, items.inner * closing)
        new = (items.origin * span + items.row * tables.size)[i] + wholes
        return totals(np.concatenate([keys, new]), np.concatenate([inner, terms]))

    def _move_dots(self, items: Items) -> Items:
        """Move each dot past the part that was read. Parses that then agree become one item."""
        next_dots, all_dots = self._tables.next_dots, len(self._tables.part)
        i, j = self._pairs(*next_dots.links_from(items.dot))
        origins, factors = len(self._columns), next_dots.factors[j]
        keys = (items.row[i] * all_dots + next_dots.targets[j]) * origins + items.origin[i]
        keys, places = distinct(keys)
        inner = sums(places, items.inner[i] * factors)
        forward = sums(places, items.forward[i] * factors)
        merged = Items(*np.divmod(keys // origins, all_dots), keys % origins, inner, forward)
        return merged.at(forward > _NEGLIGIBLE)

    def _predict(
        self, items: Items, wanted: Ints, forward: Floats, rows: int
    ) -> tuple[Column, Floats]:
        """Return the column of some items, and each row's probabilities of the next word."""
        tables = self._tables
        cells, forward = totals(wanted, forward)
        row, part = np.divmod(cells, tables.size)
        i, symbols, amounts = self._follow(tables.left_corners, part, forward)
        predicted, amounts = totals(row[i] * tables.size + symbols, amounts)
        predicted, amounts = predicted[is_kept := amounts > _NEGLIGIBLE], amounts[is_kept]

        i, words, shares = self._follow(tables.first_words, predicted % tables.size, amounts)
        places = (predicted // tables.size * tables.tokens)[i] + words
        next_words = sums(places, shares, rows * tables.tokens).reshape(rows, tables.tokens)
        is_word = part < tables.tokens
        next_words[row[is_word], part[is_word]] += forward[is_word]
        wanted = items.row * tables.size + tables.part[items.dot]
        dots, origins = items.dot.astype(np.int32), items.origin.astype(np.int16)
        return Column(
            wanted, dots, origins, items.inner, items.forward, predicted, amounts
        ), next_words

    def _follow(
        self, relation: Relation, sources: Ints, amounts: Floats
    ) -> tuple[Ints, Ints, Floats]:
        """Return for each link from sources[i]: i, the target, and amounts[i] × the factor."""
        i, j = self._pairs(*relation.links_from(sources))
        return i, relation.targets[j], amounts[i] * relation.factors[j]

    def _matches(self, keys: Ints, among: Ints) -> tuple[Ints, Ints]:
        """Return every i and j with keys[i] == among[j], in order. `among` is sorted."""
        firsts = among.searchsorted(keys)
        return self._pairs(firsts, among.searchsorted(keys, "right") - firsts)

    def _pairs(self, firsts: Ints, sizes: Ints) -> tuple[Ints, Ints]:
        """Pair each i with the sizes[i] numbers from firsts[i] on. All joins are made here."""
        allow_interrupt()
        if (count := int(sizes.sum())) > self._room:
            raise TooLarge
        self.pairs += count
        return np.arange(len(sizes)).repeat(sizes), ranges(firsts, sizes)
