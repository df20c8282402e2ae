"""Whole words in a text that is still being written, in any letter case and any script.

A word is a run of letters and digits, such as "cat" or "9.11". In a script without spaces it is one
character. Any other sign is a word of its own, so "she's" holds "she", and "catfish" no "cat".
"""

import re
import unicodedata
from functools import cache

from ariel_core.models.hub.subwords import Subwords
from ariel_core.models.units import form_of
from ariel_core.recordings.vocabulary import RecordedPieces, RecordedWords
from ariel_core.text import characters
from ariel_core.text.spelling import Spelled
from ariel_core.text.vocabulary import Vocabulary


def folded(text: str) -> str:
    """One spelling for all that differ in case or in the encoding of an accent.

    >>> folded("Straße") == folded("STRASSE"), folded("It’s")
    (True, "it's")
    """
    lowered = unicodedata.normalize("NFD", text.upper().lower())
    return lowered.replace("ς", "σ").replace("’", "'")


def split(text: str) -> tuple[list[str], str]:
    """The words of a folded text that are complete, and the rest, which more letters may change.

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


@cache
def _word() -> re.Pattern[str]:
    unspaced, marks = map(characters.written, [characters.UNSPACED, characters.marks()])
    letter = rf"(?:[^\W_{unspaced}]|[{marks}])"
    spaced = rf"{letter}(?:{letter}|(?<=[0-9])[.,](?=[0-9]))*"
    return re.compile(rf"(?P<letters>(?=\w)[{unspaced}][{marks}]*|{spaced})|\S")


def pieces_of(vocabulary: Vocabulary) -> list[bytes]:
    """What each token adds to a text. A whole word brings its own spacing, or else two spaces."""
    match vocabulary:
        case Subwords():
            return list(vocabulary.pieces)
        case RecordedPieces():
            space = b" " * (vocabulary.form.unit == "word")
            pieces = map(vocabulary.piece, range(len(vocabulary.labels)))
            return [piece and piece + space for piece in pieces]
        case RecordedWords():
            own, with_gaps = pieces_of(vocabulary.source), [b""] * len(vocabulary.labels)
            with_gaps[1::2] = [own[token] for token in vocabulary.table.ids]
            return with_gaps
    space = b"" if form_of(vocabulary).keeps_case else b" "
    words = [space + label.encode() + space for label in vocabulary.labels]
    if isinstance(vocabulary, Spelled):
        words[vocabulary.letters.start :] = [*(bytes([byte]) for byte in range(256)), space]
    return words
