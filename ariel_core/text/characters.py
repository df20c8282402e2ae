"""The classes of characters that a normal form tells apart, as runs of code points."""

import unicodedata
from functools import cache
from itertools import groupby

Runs = list[tuple[int, int]]  # the first and the last of each

# Scripts that are written without spaces between words, with their own punctuation.
UNSPACED: Runs = [
    (0x0E00, 0x0FFF),  # Thai, Lao and Tibetan
    (0x1000, 0x109F),  # Myanmar
    (0x1780, 0x17FF),  # Khmer
    (0x1950, 0x19DF),  # Tai Le and New Tai Lue
    (0x1A20, 0x1AAF),  # Tai Tham
    (0x1B00, 0x1B7F),  # Balinese
    (0x2E80, 0x2FDF),  # Chinese radicals
    (0x3001, 0x312F),  # East Asian punctuation, kana and Bopomofo
    (0x31A0, 0x31FF),  # more Bopomofo and kana
    (0x3400, 0xA4CF),  # Chinese characters and Yi
    (0xA980, 0xA9FF),  # Javanese, and more Myanmar
    (0xAA60, 0xAADF),  # more Myanmar, and Tai Viet
    (0xF900, 0xFAFF),  # more Chinese characters
    (0xFF01, 0xFF0F),  # full-width punctuation, in this and the next three
    (0xFF1A, 0xFF20),
    (0xFF3B, 0xFF40),
    (0xFF5B, 0xFF9F),  # with half-width kana
    (0x20000, 0x3FFFF),  # rare Chinese characters
]
_INSIDE_WORDS = "·׳״"  # as in Catalan's col·legi, and in Hebrew's abbreviations
_VARIATION_SELECTORS = (0xE0100, 0xE01EF)


def marks() -> Runs:
    """Return accents, vowel signs and the like, which belong to the character before them."""
    return [*_by_class()["M"], _VARIATION_SELECTORS]


def punctuation() -> Runs:
    """Return the punctuation beyond ASCII."""
    return _by_class()["P"]


def unassigned() -> Runs:
    """Return the code points that Python's version of Unicode lacks.

    A newer browser would give some of those a lower case, or count them as digits.
    """
    return _by_class()["Cn"]


def written(runs: Runs) -> str:
    """Return the runs as the inside of a regular expression's character class."""
    return "".join(f"\\U{first:08x}-\\U{last:08x}" for first, last in runs)


@cache
def _by_class() -> dict[str, Runs]:
    """Return the runs of each Unicode category. Later planes have no case, digits or signs."""

    def class_of(code: int) -> str:
        category = unicodedata.category(chr(code))
        return "" if chr(code) in _INSIDE_WORDS else "Cn" if category == "Cn" else category[0]

    runs: dict[str, Runs] = {}
    for name, run in groupby(range(0x80, 0x20000), class_of):
        codes = list(run)
        runs.setdefault(name, []).append((codes[0], codes[-1]))
    return runs
