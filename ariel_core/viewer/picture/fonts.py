"""The fonts of this machine in which a picture's text is measured and set."""

from functools import cache
from unicodedata import category

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.ft2font import FT2Font, LoadFlags

from ariel_core.text.spelling import without_bytes

_PREFERRED = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans")  # matplotlib brings the last
# One has a box for every letter, one has no outlines, and the last is not of the regular weight.
_UNFIT = ("Last Resort", "Color Emoji", "Condensed")


def families_for(text: str) -> list[str]:
    """Return the default font, and then those that have the text's other letters."""
    needed = {_families()[0], *map(family_with, set(text) - {"\n"})}
    return [family for family in _families() if family in needed]


@cache
def family_with(letter: str) -> str | None:
    """Return the first font that has this letter, or None if none has."""
    return next((name for name in _families() if _font(name).get_char_index(ord(letter))), None)


def width_of(text: str) -> float:
    """Return the width of a text in type of one pixel. A letter that no font has counts as 1."""
    return sum(map(_advance, text))


def wrapped(text: str, room: float) -> list[str]:
    """Break a text into lines that are at most `room` wide, at spaces where it has any.

    >>> wrapped("is the cat asleep?", 5), wrapped("我想喝茶", 3.5)
    (['is the cat', 'asleep?'], ['我想喝', '茶'])
    """
    lines = [""]
    for letter in text:
        lines[-1] += letter
        if letter != " " and len(lines[-1]) > 1 and width_of(lines[-1]) > room:
            head, space, rest = lines[-1].rpartition(" ")
            lines[-1:] = [head, rest] if space else [lines[-1][:-1], letter]
    return lines


def cut_short(text: str, room: float) -> str:
    """Return a text on one line that is at most `room` wide."""
    line = printable(text[:300])
    return line if width_of(line) <= room else f"{wrapped(line, room - 1)[0]}…"


def printable(text: str) -> str:
    """Return a text on one line, without the characters that no font or XML file can hold."""
    letters = (" " if category(c) == "Zs" else c for c in without_bytes(text.replace("\n", " ↵ ")))
    return "".join(filter(str.isprintable, letters))


@cache
def _advance(letter: str) -> float:
    if not (family := family_with(letter)):
        return 1.0
    font = _font(family)
    return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM


@cache
def _families() -> list[str]:
    """Return the installed fonts: the preferred ones, then those without serifs, then the rest."""
    regular = {font.name for font in fontManager.ttflist if font.weight == 400}
    names = {name for name in regular if not any(part in name for part in _UNFIT)}
    others = sorted(names.difference(_PREFERRED), key=lambda name: ("Sans" not in name, name))
    return [*(name for name in _PREFERRED if name in names), *others]


def _font(family: str) -> FT2Font:
    return get_font(findfont(FontProperties(family=[family])))
