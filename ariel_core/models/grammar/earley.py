"""A grammar as a language model: the parser of `parser.py`, in bounded memory.

An ambiguous grammar's chart can take megabytes for each word of each prefix, and a search keeps
thousands of prefixes. So the model's state is just their words, and its chart is only a cache. A
chart that would be too large is not kept, and the oldest are dropped when all together are. A step
that finds none parses its prefixes again, a few at a time. No bit depends on any of this.
"""

import threading
import weakref
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.weights import scaled_to_weights
from ariel_core.errors import Advice, ArielError, Option
from ariel_core.models.grammar import lengths
from ariel_core.models.grammar.columns import Chart, Column
from ariel_core.models.grammar.parser import ParserStep, TooLarge
from ariel_core.models.grammar.relations import distinct
from ariel_core.models.grammar.tables import Tables
from ariel_core.text.vocabulary import END_TOKEN

# A batch that is over a limit is divided. A single prefix is refused, so it is allowed more.
BATCH_PAIRS, MOST_PAIRS = 300_000, 1_500_000  # in memory at once, at up to 130 bytes each
BATCH_BYTES, MOST_BYTES = 50_000_000, 160_000_000  # of one chart
KEPT_BYTES = 120_000_000  # of all charts, of all grammars
MOST_WORK = 120_000_000  # pairs for one sentence: a few seconds
_GROWTH = 4  # for which a divided batch leaves room, since its prefixes will get longer


@dataclass(eq=False)
class ParserState:
    words: NDArray[np.int32]  # (rows, length)
    chart: Chart | None
    most_rows: int | None = None  # if there were too many for one chart. `coding/tree.py` heeds it


class _Cache:
    """A limit on the bytes of all charts. It takes the oldest charts from their states."""

    def __init__(self) -> None:
        self.nbytes = 0
        self._states = weakref.WeakValueDictionary[int, ParserState]()
        self._numbers = count()
        self._lock = threading.RLock()  # a finaliser may run on a thread that holds it

    def count(self, holder: Chart | Column, nbytes: int) -> None:
        """Count so many bytes for as long as their holder lives."""
        weakref.finalize(holder, self._add, -nbytes)
        with self._lock:
            self._add(nbytes)
            for number in list(self._states) if self.nbytes > KEPT_BYTES else ():
                if self.nbytes > 0.8 * KEPT_BYTES and (old := self._states.pop(number, None)):
                    old.chart = None

    def keep(self, state: ParserState) -> ParserState:
        with self._lock:
            self._states[next(self._numbers)] = state
        return state

    def _add(self, nbytes: int) -> None:
        with self._lock:
            self.nbytes += nbytes


_cache = _Cache()


class GrammarModel:
    end = END_TOKEN

    def __init__(self, tables: Tables, max_length: int, most_work: int = MOST_WORK) -> None:
        self.tables, self.max_length, self._most_work = tables, max_length, most_work
        column, next_words = ParserStep(tables, MOST_PAIRS).first()
        ancestors, work = np.zeros((1, 1), np.int32), np.zeros(1)
        self._root = Chart(
            (column,), ancestors, next_words, work, 0, is_single=True, group=BATCH_PAIRS
        )
        self._cut_off: float | None = None

    @property  # under Python 3.11, a `cached_property` would make all other grammars wait
    def cut_off(self) -> float:
        if self._cut_off is None:
            self._cut_off = lengths.cut_off(self.tables, self.max_length)
        return self._cut_off

    def start(self) -> tuple[Weights, ParserState]:
        return scaled_to_weights(self._root.next_words), ParserState(
            np.empty((1, 0), np.int32), self._root
        )

    def step(
        self, state: ParserState, rows: Indexes, tokens: Indexes
    ) -> tuple[Weights, ParserState]:
        rows, tokens = np.asarray(rows, np.int64), np.asarray(tokens, np.int64)
        words = np.column_stack([state.words[rows], tokens.astype(np.int32)])
        if chart := state.chart:
            with suppress(TooLarge):
                chart = self._extended(chart, rows, tokens)
                return scaled_to_weights(chart.next_words), _cache.keep(ParserState(words, chart))
            state.chart = None  # or it would stay in memory beside the new ones
            if 2 * len(rows) > len(chart.next_words):  # nearly as many would be too many again
                del chart
                return self._parsed_again(words, max(1, len(rows) // _GROWTH))
        return self._parsed_again(words, state.most_rows or len(rows))

    def _parsed_again(self, words: NDArray[np.int32], size: int) -> tuple[Weights, ParserState]:
        """Parse the prefixes from their first words, in groups of at most `size`."""
        weights, first = np.empty((len(words), self.tables.tokens), np.int64), 0
        while first < len(words):
            group = words[first : first + size]
            try:
                chart = self._parsed(group)
            except TooLarge:
                size = max(1, len(group) // _GROWTH)
                continue
            if len(group) == len(words):
                return scaled_to_weights(chart.next_words), _cache.keep(ParserState(words, chart))
            weights[first : first + size] = scaled_to_weights(chart.next_words)
            first += size
            del chart
        return weights, ParserState(words, None, size)

    def _parsed(self, words: NDArray[np.int32]) -> Chart:
        chart, rows, size = self._root, np.zeros(len(words), np.int64), self.tables.tokens
        for tokens in words.T[:-1]:
            children, rows = distinct(rows * size + tokens)
            chart = self._extended(chart, *np.divmod(children, size))
        return self._extended(chart, rows, words[:, -1].astype(np.int64))

    def _extended(self, chart: Chart, rows: Ints, tokens: Ints) -> Chart:
        """Return the chart with one more column, which is made in groups of rows."""
        is_alone = len(rows) == 1
        room = (MOST_BYTES if is_alone else BATCH_BYTES) - chart.nbytes
        next_words, work = np.empty((len(rows), self.tables.tokens)), chart.work[rows]
        parts, first, size, nbytes = list[Column](), 0, chart.group, 0
        while first < len(rows):
            group = slice(first, last := min(first + size, len(rows)))
            step = ParserStep(self.tables, MOST_PAIRS if last - first == 1 else BATCH_PAIRS)
            try:
                part, next_words[group] = step.read(chart, rows[group], tokens[group])
            except TooLarge:
                if last - first == 1:
                    raise self._refusal(len(chart.columns)) from None
                size = (last - first) // 2
                continue
            for cells in (part.wanted, part.predicted):
                cells += first * self.tables.size
            work[group] += step.pairs / (last - first)
            if work[group].max() > self._most_work:
                raise self._refusal(len(chart.columns))
            parts.append(part)
            first, nbytes = last, nbytes + part.nbytes + step.nbytes
            if nbytes > room:
                raise (
                    self._refusal(len(chart.columns)) if chart.is_single and is_alone else TooLarge
                )
        column = parts[0] if len(parts) == 1 else Column.joined(parts)
        ancestors = np.column_stack([chart.ancestors[rows], np.arange(len(rows), dtype=np.int32)])
        columns, is_single = (*chart.columns, column), chart.is_single and is_alone
        longer = Chart(columns, ancestors, next_words, work, chart.nbytes + nbytes, is_single, size)
        _cache.count(column, nbytes)
        _cache.count(longer, next_words.nbytes + ancestors.nbytes)
        return longer

    def _refusal(self, length: int) -> ArielError:
        cause = f"The grammar is too ambiguous: a sentence has too many parses by word {length}."
        way_out = " Use fewer rules that can give the same words, or lower the length limit"
        return ArielError(Advice(cause, way_out, Option("max_length"), "."))
