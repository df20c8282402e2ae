"""A fill for each region, and the legend that explains them."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.slices import Region
from ariel_core.language.toy.grammar import adjective_count
from ariel_core.models.text_model import TextModel

# Light enough for dark type all along, and ordered by lightness for colour-blind eyes.
RAMP = ("#fff6cf", "#e4f2bb", "#bfe5bd", "#98d6c8", "#7fc3da", "#86b0e4", "#a3a3e0")
ADJECTIVES = ("#fdf0b5", "#a9dcc6", "#8cbdea", "#c79fd6")
GRAMMATICAL, UNGRAMMATICAL, UNKNOWN = "#a8d3f0", "#f5a071", "#e6e3dc"


class Colouring(NamedTuple):
    title: str
    fills: list[str]
    legend: list[tuple[str, str]]  # a label and its colour


def colour(language: TextModel, regions: Sequence[Region], by: str) -> Colouring:
    if by == "probability":
        return _ramp("Bits (fewer is likelier)", regions, [r.bits for r in regions])
    if by == "length":
        lengths = [len(r.tokens) + (r.kind == "band") for r in regions]
        return _ramp("Length in tokens", regions, lengths)
    palette = ADJECTIVES if by == "adjectives" else (GRAMMATICAL,) * len(ADJECTIVES)
    fills = []
    for region in regions:
        if region.kind == "sentence":
            n = adjective_count(language.vocabulary.decode(region.tokens).split())
            fills.append(UNGRAMMATICAL if n is None else palette[n])
        else:
            fills.append(UNKNOWN)
    wrong = ("✗ ungrammatical", UNGRAMMATICAL)
    if by == "adjectives":
        return Colouring("Adjectives", fills, [*zip("0123", ADJECTIVES, strict=True), wrong])
    return Colouring("", fills, [("grammatical", GRAMMATICAL), wrong])


def _ramp(title: str, regions: Sequence[Region], values: Sequence[float]) -> Colouring:
    """A scale over the values that fill the view. Slivers do not stretch it."""
    areas = [0 if region.kind == "parent" else region.area for region in regions]
    low, high = np.quantile(values, [0.02, 0.98], weights=areas, method="inverted_cdf")
    step = next((s for s in (0.25, 0.5, 1, 2, 5, 10, 20, 50) if high - low <= 5 * s), 500)
    if all(isinstance(value, int) for value in values):
        step = max(step, 1)
    ticks = [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]
    span = max(ticks[-1] - ticks[0], 2 * step)
    labels = [f"{tick:g}" for tick in ticks]
    seen = [value for value, area in zip(values, areas, strict=True) if area]
    labels[0] = "≤" * (min(seen) < ticks[0]) + labels[0]
    labels[-1] += "+" * (max(seen) > ticks[-1])
    fills, keys = (_shades((np.array(row) - ticks[0]) / span) for row in (values, ticks))
    return Colouring(title, fills, list(zip(labels, keys, strict=True)))


def _shades(shares: NDArray[np.float64]) -> list[str]:
    stops = np.array([list(bytes.fromhex(colour[1:])) for colour in RAMP])
    channels = [np.interp(shares, np.linspace(0, 1, len(RAMP)), channel) for channel in stops.T]
    return [f"#{rgb.tobytes().hex()}" for rgb in np.stack(channels, axis=1).astype(np.uint8)]
