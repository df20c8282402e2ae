"""The fonts of this machine in which a picture's text is measured and set."""

from functools import cache

from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.ft2font import FT2Font, LoadFlags

_PREFERRED = ("Arial", "Liberation Sans", "Helvetica", "DejaVu Sans")  # matplotlib brings the last
_UNFIT = ("Last Resort", "Color Emoji")  # one has a box for every letter, and one has no outlines


def families_for(text: str) -> list[str]:
    """Return the usual font, and then those that have the letters which it lacks."""
    needed = {_families()[0], *map(family_with, set(text))}
    return [family for family in _families() if family in needed]


@cache
def family_with(letter: str) -> str | None:
    """Return the first font that has this letter, or None if none has."""
    return next((name for name in _families() if _font(name).get_char_index(ord(letter))), None)


def width_of(text: str) -> float:
    """Return the width of a text in type of one pixel. A letter that no font has counts as 1."""
    return sum(map(_advance, text))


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
