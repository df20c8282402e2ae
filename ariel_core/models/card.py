"""`model.json`: everything about a model but its weights."""

import hashlib
import json
from collections.abc import Iterable
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, SerializeAsAny, field_validator, model_validator

from ariel_core.coding.points import MAX_DIM
from ariel_core.corpus import classroom
from ariel_core.grammars.rules import read_grammar
from ariel_core.models.caption import Caption
from ariel_core.models.kinds import KINDS, kind_named
from ariel_core.models.shapes import Schema, Shape
from ariel_core.text.as_written import AsWritten
from ariel_core.text.listed import ListedWords
from ariel_core.text.normal_form import FIRST, LATEST, NormalForm, Version
from ariel_core.text.spelling import Spelled
from ariel_core.text.vocabulary import END_LABEL, Vocabulary, Words

FORMAT = 6  # `docs/formats.md` says what each version adds
MAX_VOCABULARY = 50_000
MAX_LENGTH = 512

# The number of axes that a language model's space had when it was saved.
Dim = Annotated[int | None, Field(ge=1, le=MAX_DIM, exclude_if=lambda dim: dim is None)]


class WordClass(Schema):
    name: str
    words: list[str] = Field(min_length=1)


class VocabularyCard(Schema):
    """A stored vocabulary. Token 0 is the end marker, and then come the words and any bytes."""

    kind: Literal["words", "letters", "spelled", "listed"] = "words"
    normal_form: Version = Field(default=1, exclude_if=lambda version: version == 1)
    classes: list[WordClass] = Field(min_length=1)

    @property
    def form(self) -> NormalForm:
        return {1: FIRST, 2: LATEST}.get(self.normal_form) or AsWritten(self.normal_form)

    @property
    def words(self) -> list[str]:
        return [word for group in self.classes for word in group.words]

    @model_validator(mode="after")
    def _is_unambiguous(self) -> Self:
        words = self.words
        if len(words) > MAX_VOCABULARY:
            raise ValueError(f"it has more than {MAX_VOCABULARY:,} words")
        split = self.form.pieces if self.form.keeps_case else str.split
        if len(set(words)) < len(words) or any(split(word) != [word] for word in words):
            raise ValueError("a word is listed twice, is empty or holds a space")
        return self

    def build(self) -> Vocabulary:
        labels = [END_LABEL, *self.words]
        if self.kind == "spelled":
            return Spelled(labels, self.form)
        if self.kind == "listed":
            return ListedWords(labels)
        return Words(labels, self.form, letters=self.kind == "letters")


class DataCard(Schema):
    name: str
    licence: str
    sentences: int
    sha256: str  # of the training sentences, one a line
    notes: dict[str, JsonValue] = Field(default_factory=dict)


class Card(Schema):
    format: int = FORMAT
    caption: Caption | None = Field(default=None, exclude_if=lambda caption: caption is None)
    dim: Dim = None
    grammar: str | None = None  # what can judge this model's sentences: "toy", or a grammar's text
    example: str  # the sentence that the map opens on
    max_length: int = Field(ge=1, le=MAX_LENGTH)
    shape: SerializeAsAny[Shape]
    data: DataCard
    training: dict[str, JsonValue] = Field(default_factory=dict)  # the recipe and the outcome
    weights_sha256: str | None = None
    vocabulary: VocabularyCard

    @field_validator("shape", mode="before")
    @classmethod
    def _of_its_kind(cls, shape: object) -> object:
        return kind_named(shape.get("kind")).shape(**shape) if isinstance(shape, dict) else shape

    @field_validator("grammar")
    @classmethod
    def _can_be_read(cls, grammar: str | None) -> str | None:
        return grammar if grammar in (None, "toy") else read_grammar(grammar).text

    @property
    def family(self) -> str:
        return KINDS[self.shape.kind].family

    @property
    def data_credit(self) -> str:
        """The line of credit for public data, or "" for the user's own text and for ours."""
        return f"{self.data.name}. {self.data.licence}." if "©" in self.data.licence else ""

    def as_in_training(self, texts: Iterable[str]) -> list[str]:
        """Return the texts in this model's normal form, without any that its filter drops."""
        sentences = filter(None, map(self.vocabulary.form, texts))
        is_filtered = self.data.notes.get("filter") == "classroom"
        return list(filter(classroom.is_fit, sentences) if is_filtered else sentences)

    def fingerprint(self, source: object) -> str:
        """A digest of the vocabulary, the length limit, and whatever else decides the borders."""
        vocabulary = self.vocabulary
        form = [vocabulary.normal_form] if vocabulary.form.keeps_case else []  # it bars some words
        return fingerprint_of(source, vocabulary.kind, vocabulary.words, self.max_length, *form)


def fingerprint_of(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
