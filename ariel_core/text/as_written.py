"""The normal forms that keep a sentence as its author wrote it.

A word or a sign brings the spaces before it along, so a text is simply its words end to end:

    „Wir gehen“, sagte sie.      „ │Wir│ gehen│“│,│ sagte│ sie│.

A text that starts with a word is read as if a space stood before it. The first word is then the
same token as it is in the middle of a sentence.
"""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cache, reduce
from typing import NamedTuple

from ariel_core.text import characters
from ariel_core.text.normal_form import NormalForm, Version

_JOINERS = "'’-\u2010\u2011.,:"  # one of these between two letters is part of a word: geht's, 2.5
_BREAKS = r"\0-\x1f\x7f-\x9f\u2028\u2029"
_LINE_BREAK = re.compile(f"(?<! ) *[{_BREAKS}][ {_BREAKS}]*")
_LETTERS_TO_A_SPACE = 10  # with more, spaces part clauses, as in Thai, and not words


class After(IntEnum):
    """How a text ends, as far as that decides what can be written next."""

    NOTHING = 0
    WORD = 1
    JOINER = 2  # right after a word
    SIGN = 3


class AsWritten(NormalForm):
    """Normal forms 3 and 4, which only trim a text and turn tabs and line breaks into spaces.

    In version 3 each character of a script without spaces stands alone, like a sign. In version 4
    the author's spaces mark the words of such a script too.

    >>> AsWritten(3).split("„Wir gehen“, z.B. 2.5 km !"), AsWritten(3).split("私は学生")
    (['„', 'Wir', ' gehen', '“', ',', ' z.B', '.', ' 2.5', ' km', ' !'], ['私', 'は', '学', '生'])
    >>> AsWritten(4).split("私 は 学生。")
    [' 私', ' は', ' 学生', '。']
    """

    keeps_case = True

    def __init__(self, version: Version, start: After = After.NOTHING) -> None:
        self.version, self.start = version, start

    def __call__(self, text: str) -> str:
        return self._trimmed(text if text.isprintable() else _LINE_BREAK.sub(" ", text))

    def split(self, text: str) -> list[str]:
        return self.split_normal(self(text))

    def split_normal(self, text: str) -> list[str]:
        return self.pieces(f" {text}" if self._implies_a_space(text) else text)

    def pieces(self, text: str) -> list[str]:
        return _patterns(self.version).piece.findall(text.rstrip())

    def join(self, words: Iterable[str]) -> str:
        text = "".join(words)
        is_implied = text.startswith(" ") and self._implies_a_space(text[1:])
        return self._trimmed(text[1:] if is_implied else text)

    def continuing(self, prompt: str) -> "AsWritten":
        """Return the form of what follows a prompt, where a space at the start may matter."""
        return AsWritten(self.version, reduce(self.then, self.pieces(prompt), After.NOTHING))

    def then(self, after: After, word: str) -> After:
        """Return how a text ends once a word or a sign has been added."""
        if _patterns(self.version).letter.match(word.lstrip()):
            return After.WORD
        return After.JOINER if after == After.WORD and word in _JOINERS else After.SIGN

    def can_follow(self, after: After, word: str) -> bool:
        """Return whether a word would be told apart from the text before it, when read again.

        >>> [AsWritten(3).can_follow(After.WORD, word) for word in (" Haus", "Haus", ",")]
        [True, False, True]
        """
        return not _patterns(self.version).barred[after].match(word)

    def _implies_a_space(self, text: str) -> bool:
        return self.start != After.SIGN and bool(_patterns(self.version).letter.match(text))

    def _trimmed(self, text: str) -> str:
        return text.strip() if self.start == After.NOTHING else text.rstrip()


def form_for(sentences: Sequence[str]) -> AsWritten:
    """Return form 4 if the author spaces the words of a script that needs no spaces, or 3.

    >>> form_for(["私 は 学生 です。"]).version, form_for(["私は学生です。"]).version
    (4, 3)
    """
    text = "\n".join(sentence for sentence in sentences if not sentence.isascii())
    unspaced, signs = map(characters.written, [characters.UNSPACED, characters.punctuation()])
    letter = f"[{unspaced}](?<![{signs}])"
    gaps = [match[1] for match in re.finditer(f"{letter}([ \u3000](?={letter}))?", text)]
    spaces = len(gaps) - gaps.count(None)
    return AsWritten(4 if spaces and len(gaps) <= _LETTERS_TO_A_SPACE * spaces else 3)


class _SpacingPatterns(NamedTuple):
    letter: re.Pattern[str]
    piece: re.Pattern[str]
    barred: dict[After, re.Pattern[str]]  # the starts of the words that cannot come next


@cache
def _patterns(version: Version) -> _SpacingPatterns:
    """Compile a form's patterns. All but spaces and punctuation is a letter, even an emoji."""
    alone = characters.punctuation() + (characters.UNSPACED if version == 3 else [])
    marks, joiner = characters.written(characters.marks()), f"[{re.escape(_JOINERS)}]"
    letter = rf"(?:[0-9A-Za-z]|[^\s!-~{characters.written(alone)}]|(?![ -~])[{marks}])"
    barred = {
        After.NOTHING: rf"{letter}|(?! {letter})\s",
        After.WORD: f"{joiner}?{letter}",
        After.JOINER: letter,
        After.SIGN: "(?!)",
    }
    return _SpacingPatterns(
        re.compile(letter),
        re.compile(rf"\s*(?:{letter}(?:[0-9A-Za-z]+|{joiner}?{letter})*|\S[{marks}]*)"),
        {after: re.compile(start) for after, start in barred.items()},
    )
