"""A language model that is only a table: each sentence is as likely as it is frequent."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, groupby, pairwise
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.errors import ArielError
from ariel_core.models.card import Card
from ariel_core.models.folder import ModelFiles
from ariel_core.models.ranges import ranges
from ariel_core.models.shapes import BrowserParts, Shape
from ariel_core.models.text_model import TextModel
from ariel_core.text.vocabulary import END_TOKEN, Vocabulary

CountedSentences = Sequence[
    tuple[Sequence[int], int]
]  # sentences and their counts, in dictionary order


class CountsShape(Shape):
    kind: str = "counts"
    counts: dict[str, Annotated[int, Field(ge=0, le=10**9)]]

    def open_language(self, files: ModelFiles) -> TextModel:
        card, vocabulary = files.card, files.card.vocabulary.build()
        table = self.table(vocabulary)
        model = Counts(table, len(vocabulary.labels), card.max_length)
        return TextModel.stored(files, model, card.fingerprint(table))

    def for_browser(self, language: TextModel) -> BrowserParts | None:
        model = language.model  # under a prompt it is wrapped
        return BrowserParts({}, {"counts": model.table()}) if isinstance(model, Counts) else None

    def table(self, vocabulary: Vocabulary) -> CountedSentences:
        return sorted((vocabulary.encode(text), n) for text, n in self.counts.items() if n)


def recounted(card: Card, counts: Mapping[str, int]) -> TextModel:
    """Return the model of other counts, over the card's vocabulary."""
    shape = CountsShape(counts=dict(counts))
    return shape.open_language(ModelFiles(card.model_copy(update={"shape": shape})))


class CountsState(NamedTuple):
    """The sentences of the table that start with each row's prefix, row after row."""

    length: int  # of the prefixes
    sentences: Ints
    cells: Ints  # for each sentence: its row × the vocabulary's size + its next token


class Counts:
    """A table of sentences as a language model, in which volumes are frequencies.

    No tree of prefixes is built. In dictionary order the sentences that share a prefix stand
    together, so a state's cells are in order too, and a binary search finds those of any child.
    """

    end = END_TOKEN

    def __init__(self, table: CountedSentences, vocabulary_size: int, max_length: int) -> None:
        if not table:
            raise ArielError("Every count is zero. Give at least one sentence a count above zero.")
        lengths = np.array([len(tokens) for tokens, _ in table])
        if lengths.max() > max_length:
            raise ArielError(f"A counted sentence is over the limit of {max_length} tokens.")
        self.max_length, self.size = max_length, vocabulary_size
        self.counts = np.array([count for _, count in table], dtype=np.int64)
        ended = chain.from_iterable((*tokens, END_TOKEN) for tokens, _ in table)
        self.tokens: NDArray[Any] = np.fromiter(ended, dtype=np.int32)  # one sentence after another
        self.starts = np.concatenate([[0], (lengths + 1).cumsum()])

    def table(self) -> CountedSentences:
        tokens = self.tokens.tolist()
        sentences = (tokens[start : stop - 1] for start, stop in pairwise(self.starts.tolist()))
        return list(zip(sentences, self.counts.tolist(), strict=True))

    def shares(
        self, prompt: Sequence[int], limit: int, shaping: Shaping
    ) -> Iterator[tuple[tuple[int, ...], bool, float]]:
        """Yield each continuation of a prompt: its tokens, whether it ends, its probability.

        One of `limit` tokens is cut off, unless it can only end. A cut has a column for each token
        that occurs in it, so the work does not grow with the vocabulary.
        """
        first, begun = len(prompt), list(prompt)
        rows = [((*t[first:], END_TOKEN), n) for t, n in self.table() if t[:first] == begun]
        waiting = [(0, rows, 1, 1)]  # a share is a numerator and a denominator
        while waiting:
            length, rows, above, below = waiting.pop()
            tokens = rows[0][0]
            if tokens == rows[-1][0]:  # one sentence is left
                yield tokens[: min(len(tokens) - 1, limit)], len(tokens) <= limit + 1, above / below
                continue
            groups = [list(group) for _, group in groupby(rows, lambda row: row[0][length])]  # noqa: B023
            weights = [sum(count for _, count in group) for group in groups]
            if shaping != PLAIN and len(groups) > 1:
                weights = shaping.applied(np.array([weights]))[0].tolist()
            kept = [pair for pair in zip(groups, weights, strict=True) if pair[1]]
            total, can_go_on = sum(weights), kept[-1][0][0][0][length] != END_TOKEN
            if length == limit:
                yield tokens[:limit], not can_go_on, above / below
            else:
                waiting += [(length + 1, group, above * n, below * total) for group, n in kept]

    def start(self) -> tuple[Weights, CountsState]:
        return self._weigh(0, np.arange(len(self.counts)), np.array([len(self.counts)]))

    def step(
        self, state: CountsState, rows: Indexes, tokens: Indexes
    ) -> tuple[Weights, CountsState]:
        children = np.asarray(rows) * self.size + tokens
        firsts = state.cells.searchsorted(children)
        sizes = state.cells.searchsorted(children, "right") - firsts
        return self._weigh(state.length + 1, state.sentences[ranges(firsts, sizes)], sizes)

    def _weigh(self, length: int, sentences: Ints, sizes: Ints) -> tuple[Weights, CountsState]:
        """Return the weights and the state, if row i has the next sizes[i] of the sentences."""
        rows = np.arange(len(sizes)).repeat(sizes)
        cells = rows * self.size + self.tokens[self.starts[sentences] + length]
        weights = np.zeros(len(sizes) * self.size, dtype=np.int64)
        np.add.at(weights, cells, self.counts[sentences])
        return weights.reshape(-1, self.size), CountsState(length, sentences, cells)
