"""A fill for each region, and the key. `web/canvas/colours.ts` gives the screen the same ones."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ariel_core.engine.regions import Region

_NEARLY_ALL, _LARGE = 0.9, 0.01  # of the window
HUES = (88, 235, 335, 150, 45, 290, 190, 10, 120)
_WINDOW: Region = {"level": 0, "hue": HUES[0]}  # it stands for the parent of the first regions
_SCALES = {  # the field that each shows, its title, and its finest step
    "probability": ("bits", "Bits (fewer is likelier)", 0.5),
    "length": ("length", "Length in tokens", 1),
}
_OKLAB_TO_CONES = [[1, 0.39634, 0.2158], [1, -0.10556, -0.06385], [1, -0.08948, -1.29149]]
_CONES_TO_RGB = [
    [4.07674, -3.30771, 0.23097],
    [-1.26844, 2.60976, -0.34132],
    [-0.0042, -0.70342, 1.70761],
]


class Key(NamedTuple):
    """One entry of a picture's key. With no fill, it is the heading of those after it."""

    label: str
    fill: str | None = None
    is_hatched: bool = False


class Colours(NamedTuple):
    fills: list[str]
    keys: list[Key]


_Colouring = tuple[Callable[[Region], str], list[Key]]  # a sentence's fill, and the key


def area(region: Region) -> float:
    left, right, bottom, top = region["rect"]
    return float((right - left) * (top - bottom))


@cache
def _tints(hue: int | None) -> list[str]:
    """Return the 21 strengths of a hue, which are evenly spaced in the colour space Oklab."""
    steps, angle = np.arange(21), math.radians(hue or 250)
    chroma = np.full(21, 0.006) if hue is None else 0.024 + 0.0048 * steps
    oklab = np.array([0.955 - 0.0105 * steps, chroma * math.cos(angle), chroma * math.sin(angle)])
    linear = (_CONES_TO_RGB @ (_OKLAB_TO_CONES @ oklab) ** 3).clip(0, 1)
    srgb = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return ["#" + bytes(map(_rounded, 255 * channels)).hex() for channels in srgb.T]


def tint(hue: int | None, strength: float) -> str:
    """Return a hue, or grey for None, at a strength from 0 to 1. All hues look equally light.

    >>> tint(88, 1), tint(None, 0)
    ('#cca849', '#edf0f4')
    """
    return _tints(hue)[_rounded(20 * min(max(strength, 0), 1))]


def _rounded(x: float) -> int:
    """Round as a browser does: a half goes up."""
    return math.floor(x + 0.5)


def add_districts(regions: Sequence[Region]) -> None:
    """Give each region a `level` and the `hue` of its district.

    A region that fills nearly all of the window has level 0. Its children are the districts, with
    level 1; theirs have level 2, and so on.
    """
    for region in regions:
        parent = regions[region["parent"]] if region["parent"] >= 0 else _WINDOW
        level = 0 if parent["level"] == 0 and area(region) >= _NEARLY_ALL else parent["level"] + 1
        hue = parent["hue"]
        if level <= 1 and region["token"] >= 0:
            is_large = "rank" in region and area(region) >= _LARGE
            hue = HUES[region["rank"] % 9] if is_large else 225 + 20 * (region["token"] % 5)
        elif level == 1 and region["kind"] == "band":
            hue = None
        region.update(level=level, hue=hue)


def by_property(regions: Sequence[Region], name: str) -> Colours:
    """Colour the sentences by probability, length, adjectives or grammar. The rest stays faint."""
    sentences = [region for region in regions if region["kind"] == "sentence"]
    fill, keys = (_on_a_scale if name in _SCALES else _by_grammar)(sentences, name)

    def faint(region: Region) -> str:
        strength = 0.07 * region["level"] - (0.05 if region["kind"] == "band" else 0)
        is_flat = region["kind"] == "parent" or "ending" in region
        hue = region["hue"] if name == "probability" else None
        return tint(hue, 0 if is_flat else min(strength, 0.35))

    if any(r["kind"] in ("band", "prefix") and "ending" not in r for r in regions):
        keys.append(Key("faint: more inside", tint(None, 0.05)))
    return Colours([fill(r) if r["kind"] == "sentence" else faint(r) for r in regions], keys)


def _by_grammar(_: Sequence[Region], name: str) -> _Colouring:
    fills = [tint(hue, 0.4 + 0.15 * n) for n, hue in enumerate((100, 170, 245, 315))]
    keys, wrong = [Key("Adjectives"), *map(Key, "0123", fills)], tint(45, 1)
    if name == "grammar":
        fills, keys = [fills[2]] * 4, [Key("grammatical", fills[2])]
    keys.append(Key("✗ ungrammatical", wrong))
    return lambda it: wrong if it["adjectives"] is None else fills[it["adjectives"]], keys


def _on_a_scale(sentences: Sequence[Region], name: str) -> _Colouring:
    """Shade by a field's place between two round values, which span 96% of the sentences' area."""
    field, title, finest = _SCALES[name]
    values, areas = [sentence[field] for sentence in sentences], list(map(area, sentences))
    if not any(areas):
        return lambda sentence: tint(sentence["hue"], 1), []
    low, high = np.quantile(values, (0.02, 0.98), weights=areas, method="inverted_cdf")
    step = next((s for s in (0.5, 1, 2, 5, 10, 20, 50) if s >= finest and high - low <= 4 * s), 500)
    first, last = math.floor(low / step), math.ceil(high / step)

    def fill(value: float, hue: int | None) -> str:
        share = min(max((value / step - first) / max(last - first, 2), 0), 1)
        if name == "length":
            return tint(_rounded(100 + 190 * share), 0.45 + 0.55 * share)
        return tint(hue, 1 - 0.55 * share)

    key_hue = max(sentences, key=area)["hue"]
    keys = [Key(f"{n * step:g}", fill(n * step, key_hue)) for n in range(first, last + 1)]
    return lambda sentence: fill(sentence[field], sentence["hue"]), [Key(title), *keys]
