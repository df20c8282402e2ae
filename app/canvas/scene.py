"""A slice as the canvas wants it: a table of labelled rectangles, a legend and axis captions."""

import hashlib
import json
import math
from bisect import bisect_right
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ariel_core.coding.points import decimal_text, shorten
from ariel_core.coding.slices import Detail, Region, common_prefix, walk_slice
from ariel_core.coding.window import Plane, Range, Window
from ariel_core.language.vocabulary import EMPTY_LABEL, Vocabulary, Words
from ariel_core.models.text_model import TextModel
from canvas import colours
from widgets import text

_COLUMNS = "x0 x1 y0 y1 kind parent words more upright odds fill wrong"
_PLACES = 7  # decimals of a share of the window
_CELLS = 3_000_000  # prefixes × vocabulary in one model step
_SLOW_THINNEST, _SLOW_BREADTH = (0.022, 0.03), 24
_SLOW_STEPS, _SLOW_ROUNDS = 32, 18


@dataclass(frozen=True)
class Scene:
    plane: Plane
    window: Window
    regions: str  # a table in JSON, ready to send
    data: dict[str, Any]


@lru_cache(maxsize=128)
def scene(language: TextModel, plane: Plane, window: Window, colour: str, rounds: int) -> Scene:
    """A slow model's budget of steps grows with `rounds`; `unfinished` asks for another."""
    vocabulary = language.vocabulary
    breadth = min(Detail.breadth, _CELLS // len(vocabulary.labels))
    detail = Detail(breadth=breadth, breaks=tuple(vocabulary.classes))
    if language.is_slow:
        detail = Detail(_SLOW_THINNEST, _SLOW_BREADTH, steps=(rounds + 1) * _SLOW_STEPS)
    regions = walk_slice(language.model, plane, window, detail)
    has_more = language.is_slow and any(region.kind == "prefix" for region in regions)
    colouring = colours.colour(language, regions, colour)
    shared = common_prefix(regions)
    dim = len(plane.anchor)
    unit = "word" if isinstance(vocabulary, Words) else "token"
    rows = [
        (
            *(round(end, _PLACES) for extent in region.extents for end in extent),
            region.kind,
            region.parent,
            _words(vocabulary, region, len(shared), plane),
            _more(vocabulary, region),
            len(region.tokens) % dim == plane.axes[0],
            f"probability {text.power_of_ten(region.bits)} · {region.bits:.1f} bits",
            fill,
            fill == colours.UNGRAMMATICAL,
        )
        for region, fill in zip(regions, colouring.fills, strict=True)
    ]
    table = json.dumps([_COLUMNS.split(), *rows], ensure_ascii=False, separators=(",", ":"))
    data: dict[str, Any] = {
        "unfinished": has_more and rounds < _SLOW_ROUNDS,
        "legend": {"title": colouring.title, "keys": colouring.legend},
        "prefix": [vocabulary.labels[token] for token in shared],
        "axes": [
            _axis(axis, dim, reach, unit) for axis, reach in zip(plane.axes, window, strict=False)
        ],
    }
    data["scene"] = hashlib.sha256(f"{table}{data}".encode()).hexdigest()[:16]
    return Scene(plane, window, table, data)


def _words(vocabulary: Vocabulary, region: Region, shared: int, plane: Plane) -> str:
    """Tab-separated words, each after a letter: shared, bold (on a shown axis) or plain."""
    if not region.tokens and region.kind == "sentence":
        return f"p{EMPTY_LABEL}"
    words = []
    for word, places in vocabulary.spans(region.tokens):
        on_show = any(i >= shared and i % len(plane.anchor) in plane.axes for i in places)
        words.append(("b" if on_show else "s" if places.stop <= shared else "p") + word)
    return "\t".join(words)


def _more(vocabulary: Vocabulary, region: Region) -> str:
    """What a band holds. Words of one class have their first and last after a tab, as guides."""
    if region.kind != "band":
        return ""
    first, last, size = region.run
    starts = list(vocabulary.classes)
    group = bisect_right(starts, first)
    if group == 0 or group != bisect_right(starts, last):
        return f"{size:,} more {'words' if starts else 'tokens'}"
    name = vocabulary.classes[starts[group - 1]]
    return f"{size:,} {name}\t{vocabulary.labels[first]} – {vocabulary.labels[last]}"


def _axis(axis: int, dim: int, reach: Range, unit: str) -> dict[str, str]:
    words = f"{unit} {axis + 1}" if dim >= 12 else f"{unit}s {axis + 1}, {axis + 1 + dim}, …"
    bits = math.log2(reach.width.denominator) - math.log2(reach.width.numerator)
    zoom = f" · showing {text.power_of_ten(bits)} of it" if bits else ""
    low, high = (_brief(end, reach.width) for end in reach)
    return {"title": f"axis {axis} decides {words}{zoom}", "low": low, "high": high}


def _brief(x: Fraction, width: Fraction) -> str:
    digits = decimal_text(shorten(x, width / 200))
    return digits if len(digits) <= 12 else f"{digits[:5]}…{digits[-5:]}"
