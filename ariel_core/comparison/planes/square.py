"""A decoded square with all that its picture shows, as `web/figures/planes/data.ts` reads it."""

from collections.abc import Callable
from typing import TypedDict
from zlib import crc32

import numpy as np

from ariel_core.comparison.planes.districts import Districts, words_of
from ariel_core.comparison.planes.grid import NO_SENTENCE, Grid, GridCells

SHADES = 6
_LABELS = 24
_NEIGHBOURS = 32  # they lie one over so many of the side apart
_WIDER = 1.5  # the room for a label is so many times as wide as it is high

Rect = tuple[float, float, float, float]  # left, right, bottom and top


class Square(TypedDict):
    side: int
    runs: list[int]  # a cell's value, then how often it repeats, and so on, from the lower left
    texts: list[str]
    hues: list[int | None]  # of each text, as are the next two
    shades: list[int]
    valid: list[bool] | None  # None if nothing judges them
    rooms: list[tuple[int, Rect]]  # a text, or NO_SENTENCE, and the room for its label
    key: list[tuple[str, int]]  # the districts
    filled: float  # the share of the square that holds sentences
    validShare: float | None  # of that part
    alike: float | None  # the share of their words that neighbours have in common


def square_of(grid: Grid, districts: Districts, judge: Callable[[str], object] | None) -> Square:
    """Describe a grid for drawing. A sentence has the same hue and shade in every square."""
    flat, filled = grid.cells.ravel(), float(grid.areas.sum())
    starts = np.flatnonzero(np.diff(flat, prepend=flat[0] + 1))
    valid = [bool(judge(text)) for text in grid.texts] if judge else None
    return {
        "side": grid.side,
        "runs": np.column_stack([flat[starts], np.diff(starts, append=flat.size)]).ravel().tolist(),
        "texts": grid.texts,
        "hues": list(map(districts.hue_of, grid.texts)),
        "shades": [crc32(text.encode(errors="replace")) % SHADES for text in grid.texts],
        "valid": valid,
        "rooms": _rooms(grid.cells),
        "key": districts.key,
        "filled": round(filled, 6),
        "validShare": round(float(grid.areas[valid].sum()) / filled, 6) if valid else None,
        "alike": _alike(grid),
    }


def _rooms(cells: GridCells) -> list[tuple[int, Rect]]:
    """Return the regions with the most room for a label, and that room, the largest first."""
    from scipy.ndimage import distance_transform_edt  # slow to import

    around, step = np.pad(cells, 1, constant_values=NO_SENTENCE - 1), 1 / (len(cells) - 1)
    neighbours = [around[:-2, 1:-1], around[2:, 1:-1], around[1:-1, :-2], around[1:-1, 2:]]
    depths = distance_transform_edt((cells == neighbours).all(axis=0), (1, 1 / _WIDER)).ravel()
    shuffled = np.random.default_rng(0).permutation(cells.size)  # spreads equally small regions
    deepest = shuffled[np.argsort(-depths[shuffled], kind="stable")]
    firsts = np.sort(np.unique(cells.flat[deepest], return_index=True)[1])
    rooms: list[tuple[int, Rect]] = []
    for point in deepest[firsts[:_LABELS]].tolist():
        y, x = (step * i for i in divmod(point, len(cells)))
        up = step * float(depths[point])
        rect = np.round([x - _WIDER * up, x + _WIDER * up, y - up, y + up], 4)
        rooms.append((cells.item(point), tuple(rect.tolist())))
    return rooms


def _alike(grid: Grid) -> float | None:
    """Return the mean Jaccard index of the words at neighbouring points, if any hold sentences."""
    step = max((grid.side - 1) // _NEIGHBOURS, 1)
    cells = grid.cells[::step, ::step]
    words = {i: set(map(str.strip, words_of(grid.texts[i]))) for i in np.unique(cells[cells >= 0])}
    shares = [
        len(words[a] & words[b]) / len(words[a] | words[b]) if words[a] != words[b] else 1
        for lines in (cells, cells.T)
        for a, b in zip(lines[:-1].flat, lines[1:].flat, strict=True)
        if a >= 0 and b >= 0
    ]
    return round(float(np.mean(shares)), 4) if shares else None
