"""The normal form of a sentence: lower case, with punctuation as words of its own.

A model keeps the version that it was made with, since its vocabulary was counted in that one. On
ASCII text the two here agree. `as_written.py` has those that keep capitals and spacing.
"""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from ariel_core.text import characters

Version = Literal[1, 2, 3, 4]
EMPTY_LABEL = "⟨empty⟩"  # how the empty sentence is shown, and one way to type it

_PUNCTUATION = re.escape('.,;:!?"()[]{}…¿¡“”«»。，？！、')
_GAPS = r"\s\0-\x1f\x7f-\x9f"
_WORD = re.compile(rf"(?:[^{_GAPS}{_PUNCTUATION}]|(?<=\d)[.,:](?=\d))+|[{_PUNCTUATION}]")
_TYPOGRAPHY = str.maketrans({"\ufeff": "", "\u200b": "", "’": "'", "\u2010": "-", "\u2011": "-"})
# A soft hyphen and the marks of direction cannot be seen, and are no part of a word.
_UNSEEN = "\xad\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2066\u2067\u2068\u2069"
_MORE_TYPOGRAPHY = str.maketrans("‘", "'", _UNSEEN)


class NormalForm:
    """Version 1. It knows spaces, and the punctuation of a few languages."""

    version: Version = 1
    keeps_case = False

    def __call__(self, text: str) -> str:
        return self.join(self.split(text))

    def split(self, text: str) -> list[str]:
        """Return a text's words, in lower case.

        >>> FIRST.split("Is it  HUGE,teal and 2.5?")
        ['is', 'it', 'huge', ',', 'teal', 'and', '2.5', '?']
        """
        return [] if text.strip() == EMPTY_LABEL else self.pieces(self._lowered(text))

    def pieces(self, text: str) -> list[str]:
        """Return the words of a text, with their letters as they are."""
        return _WORD.findall(text)

    def split_normal(self, text: str) -> list[str]:
        """Split a text that is in this form already, which is quicker than `split`."""
        return text.split()

    def join(self, words: Iterable[str]) -> str:
        return " ".join(words)

    def _lowered(self, text: str) -> str:
        return unicodedata.normalize("NFC", text.translate(_TYPOGRAPHY).lower())


class AnyScript(NormalForm):
    """Version 2. In a script without spaces, each character with its marks is a word.

    >>> LATEST.split("我想喝茶。"), LATEST.split("यह घर है।"), LATEST("İyi!"), LATEST("有 3 个 cat")
    (['我', '想', '喝', '茶', '。'], ['यह', 'घर', 'है', '।'], 'iyi !', '有3个cat')
    """

    version = 2

    def pieces(self, text: str) -> list[str]:
        return (_WORD if text.isascii() else _patterns().word).findall(text)

    def split_normal(self, text: str) -> list[str]:
        return text.split() if text.isascii() else self.pieces(text)

    def join(self, words: Iterable[str]) -> str:
        """Join words with spaces, but for those of a script that has none.

        No space stands beside a character of such a script, nor inside a run of punctuation after
        one. A word that starts with a mark keeps its space, or it would stick.
        """
        words = list(words)
        if (spaced := " ".join(words)).isascii():
            return spaced
        _, unspaced, punctuation, mark = _patterns()
        parts, was_unspaced, follows_unspaced = list[str](), False, False
        for word in words:
            is_unspaced = bool(unspaced.match(word))
            follows_unspaced = is_unspaced or (follows_unspaced and bool(punctuation.match(word)))
            if parts and (mark.match(word) or not (was_unspaced or follows_unspaced)):
                parts.append(" ")
            parts.append(word)
            was_unspaced = is_unspaced
        return "".join(parts)

    def _lowered(self, text: str) -> str:
        """Return the text in lower case, without the second dot that Unicode gives Turkish İ."""
        if text.isascii():
            return text.lower()
        lowered = super()._lowered(text.translate(_MORE_TYPOGRAPHY))
        return unicodedata.normalize("NFC", re.sub("i\u0307+", "i", lowered))


class _ScriptPatterns(NamedTuple):
    word: re.Pattern[str]
    unspaced: re.Pattern[str]
    punctuation: re.Pattern[str]
    mark: re.Pattern[str]


@cache
def _patterns() -> _ScriptPatterns:
    unspaced, marks = map(characters.written, [characters.UNSPACED, characters.marks()])
    punctuation = _PUNCTUATION + characters.written(characters.punctuation())
    spaced_word = rf"(?:[^{_GAPS}{punctuation}{unspaced}]|(?<=\d)[.,:٫٬](?=\d))+"
    word = f"[{unspaced}][{marks}]*|[{punctuation}]|{spaced_word}"
    return _ScriptPatterns(
        *map(re.compile, [word, f"[{unspaced}]", f"[{punctuation}]", f"[{marks}]"])
    )


def is_unspaced(word: str) -> bool:
    """Return whether a word is a character of a script without spaces."""
    return not word.isascii() and bool(_patterns().unspaced.match(word))


FIRST, LATEST = NormalForm(), AnyScript()
