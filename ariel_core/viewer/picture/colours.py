"""A fill for each region, and the key. `web/canvas/colours.ts` gives the screen the same ones."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

Region = dict[str, Any]  # as the Python engine sends it to the viewer

_NEARLY_ALL, _LARGE = 0.9, 0.01  # of the window
_HUES = (88, 235, 335, 150, 45, 290, 190, 10, 120)
_OKLAB_TO_CONES = [[1, 0.39634, 0.2158], [1, -0.10556, -0.06385], [1, -0.08948, -1.29149]]
_CONES_TO_RGB = [
    [4.07674, -3.30771, 0.23097],
    [-1.26844, 2.60976, -0.34132],
    [-0.0042, -0.70342, 1.70761],
]


class Standing(NamedTuple):
    level: int  # 0 for a region that fills nearly all of the window, 1 for a district, and so on
    hue: int | None


class Key(NamedTuple):
    label: str
    fill: str
    is_hatched: bool = False


class Colours(NamedTuple):
    fills: list[str]
    title: str
    keys: list[Key]


def area(region: Region) -> float:
    left, right, bottom, top = region["rect"]
    return float((right - left) * (top - bottom))


def tint(hue: int | None, strength: float) -> str:
    """A colour of some strength from 0 to 1. All hues of one strength look equally light.

    >>> tint(88, 1), tint(None, 0)
    ('#cca849', '#edf0f4')
    """
    return _mixed(hue, _rounded(20 * min(max(strength, 0), 1)))


@cache
def _mixed(hue: int | None, step: int) -> str:
    chroma, angle = 0.006 if hue is None else 0.024 + 0.0048 * step, math.radians(hue or 250)
    oklab = [0.955 - 0.0105 * step, chroma * math.cos(angle), chroma * math.sin(angle)]
    linear = np.dot(_CONES_TO_RGB, np.dot(_OKLAB_TO_CONES, oklab) ** 3).clip(0, 1)
    encoded = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return "#" + "".join(f"{_rounded(255 * channel):02x}" for channel in encoded)


def _rounded(x: float) -> int:
    """As a browser rounds: a half goes up."""
    return math.floor(x + 0.5)


def standings_of(regions: Sequence[Region]) -> list[Standing]:
    """A district is all that goes on with one word after those that nearly all in view share."""
    found: list[Standing] = []
    for region in regions:
        above = found[region["parent"]] if region["parent"] >= 0 else Standing(0, _HUES[0])
        level = 0 if above.level == 0 and area(region) >= _NEARLY_ALL else above.level + 1
        hue = above.hue
        if level <= 1 and region["token"] >= 0:
            is_large = "rank" in region and area(region) >= _LARGE
            hue = _HUES[region["rank"] % 9] if is_large else 225 + 20 * (region["token"] % 5)
        elif level == 1 and region["kind"] == "band":
            hue = None
        found.append(Standing(level, hue))
    return found


class _Scale:
    """Round values that span one field of the sentences in view. Slivers do not stretch it."""

    def __init__(self, sentences: Sequence[Region], field: str, finest: float) -> None:
        ranked = sorted(sentences, key=lambda region: region[field])
        sums = list(accumulate(map(area, ranked)))
        low, high = (
            ranked[int(np.searchsorted(sums, share * sums[-1]))][field] if ranked else 0
            for share in (0.02, 0.98)
        )
        sizes = (s for s in (0.5, 1, 2, 5, 10, 20, 50) if s >= finest and high - low <= 4 * s)
        self._step = next(sizes, 500)
        self._first, self._last = math.floor(low / self._step), math.ceil(high / self._step)
        self._is_empty = not ranked

    def share(self, value: float) -> float:
        return min(max((value / self._step - self._first) / max(self._last - self._first, 2), 0), 1)

    def keys(self, fill: Callable[[float], str]) -> list[Key]:
        ticks = [n * self._step for n in range(self._first, self._last + 1)]
        return [] if self._is_empty else [Key(f"{tick:g}", fill(tick)) for tick in ticks]


def colour(regions: Sequence[Region], standings: Sequence[Standing], by: str) -> Colours:
    """Whole sentences get the colouring's own colours. All that has more inside stays faint."""
    sentences = [region for region in regions if region["kind"] == "sentence"]
    colouring = {"probability": _by_probability, "length": _by_length}.get(by, _by_grammar)
    fill, title, keys = colouring(sentences, by)
    fills = []
    for region, (level, hue) in zip(regions, standings, strict=True):
        is_flat = region["kind"] == "parent" or "ending" in region
        depth = 0 if is_flat else min(0.07 * level - 0.05 * (region["kind"] == "band"), 0.35)
        faint = tint(hue if by == "probability" else None, depth)
        fills.append(fill(region, hue) if region["kind"] == "sentence" else faint)
    title = title if keys else ""
    if any(r["kind"] in ("band", "prefix") and "ending" not in r for r in regions):
        keys.append(Key("faint: more inside", tint(None, 0.05)))
    return Colours(fills, title, keys + unexplored_key(regions))


def unexplored_key(regions: Sequence[Region]) -> list[Key]:
    is_needed = any(region.get("ending") == "unexplored" for region in regions)
    return [Key("unexplored", tint(None, 0), is_hatched=True)] * is_needed


_Colouring = tuple[Callable[[Region, int | None], str], str, list[Key]]


def _by_probability(sentences: Sequence[Region], _: str) -> _Colouring:
    scale = _Scale(sentences, "bits", 0.5)

    def shade(bits: float, hue: int | None = None) -> str:
        return tint(hue, 1 - 0.55 * scale.share(bits))

    return lambda box, hue: shade(box["bits"], hue), "Bits (fewer is likelier)", scale.keys(shade)


def _by_length(sentences: Sequence[Region], _: str) -> _Colouring:
    scale = _Scale(sentences, "length", 1)

    def shade(length: float) -> str:
        return tint(_rounded(100 + 190 * scale.share(length)), 0.45 + 0.55 * scale.share(length))

    return lambda box, _: shade(box["length"]), "Length in tokens", scale.keys(shade)


def _by_grammar(_: Sequence[Region], by: str) -> _Colouring:
    wrong = Key("✗ ungrammatical", tint(45, 1))
    counts = [Key(str(n), tint(hue, 0.4 + 0.15 * n)) for n, hue in enumerate((100, 170, 245, 315))]
    right = Key("grammatical", counts[2].fill)

    def fill(box: Region, _: int | None) -> str:
        count = box["adjectives"]
        return (wrong if count is None else counts[count] if by == "adjectives" else right).fill

    return (
        (fill, "Adjectives", [*counts, wrong]) if by == "adjectives" else (fill, "", [right, wrong])
    )
