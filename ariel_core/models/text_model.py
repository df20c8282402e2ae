"""A language model with its vocabulary: all that AriEL needs, whatever the dimension."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ariel_core.coding import weights
from ariel_core.coding.batch import Points, decode_all, encode_all
from ariel_core.coding.box import Box, cut_cube
from ariel_core.coding.prefixes import LanguageModel, NoBoxError
from ariel_core.coding.routes import Routes
from ariel_core.coding.shaping import PLAIN, Reshaped, Shaping
from ariel_core.errors import ArielError, quoted
from ariel_core.language.vocabulary import Vocabulary, tokenise
from ariel_core.models.card import Card
from ariel_core.models.counts import Counts
from ariel_core.models.exact import ExactLstm
from ariel_core.models.lstm import Lstm
from ariel_core.models.threads import spread


@dataclass(frozen=True, eq=False)
class TextModel:
    model: LanguageModel
    vocabulary: Vocabulary
    fingerprint: str  # of all that moves a border
    example: str  # empty if the model brings none
    grammar: str | None = None
    is_slow: bool = False  # a step takes so long that a picture needs a small budget
    why_no_box: str = ""  # for a model with only one reason to give a sentence no room
    shaping: Shaping = PLAIN
    before_shaping: "TextModel | None" = None

    @property
    def plain(self) -> "TextModel":
        """As it was trained."""
        return self.before_shaping or self

    @property
    def is_counted(self) -> bool:
        """A table of counts has boxes only for the sentences that it has seen."""
        return isinstance(self.plain.model, Counts)

    @property
    def network(self) -> Lstm | None:
        return self.plain.model.network if isinstance(self.plain.model, ExactLstm) else None

    def reshaped(self, shaping: Shaping) -> "TextModel":
        plain = self.plain
        if shaping == PLAIN:
            return plain
        model, left = plain.model, shaping
        if isinstance(model, ExactLstm):  # it can divide its logits before they are rounded
            model, left = model.at(shaping.temperature), shaping._replace(temperature=1.0)
        digest = hashlib.sha256(json.dumps([plain.fingerprint, *shaping]).encode()).hexdigest()
        return replace(
            plain,
            model=model if left == PLAIN else Reshaped(model, left),
            fingerprint=digest[:16],
            shaping=shaping,
            before_shaping=plain,
        )

    def tokens(self, text: object) -> list[int]:
        return tokenise(self.vocabulary, text, self.model.max_length)

    def encode(self, sentences: Sequence[Sequence[int]]) -> Routes:
        try:
            return encode_all(self.model, sentences, map if self.is_slow else spread)
        except NoBoxError as error:
            raise self._no_box(error) from None

    def decode(self, points: Points) -> Routes:
        return decode_all(self.model, points, map if self.is_slow else spread)

    def boxes(self, sentences: Sequence[Sequence[int]], dim: int) -> list[Box]:
        return [cut_cube(slabs, dim) for slabs in self.encode(sentences)]

    def _no_box(self, error: NoBoxError) -> ArielError:
        """Say in words why a sentence has probability zero."""
        tokens = error.tokens
        text = quoted(self.vocabulary.decode(tokens), 80)
        before = quoted(self.vocabulary.decode(tokens[: error.place]), 80)
        where = f"after {before}" if error.place else "at the start"
        word = quoted(self.vocabulary.labels[[*tokens, self.model.end][error.place]])
        if self.shaping != PLAIN:
            self.plain.encode([tokens])  # it may never have had a box
            return ArielError(
                f"{text} was cut away: {where}, {word} is outside {self.shaping.cuts}. "
                "Raise that limit to bring it back."
            )
        if self.why_no_box:
            return ArielError(f"{text} has no box: {self.why_no_box}")
        return ArielError(
            f"{text} has no box: in this model {word} never comes {where}. "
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
