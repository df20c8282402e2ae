"""A language model with its vocabulary: all that AriEL needs, whatever the dimension."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Literal, Self

from ariel_core.coding.batch import Points, decode_all, encode_all
from ariel_core.coding.box import Box, cut_cube
from ariel_core.coding.prefixes import LanguageModel, NoBoxError
from ariel_core.coding.prompts import Prompted
from ariel_core.coding.recent import FEW, RecentPrefixes
from ariel_core.coding.routes import Routes
from ariel_core.coding.shaping import LABELS, PLAIN, Reshaped, Shaping
from ariel_core.errors import ArielError, check_count, located, quoted
from ariel_core.models.caption import Caption
from ariel_core.models.card import MAX_LENGTH, fingerprint_of
from ariel_core.models.exact import ExactLstm
from ariel_core.models.folder import ModelFiles
from ariel_core.models.threads import spread
from ariel_core.models.writable import Writable, continuing
from ariel_core.text.vocabulary import Vocabulary, tokenise

Message = Mapping[str, str]  # with a "role" and a "content"
Prompt = str | Sequence[Message]
Ending = Literal["cut off", "unexplored"]


@dataclass(frozen=True, eq=False)
class TextModel:
    """It is made in up to three stages: the model itself, then a prompt, then a reshaping."""

    model: LanguageModel
    vocabulary: Vocabulary
    fingerprint: str  # of all that moves a border
    example: str = ""  # a sentence that has a box, if the model brings one
    grammar: str | None = None  # "toy", or the text of the rules that can judge its sentences
    files: ModelFiles | None = None  # a hub model has none, and neither has a user's function
    name: str = ""  # what it was loaded by, without any path
    caption: Caption | None = None
    revision: str | None = None  # a hub model's commit
    is_slow: bool = False  # a step takes so long that a picture needs a small budget
    takes_chat: bool = False  # its prompt may be a list of messages
    why_no_box: str = ""  # for a model with only one reason to give a sentence no room
    prompt: tuple[int, ...] = ()
    as_given: tuple[Prompt, ...] = ()  # the parts of that prompt, as the user wrote them
    max_tokens: int | None = None  # a user's limit on a continuation
    before_prompt: "TextModel | None" = None
    shaping: Shaping = PLAIN
    before_shaping: "TextModel | None" = None
    borders: ClassVar[Literal[1, 2]] = 1  # their version. Only a hub model has a second

    @classmethod
    def stored(cls, files: ModelFiles, model: LanguageModel, fingerprint: str) -> Self:
        card, vocabulary = files.card, files.card.vocabulary.build()
        return cls(
            model, vocabulary, fingerprint, card.example, card.grammar, files, caption=card.caption
        )

    @property
    def plain(self) -> "TextModel":
        """Without its reshaping."""
        return self.before_shaping or self

    @property
    def original(self) -> "TextModel":
        """Without its prompt and its reshaping."""
        return self.plain.before_prompt or self.plain

    @property
    def kind(self) -> str | None:
        """That of a stored model."""
        return self.files.card.shape.kind if self.files else None

    @property
    def is_counted(self) -> bool:
        """A table of counts has boxes only for the sentences that it has seen."""
        return self.kind == "counts"

    def given(self, prompt: Prompt, max_tokens: int | None = None) -> "TextModel":
        """The continuations of a prompt, which is added to any that this model already has."""
        if max_tokens is None:
            max_tokens = self.max_tokens
        else:
            max_tokens = check_count(max_tokens, "The limit on tokens", MAX_LENGTH, least=1)
        with located("The prompt"):
            continued = self.plain.continued(prompt, max_tokens)
        return continued.reshaped(self.shaping)

    def continued(self, prompt: Prompt, max_tokens: int | None) -> "TextModel":
        """`given`, before any reshaping. The prompt counts towards the model's length limit."""
        if not isinstance(prompt, str):
            raise ArielError(
                f"This model takes a string, not {quoted(prompt)}. Messages are for a hub model "
                "with a chat template."
            )
        original = self.original
        tokens = (*self.prompt, *tokenise(self.vocabulary, prompt, original.model.max_length))
        room = original.model.max_length - len(tokens)
        if room < 1:
            raise ArielError(f"Its {len(tokens)} tokens leave no room to go on. Shorten it.")
        model = Prompted(original.model, tokens, min(room, max_tokens or room))
        if model.max_length == original.model.max_length:
            return replace(original, max_tokens=max_tokens) if max_tokens else original
        try:
            model.start()
        except NoBoxError as error:
            raise original._no_box(error) from None
        text = original.vocabulary.decode(tokens)
        return replace(
            original,
            model=model,
            vocabulary=continuing(original.vocabulary, text),
            fingerprint=fingerprint_of(original.fingerprint, tokens, model.max_length),
            example="",
            grammar=None if tokens else original.grammar,  # a parser judges only whole sentences
            prompt=tokens,
            as_given=(text,),
            max_tokens=max_tokens,
            before_prompt=original,
        )

    def reshaped(self, shaping: Shaping) -> "TextModel":
        plain = self.plain
        if shaping == PLAIN:
            return plain
        model = _tempered(plain.model, shaping.temperature)
        return replace(
            plain,
            model=Reshaped(model, shaping._replace(temperature=1.0)) if shaping.cuts else model,
            fingerprint=fingerprint_of(plain.fingerprint, *shaping.hashed),
            shaping=shaping,
            before_shaping=plain,
        )

    def tokens(self, text: object) -> list[int]:
        return tokenise(self.vocabulary, text, self.model.max_length)

    def ending(self, tokens: Sequence[int]) -> Ending | None:
        """Why a text stops, unless the model ended it. Its box then holds all that begins so."""
        return "cut off" if len(tokens) == self.model.max_length else None

    def encode(self, sentences: Sequence[Sequence[int]]) -> Routes:
        """Only a stored model gets threads and a memory of prefixes.

        A hub model has its own of both, and a user's function may be fit for neither.
        """
        try:
            if self.files and 0 < len(sentences) <= FEW:
                return Routes.of([self._recent.encode(tokens) for tokens in sentences])
            return encode_all(self.model, sentences, spread if self.files else map)
        except NoBoxError as error:
            raise self._no_box(error) from None

    def decode(self, points: Points) -> Routes:
        if self.files and 0 < len(points.near) <= FEW:
            return Routes.of([self._recent.decode(points, i) for i in range(len(points.near))])
        return decode_all(self.model, points, spread if self.files else map)

    def boxes(self, sentences: Sequence[Sequence[int]], dim: int) -> list[Box]:
        return [cut_cube(slabs, dim) for slabs in self.encode(sentences)]

    @cached_property
    def _recent(self) -> RecentPrefixes:
        return RecentPrefixes(self.model)

    def _no_box(self, error: NoBoxError) -> ArielError:
        """Say in words why a sentence has probability zero."""
        tokens = error.tokens
        text = quoted(self.vocabulary.decode(tokens), 80)
        before = quoted(self.vocabulary.decode(tokens[: error.place]), 80)
        start = "right after the prompt" if self.prompt else "at the start"
        where = f"after {before}" if error.place else start
        word = quoted(self.vocabulary.labels[[*tokens, self.model.end][error.place]])
        if self.shaping != PLAIN:
            self.plain.encode([tokens])  # it may never have had a box
            return ArielError(
                f"{text} was cut away: {where}, {word} is outside {self._limit_behind(error)}. "
                "Raise that limit to bring it back."
            )
        if self.why_no_box:
            return ArielError(f"{text} has no box: {self.why_no_box}")
        such_as = f", such as {quoted(self.example, 80)}" if self.example else ""
        return ArielError(
            f"{text} has no box: in this model {word} never comes {where}. "
            f"Try a sentence of its language{such_as}."
        )

    def _limit_behind(self, error: NoBoxError) -> str:
        """The first option that makes the same cut without those that act after it."""
        acting: dict[str, Any] = {}
        for name, value in self.shaping.changed.items():
            acting[name] = value
            try:
                encode_all(self.reshaped(Shaping(**acting)).model, [error.tokens])
            except NoBoxError as sooner:
                if sooner.place == error.place:
                    break
        return f"{LABELS[name]} {value:{'g' if isinstance(value, float) else 'd'}}"


def _tempered(model: LanguageModel, temperature: float) -> LanguageModel:
    """An LSTM can divide its logits before they are rounded. Other models have only weights."""
    if temperature == 1:
        return model
    match model:
        case ExactLstm():
            return model.at(temperature)
        case Prompted() | Writable(model=ExactLstm()):
            return replace(model, model=_tempered(model.model, temperature))
    return Reshaped(model, Shaping(temperature))
