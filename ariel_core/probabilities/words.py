"""Whole words in a text that is still being written, in any letter case and any script.

A word is a run of letters and digits, such as "cat" or "9.11". In a script without spaces it is one
character. Any other sign is a word of its own, so "she's" holds "she", and "catfish" no "cat".
"""

import re
import unicodedata
from functools import cache

from ariel_core.text import characters

HALF_A_CHARACTER = re.compile(r"(\\x[0-9a-f]{2}|\ufffd)+\Z")  # as a prefix's text may end


def folded(text: str) -> str:
    """Return one spelling for all texts that differ only in case or in the encoding of an accent.

    >>> folded("Straße") == folded("STRASSE"), folded("It’s")
    (True, "it's")
    """
    lowered = unicodedata.normalize("NFD", text.upper().lower())
    return lowered.replace("ς", "σ").replace("’", "'")


def split(text: str) -> tuple[list[str], str]:
    """Return the complete words of a folded text, and the rest, which more letters may change.

    >>> split("it's a cat"), split("cat!"), split("is 9."), split("喝茶")
    ((['it', "'", 's', 'a'], 'cat'), (['cat', '!'], ''), (['is'], '9.'), (['喝'], '茶'))
    """
    words: list[str] = []
    for match in _word().finditer(text):
        rest = text[match.end() :]
        may_be_a_number = rest in (".", ",") and match[0][-1] in "0123456789"
        if match["letters"] and (not rest or may_be_a_number):
            return words, text[match.start() :]
        words.append(match[0])
    return words, ""


def is_a_sign(word: str) -> bool:
    return not word[0].isalnum()


def trimmed(text: str) -> str:
    """Return a text from its first word to its last, without the signs and spaces around them.

    >>> trimmed(' "Yes, sir." ')
    'Yes, sir'
    """
    words = [match for match in _word().finditer(text) if not is_a_sign(match[0])]
    return text[words[0].start() : words[-1].end()] if words else ""


def normal_answer(text: str) -> str:
    """Return one string for all texts that differ only in case, spacing or the signs at their ends.

    >>> normal_answer("Yes,sir!"), normal_answer(' "yes,  Sir"')
    ('yes , sir', 'yes , sir')
    """
    return " ".join(split(folded(trimmed(text)) + " ")[0])


@cache
def _word() -> re.Pattern[str]:
    unspaced, marks = map(characters.written, [characters.UNSPACED, characters.marks()])
    letter = rf"(?:[^\W_{unspaced}]|[{marks}])"
    spaced = rf"{letter}(?:{letter}|(?<=[0-9])[.,](?=[0-9]))*"
    return re.compile(rf"(?P<letters>(?=\w)[{unspaced}][{marks}]*|{spaced})|\S")
