"""A language model with its vocabulary: all that AriEL needs, whatever the dimension."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ariel_core.coding import weights
from ariel_core.coding.batch import encode_all
from ariel_core.coding.box import Box, cut_cube
from ariel_core.coding.prefixes import LanguageModel, NoBoxError
from ariel_core.errors import ArielError, quoted
from ariel_core.language.vocabulary import Vocabulary, tokenise
from ariel_core.models.card import Card
from ariel_core.models.counts import Counts
from ariel_core.models.exact import ExactLstm
from ariel_core.models.lstm import Lstm


@dataclass(frozen=True, eq=False)
class TextModel:
    model: LanguageModel
    vocabulary: Vocabulary
    fingerprint: str  # of all that moves a border
    example: str  # empty if the model brings none
    grammar: str | None = None
    is_slow: bool = False  # a step takes so long that a picture needs a small budget
    why_no_box: str = ""  # for a model with only one reason to give a sentence no room

    @property
    def has_gaps(self) -> bool:
        """Whether some sentences over the vocabulary have no box."""
        return isinstance(self.model, Counts)

    def tokens(self, text: object) -> list[int]:
        return tokenise(self.vocabulary, text, self.model.max_length)

    def boxes(self, sentences: Sequence[Sequence[int]], dim: int) -> list[Box]:
        try:
            return [cut_cube(slabs, dim) for slabs in encode_all(self.model, sentences)]
        except NoBoxError as error:
            raise self._no_box(error) from None

    def _no_box(self, error: NoBoxError) -> ArielError:
        """Say in words why a sentence has probability zero."""
        tokens = error.tokens
        if self.why_no_box:
            text = quoted(self.vocabulary.decode(tokens), 80)
            return ArielError(f"{text} has no box: {self.why_no_box}")
        before = quoted(self.vocabulary.decode(tokens[: error.place]), 80)
        where = f"after {before}" if error.place else "at the start"
        token = [*tokens, self.model.end][error.place]
        return ArielError(
            f"{quoted(self.vocabulary.decode(tokens), 80)} has no box: in this model "
            f"{quoted(self.vocabulary.labels[token])} never comes {where}. "
            f"Try a sentence of its language, such as {quoted(self.example, 80)}."
        )


def from_counts(card: Card, counts: Mapping[str, int]) -> TextModel:
    """The model of these counts, over the card's vocabulary."""
    vocabulary = card.vocabulary.build()
    table = sorted((vocabulary.encode(text), count) for text, count in counts.items() if count)
    model = Counts(table, len(vocabulary.labels), card.max_length)
    return TextModel(model, vocabulary, card.fingerprint(table), card.example, card.grammar)


def from_lstm(card: Card, network: Lstm) -> TextModel:
    fingerprint = card.fingerprint([card.weights_sha256, weights.GRID, weights.TOP])
    model = ExactLstm(network, card.max_length)
    return TextModel(model, card.vocabulary.build(), fingerprint, card.example, card.grammar)
