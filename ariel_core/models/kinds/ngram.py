"""An n-gram model: the next word depends on the last n − 1, by their counts in the text.

It is smoothed by Witten and Bell's interpolation, which has nothing to tune. If a context h was
followed c(h) times, by T(h) different words, and h′ is h without its first word, then

    P(w | h) = (c(h w) + T(h) × P(w | h′)) / (c(h) + T(h))

A context that never occurred is skipped, and the empty one gives the words' own frequencies.
The card holds only the counted sentences, from which the n-grams are counted when it is opened.
"""

from typing import NamedTuple

import numpy as np
from pydantic import Field

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.errors import ArielError
from ariel_core.models.folder import ModelFiles
from ariel_core.models.kinds.counts import Counts, CountsShape
from ariel_core.models.ranges import ranges
from ariel_core.models.shapes import BrowserParts
from ariel_core.models.text_model import TextModel
from ariel_core.models.writable import unbarred, writable
from ariel_core.text.vocabulary import END_TOKEN

DEFAULT_ORDER, MAX_ORDER = 3, 5
TOTAL = 2**44  # the weight that a cut shares out. Changing it moves every stored point


class NGramShape(CountsShape):
    kind: str = "ngram"
    order: int = Field(default=DEFAULT_ORDER, ge=1, le=MAX_ORDER)

    def open_language(self, files: ModelFiles) -> TextModel:
        card, vocabulary = files.card, files.card.vocabulary.build()
        table = self.table(vocabulary)
        model = NGram(Counts(table, len(vocabulary.labels), card.max_length), self.order)
        fingerprint = card.fingerprint([self.kind, self.order, TOTAL, table])
        return TextModel.stored(files, writable(model, vocabulary), fingerprint)

    def for_browser(self, language: TextModel) -> BrowserParts | None:
        if not isinstance(model := unbarred(language.model), NGram):  # it has a prompt
            return None
        return BrowserParts({}, {"counts": model.sentences.table(), "order": self.order})


class _Contexts(NamedTuple):
    """The contexts of one length. A context's number is its place in `keys`."""

    keys: Ints  # sorted: its shorter context's number × the vocabulary's size + its first word
    totals: Ints  # c(h)
    starts: Ints  # where each one's run of the next two arrays starts; T(h) is that run's length
    tokens: Ints  # w
    counts: Ints  # c(h w)


class NGram:
    """An n-gram model. A state is the last n − 1 tokens, latest first, padded with ends."""

    end = END_TOKEN

    def __init__(self, sentences: Counts, order: int) -> None:
        self.sentences, self.order = sentences, order
        self.max_length, self._size = sentences.max_length, sentences.size
        tokens, times = sentences.tokens, sentences.counts.repeat(np.diff(sentences.starts))
        if times.sum() > TOTAL:
            raise ArielError(f"The counts add up to over {TOTAL:,} words.")
        self._frequencies = np.bincount(tokens, times, self._size).astype(np.int64)
        self._contexts: list[_Contexts] = []  # of one word, of two words, and so on
        numbers, is_padding = np.zeros(len(tokens), np.int64), np.zeros(len(tokens), bool)
        for distance in range(1, order):
            earlier = np.roll(tokens, distance)
            is_padding |= earlier == END_TOKEN
            keys = numbers * self._size + np.where(is_padding, END_TOKEN, earlier)
            keys, numbers = np.unique(keys, return_inverse=True)
            self._contexts.append(self._count(keys, numbers, tokens, times))

    def _count(self, keys: Ints, numbers: Ints, tokens: Ints, times: Ints) -> _Contexts:
        """Count the n-grams, given each token of the text with its context's number and count."""
        ngrams, places = np.unique(numbers * self._size + tokens, return_inverse=True)
        counts = np.bincount(places, times).astype(np.int64)
        starts = ngrams.searchsorted(np.arange(len(keys) + 1) * self._size)
        totals = np.add.reduceat(counts, starts[:-1])
        return _Contexts(keys, totals, starts, ngrams % self._size, counts)

    def start(self) -> tuple[Weights, Ints]:
        histories = np.full((1, self.order - 1), END_TOKEN)
        return self._weigh(histories), histories

    def step(self, state: Ints, rows: Indexes, tokens: Indexes) -> tuple[Weights, Ints]:
        histories = np.column_stack([np.asarray(tokens, np.int64), state[rows]])[:, :-1]
        return self._weigh(histories), histories

    def _weigh(self, histories: Ints) -> Weights:
        """Return the formula's weights in whole numbers, from the longest context to none.

        Each divides the weight that is left into c(h) + T(h) units, rounded down but at least 1.
        It gives c(h w) of them to each word, and leaves T(h) to the shorter contexts.
        """
        weights = np.zeros((len(histories), self._size), dtype=np.int64)
        left = np.full(len(histories), TOTAL, dtype=np.int64)
        for contexts, rows, numbers in reversed(self._seen(histories)):
            firsts = contexts.starts[numbers]
            different = contexts.starts[numbers + 1] - firsts
            units = np.maximum(left[rows] // (contexts.totals[numbers] + different), 1)
            ngrams = ranges(firsts, different)
            given = units.repeat(different) * contexts.counts[ngrams]
            weights[rows.repeat(different), contexts.tokens[ngrams]] += given
            left[rows] = units * different
        weights += np.maximum(left // self._frequencies.sum(), 1)[:, None] * self._frequencies
        return weights

    def _seen(self, histories: Ints) -> list[tuple[_Contexts, Ints, Ints]]:
        """Return for each length the rows whose context occurs in the text, and its number."""
        rows, numbers, seen = np.arange(len(histories)), np.zeros(len(histories), np.int64), []
        for distance, contexts in enumerate(self._contexts):
            keys = numbers * self._size + histories[rows, distance]
            places = np.minimum(contexts.keys.searchsorted(keys), len(contexts.keys) - 1)
            occurs = contexts.keys[places] == keys
            rows, numbers = rows[occurs], places[occurs]
            seen.append((contexts, rows, numbers))
        return seen
