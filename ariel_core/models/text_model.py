"""A language model with its vocabulary: all that AriEL needs, whatever the dimension."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.batch import Points, decode_all, encode_all
from ariel_core.coding.box import Box, cut_cube
from ariel_core.coding.prefixes import LanguageModel, NoBoxError, Prefixes, Shares, Weights
from ariel_core.coding.prompts import Prompted
from ariel_core.coding.recent import FEW, RecentPrefixes
from ariel_core.coding.shaping import LABELS, PLAIN, Reshaped, Shaping
from ariel_core.coding.slab_arrays import SlabArrays
from ariel_core.errors import ArielError, check_count, located, quoted
from ariel_core.models.caption import Caption
from ariel_core.models.card import MAX_LENGTH, fingerprint_of
from ariel_core.models.effort import DEFAULT_EFFORT, Effort
from ariel_core.models.exact_lstm import ExactLstm
from ariel_core.models.folder import Files, ModelFiles
from ariel_core.models.shapes import BrowserParts
from ariel_core.models.threads import spread
from ariel_core.models.writable import Writable, continuing
from ariel_core.text.vocabulary import Vocabulary, tokenise

if TYPE_CHECKING:
    from ariel_core.models.sources.hub.options import HubOptions

Message = Mapping[str, str]  # with a "role" and a "content"
Prompt = str | Sequence[Message]
Ending = Literal["cut off", "unexplored"]
WeightsOrShares = TypeVar("WeightsOrShares", Weights, Shares)
# It is given prefixes, each with the number of its model, and yields each one's next shares.
ShareReader = Callable[[Sequence[tuple[int, tuple[int, ...]]]], Iterator[Shares]]


@dataclass(frozen=True, eq=False)
class TextModel:
    """A model of texts, made in up to three stages: itself, a prompt, and a reshaping.

    The answers here are those of a model that we have trained or counted. A recording, or one of
    the `sources`, overrides in a subclass those that differ. Callers ask the model, not its class.
    """

    model: LanguageModel
    vocabulary: Vocabulary
    fingerprint: str  # of all that moves a border
    name: str = ""  # what it was loaded by, without any path
    files: ModelFiles | None = None  # of a model that we have trained or counted
    example: str = ""  # a sentence that has a box, if the model brings one
    grammar: str | None = None  # "toy", or the text of the rules that can judge its sentences
    prompt: tuple[int, ...] = ()
    max_tokens: int | None = None  # a user's limit on a continuation
    shaping: Shaping = PLAIN
    earlier_stage: Self | None = None  # without the reshaping or, if it has none, the prompt

    borders: ClassVar[Literal[1, 2]] = 1  # their version. Only a hub model has a second
    effort: ClassVar[Effort] = DEFAULT_EFFORT
    has_gaps: ClassVar[bool] = False  # whether parts of its cube are unexplored
    is_asked_at_its_limit: ClassVar[bool] = True  # if not, a text's end there tells nothing
    is_hub_model: ClassVar[bool] = False  # if so it is recorded by tree attention, not by steps

    @classmethod
    def stored(cls, files: ModelFiles, model: LanguageModel, fingerprint: str) -> Self:
        card = files.card
        vocabulary = card.vocabulary.build()
        return cls(model, vocabulary, fingerprint, "", files, card.example, card.grammar)

    # What it is

    @property
    def kind(self) -> str | None:
        """The kind in the model's card, such as "lstm", or None if we did not train or count it."""
        return self.files.card.shape.kind if self.files else None

    @property
    def is_counted(self) -> bool:
        """Whether it is a table of counts, which has boxes only for the sentences that it saw."""
        return self.kind == "counts"

    @property
    def is_slow(self) -> bool:
        """Whether a step takes so long that a picture needs a small budget."""
        return self.effort.steps < DEFAULT_EFFORT.steps

    @property
    def saved_files(self) -> Files | None:
        """What its folder holds, or None if it cannot be saved."""
        return self.files

    @property
    def caption(self) -> Caption | None:
        return self.saved_files.card.caption if self.saved_files else None

    @property
    def data_credit(self) -> str:
        return self.files.card.data_credit if self.files else ""

    @property
    def revision(self) -> str | None:
        """The commit on the hub from which it came, if any."""
        return None

    @property
    def prompt_parts(self) -> tuple[Prompt, ...]:
        """All that comes before its texts, in words: any messages, and any text to continue."""
        return (self.original.vocabulary.decode(self.prompt),) if self.prompt else ()

    def facts(self) -> dict[str, object]:
        """Return what the viewer is told of the model's source."""
        return {"takesChat": False, "guessesTail": False, "fixedPrompt": None, "recording": None}

    def for_browser(self) -> BrowserParts | None:
        """Return what the browser's engine needs, or None if it cannot match every integer."""
        return self.files.card.shape.for_browser(self.plain) if self.files else None

    def opening_text(self) -> str:
        """Return the text that a map opens on: the model's example, or else its greedy text."""
        if self.example:
            return self.example
        prefix, tokens = Prefixes.empty(self.model), list[int]()
        while (token := self._greedy_token(tokens, prefix.weights[0])) != self.model.end:
            tokens.append(token)
            prefix = prefix.extend([0], [token])
        return self.vocabulary.decode(tokens)

    def _greedy_token(self, tokens: list[int], weights: Weights) -> int:
        """Return the next token of that text. An n-gram model's ends before it would repeat."""
        token = int(weights.argmax())
        return self.model.end if self.kind == "ngram" and token in tokens else token

    # What it knows of a cut

    def ending(self, tokens: Sequence[int]) -> Ending | None:
        """Return why a text stops, or None if the model ended it.

        The box of a text that the model did not end holds all that begins so.
        """
        return "cut off" if len(tokens) == self.model.max_length else None

    @property
    def may_have_to_end(self) -> bool:
        """Whether one more step may show that a text at the length limit could only end there."""
        is_within = len(self.prompt) + self.model.max_length < self.original.model.max_length
        return self.is_asked_at_its_limit or is_within

    def can_share_passes(self, others: Sequence["TextModel"]) -> bool:
        """Return whether one `share_reader` can serve this model and the others."""
        return False

    def share_reader(self, languages: Sequence["TextModel"]) -> ShareReader | None:
        """Return a quicker way than stepping to read this model and any others, if there is one."""
        return None

    def is_gap(self, token: int) -> bool:
        """Return whether a token's slab stands for many tokens of which nothing is known."""
        return False

    def without_gaps(self, row: WeightsOrShares) -> WeightsOrShares:
        """Return a cut's weights or shares, with zero for each gap."""
        return row

    def explored(self, prefix: tuple[int, ...]) -> NDArray[np.bool]:
        """Return for each next token whether anything is known of what its slab holds."""
        return self._every_token

    def share_bounds(self, prefix: tuple[int, ...], shares: Shares) -> tuple[Shares, Shares]:
        """Return the least and the most that each of a cut's shares can really be."""
        return shares, shares

    def known_sample(self) -> Counter[tuple[int, ...]]:
        """Return the texts at any evenly spread points that are known to avoid the gaps."""
        return Counter()

    @cached_property
    def _every_token(self) -> NDArray[np.bool]:
        return np.ones(len(self.vocabulary.labels), dtype=bool)

    # Prompts and reshapings

    @property
    def plain(self) -> Self:
        """The model without its reshaping."""
        return self.earlier_stage if self.earlier_stage and self.shaping != PLAIN else self

    @property
    def original(self) -> Self:
        """The model without its prompt and its reshaping."""
        return self.plain.earlier_stage or self.plain

    def with_options(self, options: "HubOptions") -> "TextModel":
        """Return a newly opened model under the options that only a hub model takes."""
        options.require_defaults()
        return self

    def given(self, prompt: Prompt, max_tokens: int | None = None) -> "TextModel":
        """Return the model of a prompt's continuations. The prompt is added to any that it has."""
        if max_tokens is not None:
            max_tokens = check_count(max_tokens, "The limit on tokens", MAX_LENGTH, least=1)
        elif isinstance(prompt, str) and not prompt:
            return self
        with located("The prompt"):
            continued = self.plain.continued(prompt, max_tokens or self.max_tokens)
        return continued.reshaped(self.shaping)

    def continued(self, prompt: Prompt, max_tokens: int | None) -> "TextModel":
        """Do `given` for a plain model. The prompt counts towards its length limit."""
        original, tokens = self.original, (*self.prompt, *self._prompt_tokens(prompt))
        room = original.model.max_length - len(tokens)
        if room < 1:
            raise ArielError(f"Its {len(tokens)} tokens leave no room to go on. Shorten it.")
        limit = min(room, max_tokens or room)
        if limit == original.model.max_length:
            return replace(original, max_tokens=max_tokens) if max_tokens else original
        return replace(
            original._after(tokens, limit),
            example="",
            grammar=None if tokens else original.grammar,  # a parser judges only whole sentences
            prompt=tokens,
            max_tokens=max_tokens,
            earlier_stage=original,
        )

    def _prompt_tokens(self, prompt: Prompt) -> list[int]:
        if not isinstance(prompt, str):
            raise ArielError(
                f"This model takes a string, not {quoted(prompt)}. Messages are for a hub model "
                "with a chat template."
            )
        return tokenise(self.vocabulary, prompt, self.original.model.max_length)

    def _after(self, prompt: tuple[int, ...], limit: int) -> Self:
        """Return a copy with the model, vocabulary and fingerprint of a prompt's continuations."""
        model = Prompted(self.model, prompt, limit)
        try:
            model.start()
        except NoBoxError as error:
            raise self._no_box(error) from None
        vocabulary = continuing(self.vocabulary, self.vocabulary.decode(prompt))
        fingerprint = fingerprint_of(self.fingerprint, prompt, limit)
        return replace(self, model=model, vocabulary=vocabulary, fingerprint=fingerprint)

    def reshaped(self, shaping: Shaping) -> Self:
        """Return the model under a temperature and a truncation, in place of any that it has."""
        plain = self.plain
        if shaping == PLAIN:
            return plain
        model, fingerprint = plain._reshape(shaping)
        return replace(
            plain, model=model, fingerprint=fingerprint, shaping=shaping, earlier_stage=plain
        )

    def _reshape(self, shaping: Shaping) -> tuple[LanguageModel, str]:
        """Return the reshaped model and its fingerprint."""
        model = _tempered(self.model, shaping.temperature)
        if shaping.truncates:
            model = Reshaped(model, shaping._replace(temperature=1.0))
        return model, fingerprint_of(self.fingerprint, *shaping.hashed)

    # Coding

    def tokens(self, text: object) -> list[int]:
        return tokenise(self.vocabulary, text, self.model.max_length)

    def encode(self, sentences: Sequence[Sequence[int]]) -> SlabArrays:
        """Return each sentence's slabs.

        Only a stored model gets threads and a memory of prefixes. A hub model has its own of both,
        and a user's function may be fit for neither.
        """
        try:
            if self.files and 0 < len(sentences) <= FEW:
                return SlabArrays.of([self._recent.encode(tokens) for tokens in sentences])
            return encode_all(self.model, sentences, spread if self.files else map)
        except NoBoxError as error:
            raise self._no_box(error) from None

    def decode(self, points: Points) -> SlabArrays:
        if self.files and 0 < len(points.near) <= FEW:
            return SlabArrays.of([self._recent.decode(points, i) for i in range(len(points.near))])
        return decode_all(self.model, points, spread if self.files else map)

    def boxes(self, sentences: Sequence[Sequence[int]], dim: int) -> list[Box]:
        return [cut_cube(slabs, dim) for slabs in self.encode(sentences)]

    @cached_property
    def _recent(self) -> RecentPrefixes:
        return RecentPrefixes(self.model)

    def _no_box(self, error: NoBoxError) -> ArielError:
        """Return an error that says in words why a sentence has probability zero."""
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
        such_as = f", such as {quoted(self.example, 80)}" if self.example else ""
        return ArielError(
            f"{text} has no box: in this model {word} never comes {where}. "
            f"Try a sentence of its language{such_as}."
        )

    def _limit_behind(self, error: NoBoxError) -> str:
        """Name the first option that cuts the sentence away without those that act after it."""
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
    """Apply a temperature: to an LSTM's logits before they are rounded, and else to the weights."""
    if temperature == 1:
        return model
    match model:
        case ExactLstm():
            return model.at(temperature)
        case Prompted() | Writable(model=ExactLstm()):
            return replace(model, model=_tempered(model.model, temperature))
    return Reshaped(model, Shaping(temperature))
