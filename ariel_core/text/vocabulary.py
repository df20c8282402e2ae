"""Vocabularies: from text as people type it to numbered tokens, and back."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from typing import Protocol

from ariel_core.errors import ArielError, quoted
from ariel_core.text.normal_form import NormalForm

END = 0  # the end marker's token
END_LABEL = "⟨end⟩"
UNEXPLORED = "⟨…⟩"  # it ends the text of a box that a recording has not looked into
MAX_CHARACTERS = 50_000


class Vocabulary(Protocol):
    @property
    def labels(self) -> Sequence[str]:
        """A printable name for each token."""

    @property
    def words(self) -> Collection[str]:
        """The words that have a token of their own."""

    def split(self, text: str) -> list[str]:
        """The text's words, in their normal form."""

    def encode(self, text: str) -> list[int]:
        """The text's canonical tokens, without an end marker."""

    def decode(self, tokens: Sequence[int]) -> str: ...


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
    """A user's sentence as tokens, or the reason why it cannot be."""
    tokens = vocabulary.encode(check_text(text))
    if len(tokens) > max_length:
        raise ArielError(
            f"The sentence has {len(tokens):,} tokens and this model's limit is {max_length}. "
            "Shorten it."
        )
    return tokens


def has_the_words(vocabulary: Vocabulary, text: str) -> bool:
    """A quick test. A refusal is slow, since it looks for the nearest known words."""
    is_closed = isinstance(vocabulary, Words)
    return not is_closed or all(word in vocabulary.words for word in vocabulary.split(text))


def is_canonical(vocabulary: Vocabulary, tokens: Sequence[int]) -> bool:
    """Whether the text of these tokens encodes to them. One text can have several sequences."""
    if isinstance(vocabulary, Words) and vocabulary.is_plain:
        return True
    try:
        text = vocabulary.decode(tokens)
        return text.endswith(UNEXPLORED) or vocabulary.encode(text) == list(tokens)
    except ArielError:
        return False


class Words:
    """A closed list of words or, with `letters`, of capital letters written without spaces."""

    def __init__(self, labels: Sequence[str], form: NormalForm, *, letters: bool = False) -> None:
        self.labels = labels
        self.form = form
        self.letters = letters
        self.words = {word: token for token, word in enumerate(labels) if token != END}

    @cached_property
    def is_plain(self) -> bool:
        """Whether every word is in its normal form, so that each text has just one sequence."""
        is_spaced = not (self.letters or self.form.keeps_case)
        return is_spaced and all(self.form.split(word) == [word] for word in self.words)

    def split(self, text: str) -> list[str]:
        words = self.form.split(text)
        return list("".join(words).upper()) if self.letters else words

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
        return "".join(words) if self.letters else self.form.join(words)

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
