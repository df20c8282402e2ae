"""Events that are told from a whole text: by a function, by a pattern, or by its very words.

Each has one alternative, "the text has an answer", and a verdict that finds it says which answer.
"""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import regex

from ariel_core.coding.prefixes import Tokens
from ariel_core.errors import ArielError, quoted
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import Verdict, Verdicts
from ariel_core.probabilities.words import HALF_A_CHARACTER, normal_answer, trimmed
from ariel_core.text.vocabulary import UNEXPLORED

_UNDECIDED, _FAILED = Verdict(0, 0, 1), Verdict(0, 0, 0)
_ESCAPE_SET_OR_END = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\$", re.DOTALL)
# These tests depend on what follows them, but read none of it. So each first gets one that does.
_PEEKS = dict.fromkeys([r"\b", r"\B", r"\Z", r"\z"], r"[\s\S]") | {"$": r"[^\n]|\n[\s\S]"}


class Where:
    """The finished texts of which a function is true. Only its end decides a text."""

    size, reads_prefixes = 1, False

    def __init__(self, language: TextModel, function: Callable[[str], Any]) -> None:
        self._decode, self._function = language.vocabulary.decode, function
        self.canonical_tokens: dict[Tokens, set[int]] = {}
        self._is_end = np.zeros(len(language.vocabulary.labels), dtype=np.int64)
        self._is_end[language.model.end] = 1

    def after(self, state: int, tokens: Tokens, *, may_end: bool = True) -> Verdicts:
        ending = self._judged(self._decode(tokens)) if may_end else _FAILED
        return Verdicts([_UNDECIDED, ending], self._is_end)

    def settled(self, verdict: Verdict, tokens: Tokens) -> Verdict:
        return verdict

    def _judged(self, text: str) -> Verdict:
        try:
            return self._verdict(self._function(text))
        except Exception as error:
            raise ArielError(
                f"The function raised {error!r} for the text {quoted(text, 80)}. It must answer "
                "for every text, even an empty one, with a plain value such as a string."
            ) from error

    def _verdict(self, value: Any) -> Verdict:
        return Verdict(0, 1, 0) if value else _FAILED


class Grouped(Where):
    """The finished texts, grouped by what a function returns. None and NaN are no answer."""

    def _verdict(self, value: Hashable) -> Verdict:
        hash(value)  # a list fails here, where the error can name the text
        return _FAILED if value is None or value != value else Verdict(0, 1, 0, value)


@dataclass(frozen=True)
class Wording:
    """A text as an answer. Two are equal if they differ only in case, spacing or outer signs."""

    normal: str
    written: str = field(compare=False)


def wording(text: str) -> Wording | None:
    """Return a text as an answer, or None if it has no word."""
    return Wording(normal, trimmed(text)) if (normal := normal_answer(text)) else None


class FirstMatch(Grouped):
    """The texts, grouped by a pattern's first match, or by that match's first group.

    A prefix is decided once it has a match that no continuation could change. That is so unless an
    attempt to match, at that place or an earlier one, tried to read past the prefix's end. To
    learn whether one did, a copy of the pattern that always fails is asked for a partial match.
    """

    reads_prefixes = True

    def __init__(self, language: TextModel, pattern: re.Pattern[str]) -> None:
        super().__init__(language, self._answer)
        peeking = _ESCAPE_SET_OR_END.sub(_peeking, pattern.pattern)
        end_of_a_comment = "\n" if pattern.flags & re.VERBOSE else ""
        flags = sum(getattr(regex, str(flag.name)) for flag in re.RegexFlag(pattern.flags))
        self._pattern = pattern
        try:
            self._twin = regex.compile(pattern.pattern, flags)
            self._failing = regex.compile(f"(?>{peeking}{end_of_a_comment})(*FAIL)", flags)
        except regex.error as error:
            raise ArielError(
                f"The pattern {quoted(pattern.pattern)} cannot be matched against a part of a text "
                f"({error.msg}). Leave out any comment, and put a backslash before a plain brace."
            ) from error

    def settled(self, verdict: Verdict, tokens: Tokens) -> Verdict:
        text = HALF_A_CHARACTER.sub("", self._decode(tokens).removesuffix(UNEXPLORED))
        if not (verdict.undecided and (match := self._pattern.search(text))):
            return verdict
        if not (twin := self._twin.search(text)) or twin.span() != match.span():
            return verdict  # `regex` and `re` differ on a few characters, such as accents
        partial = self._failing.search(text, partial=True)
        return verdict if partial and partial.start() <= match.start() else self._judged(text)

    def _answer(self, text: str) -> str | None:
        """Return the first match, or the first of its groups that holds anything."""
        match = self._pattern.search(text)
        return next(filter(None, match.groups() or [match[0]]), None) if match else None


def _peeking(part: re.Match[str]) -> str:
    return f"(?:(?={_PEEKS[part[0]]}){part[0]})" if part[0] in _PEEKS else part[0]
