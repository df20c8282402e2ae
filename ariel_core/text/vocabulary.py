"""Vocabularies: from text as people type it to numbered tokens, and back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ariel_core.errors import ArielError, quoted
from ariel_core.text.normal_form import FIRST, NormalForm

END_TOKEN = 0  # the end marker's token
END_LABEL = "⟨end⟩"
UNEXPLORED = "⟨…⟩"  # it ends the text of a box that a recording has not looked into
MAX_CHARACTERS = 50_000


class Vocabulary(ABC):
    """A unit of text: words, letters or subwords. The defaults suit a list of whole words."""

    labels: Sequence[str]  # a printable name for each token
    words: Collection[str]  # those that have a token of their own
    unit: Literal["word", "letter", "token"] = "word"  # a "token" may be a part of a word
    form: NormalForm = FIRST
    is_closed = False  # whether a text can have no other words than `words`
    has_one_spelling = True  # whether each text has just one sequence of tokens

    @abstractmethod
    def split(self, text: str) -> list[str]:
        """Return the text's words, in their normal form."""

    @abstractmethod
    def encode(self, text: str) -> list[int]:
        """Return the text's canonical tokens, without an end marker."""

    @abstractmethod
    def decode(self, tokens: Sequence[int]) -> str: ...

    @property
    def whole(self) -> "Vocabulary":
        """The vocabulary of which this one holds a part, or else this one."""
        return self

    @cached_property
    def pieces(self) -> Sequence[bytes]:
        """What each token adds to a text. A word brings its own spacing, or else two spaces."""
        space = b"" if self.form.keeps_case else b" "
        return [space + label.encode() + space for label in self.labels]

    def spelling_of(self, text: str) -> list[int] | None:
        """Return the canonical tokens of this very text, or None if no tokens write it so."""
        try:
            tokens = self.encode(text) if has_the_words(self, text) else []
        except ArielError:
            return None
        return tokens if self.decode(tokens) == text else None

    def split_typed(self, text: str, max_length: int) -> tuple[list[int], str]:
        """Return the tokens of a text that is being typed, and the start of an unfinished one."""
        finished, begun = text.rstrip(" "), ""
        if self.unit == "word" and finished == text and (words := self.split(text)):
            finished, begun = " ".join(words[:-1]), words[-1]
        return tokenise(self, finished, max_length), begun

    def starting_with(self, begun: str, fold: Callable[[str], str]) -> NDArray[np.bool]:
        """Return which tokens could finish a word. The bytes of a spelled word are left out."""
        fits = np.full(len(self.labels), self.unit != "word")
        if self.unit == "word":
            words = [fold(word).startswith(begun) for word in self.words]
            fits[: len(words) + 1] = [not begun, *words]  # the end marker is first
        return fits


def check_string(text: object) -> str:
    if not isinstance(text, str):
        raise ArielError(f"A sentence is a string, not {quoted(text)}.")
    return text


def check_text(given: object) -> str:
    text = check_string(given)
    if len(text) > MAX_CHARACTERS:
        raise ArielError(
            f"The sentence has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}. "
            "Shorten it."
        )
    if not text.isascii() and re.search("[\ud800-\udfff]", text):
        raise ArielError("The sentence holds half of a character (a lone surrogate). Retype it.")
    return text


def tokenise(vocabulary: Vocabulary, text: object, max_length: int) -> list[int]:
    """Return a user's sentence as tokens, or refuse it with the reason."""
    tokens = vocabulary.encode(check_text(text))
    if len(tokens) > max_length:
        raise ArielError(
            f"The sentence has {len(tokens):,} tokens and this model's limit is {max_length}. "
            "Shorten it."
        )
    return tokens


def has_the_words(vocabulary: Vocabulary, text: str) -> bool:
    """Return whether all of a text's words are known, which is quicker than being refused."""
    return not vocabulary.is_closed or all(w in vocabulary.words for w in vocabulary.split(text))


def is_canonical(vocabulary: Vocabulary, tokens: Sequence[int]) -> bool:
    """Return whether the text of these tokens encodes to them. A text can have several ways."""
    if isinstance(vocabulary, Words) and vocabulary.is_plain:
        return True
    try:
        text = vocabulary.decode(tokens)
        return text.endswith(UNEXPLORED) or vocabulary.encode(text) == list(tokens)
    except ArielError:
        return False


class Words(Vocabulary):
    """A closed list of words or, with `letters`, of capital letters written without spaces."""

    words: dict[str, int]
    is_closed = True

    def __init__(self, labels: Sequence[str], form: NormalForm, *, letters: bool = False) -> None:
        self.labels = labels
        self.form = form
        self.unit = "letter" if letters else "word"
        self.words = {word: token for token, word in enumerate(labels) if token != END_TOKEN}

    @cached_property
    def is_plain(self) -> bool:
        """Whether every word is in its normal form, so that each text has just one sequence."""
        is_spaced = self.unit == "word" and not self.form.keeps_case
        return is_spaced and all(self.form.split(word) == [word] for word in self.words)

    def split(self, text: str) -> list[str]:
        words = self.form.split(text)
        return list("".join(words).upper()) if self.unit == "letter" else words

    def encode(self, text: str) -> list[int]:
        if self.is_plain:  # then text that is already in its normal form needs no more than this
            with suppress(KeyError):
                return [self.words[word] for word in text.split(" ")]
        try:
            return [self.words[word] for word in self.split(text)]
        except KeyError as error:
            raise self._unknown(error.args[0].lstrip()) from None

    def decode(self, tokens: Sequence[int]) -> str:
        words = [self.labels[token] for token in tokens]
        return "".join(words) if self.unit == "letter" else self.form.join(words)

    def _unknown(self, word: str) -> ArielError:
        known = dict.fromkeys(map(str.lstrip, self.words))
        if word in known:
            return ArielError(
                f"This model knows {quoted(word)} only with other spacing. Add or remove a space "
                "before it."
            )
        nearest = get_close_matches(word[:40], known, n=3, cutoff=0)
        return ArielError(
            f"This model does not know {quoted(word)}. "
            f"The nearest words that it knows: {', '.join(map(quoted, nearest))}."
        )
