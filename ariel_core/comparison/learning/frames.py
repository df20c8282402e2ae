"""A frame: the whole of a space with two axes at one moment, and what is measured of it."""

from collections.abc import Sequence
from statistics import fmean
from typing import TypedDict

import numpy as np

from ariel_core.comparison.planes.districts import Districts
from ariel_core.comparison.planes.grid import Grid
from ariel_core.comparison.planes.slices import whole
from ariel_core.comparison.planes.square import Rect, Square, square_of
from ariel_core.evaluation.geometry import round_trip
from ariel_core.spaces.loading import as_space, open_files
from ariel_core.spaces.protocol import LatentSpace
from ariel_core.text.as_written import form_for
from ariel_core.training.own_text import plan

_ARIEL_SIDE = 257  # a coarser grid would round the corners of its boxes
_TILED = 0.99  # of a square: with less of it given to the sentences, it has holes
_COLLAPSED = 0.05  # nats of KL a sentence: with fewer, a code says next to nothing


class Frame(TypedDict):
    square: Square  # a text in it is valid if it is one of the sentences
    back: int  # how many of the different sentences are decoded from their own codes
    verdict: str


class TrainingSet:
    """Some sentences, with AriEL's frame of their counts. That fixes the colours of all frames."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.distinct = sorted(set(lines))
        self.counts = plan(lines, "counts", form=form_for(lines)).run(None)
        ariel = as_space(open_files(self.counts), 2)
        grid = Grid.of(whole("AriEL", ariel).decode, _ARIEL_SIDE)
        self._districts = Districts([grid])
        self.ariel_frame = self._measured(ariel, grid)
        self.ariel_frame["square"]["rooms"] = _boxes(grid)

    def frame_of(self, space: LatentSpace, side: int) -> Frame:
        """Decode a space on a grid with `side` points along each side."""
        return self._measured(space, Grid.of(whole("The space", space).decode, side))

    def _measured(self, space: LatentSpace, grid: Grid) -> Frame:
        square = square_of(grid, self._districts, lambda text: text in self.distinct)
        copies = round_trip(space, self.distinct)[1]
        back = {text for text, copy in zip(self.distinct, copies, strict=True) if text == copy}
        likelihood = space.likelihood(self.distinct)
        kl = fmean(likelihood.divergences) if likelihood and likelihood.divergences else None
        lost, unseen = len(self.distinct) - len(back), len(back.difference(grid.texts))
        verdict = verdict_on(square["validShare"] or 0, lost, unseen, kl)
        return {"square": square, "back": len(back), "verdict": verdict}


def _boxes(grid: Grid) -> list[tuple[int, Rect]]:
    """Return the box of each text, as the room for its label.

    They are shuffled, so that the first few, which get labels, lie all over the square.
    """
    boxes = []
    for text in np.random.default_rng(0).permutation(len(grid.texts)).tolist():
        ys, xs = (np.argwhere(grid.cells == text).T / (grid.side - 1)).tolist()
        boxes.append((text, (min(xs), max(xs), min(ys), max(ys))))
    return boxes


def verdict_on(area: float, lost: int, unseen: int, kl: float | None) -> str:
    """Say what a frame shows, from what was measured of it and from nothing else.

    `area` is the share of the square that the sentences have. `lost` of them do not come back, and
    `unseen` others do, but have no point of the grid. Only a VAE has a `kl`.

    >>> verdict_on(0.9, 0, 0, None), verdict_on(1, 0, 0, 3.5), verdict_on(1, 35, 0, 0.001)
    ('Holes', 'A full tiling', 'Posterior collapse')
    """
    if kl is not None and kl < _COLLAPSED:
        return "Posterior collapse"
    if area < _TILED:
        return "Holes, and lost sentences" if lost else "Holes"
    if lost:
        return "Filled, but sentences are lost"
    if unseen:
        return "Filled, but unevenly"
    return "A full tiling" if area == 1 else "A nearly full tiling"
