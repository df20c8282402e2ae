"""The adaptive grid of a plane against a plain one, and a first picture against the finished."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

import ariel_core
from ariel_core.comparison import shipped
from ariel_core.comparison.planes.grid import SIDES, Grid, places_of
from ariel_core.comparison.planes.slices import Slice, through
from ariel_core.grammars.toy.sets import toy_sets
from ariel_core.spaces.protocol import Matrix
from benchmarks.speed.timing import processor_seconds

SIDE = 257


def _against_a_plain_grid(part: Slice) -> tuple[float, float]:
    """Return the shares of the points that are decoded, and that are wrong."""
    asked = []

    def decode(places: Matrix) -> Sequence[str | None]:
        asked.append(len(places))
        return part.decode(places)

    grid = Grid.of(decode, SIDE)
    rows, columns = np.indices((SIDE, SIDE)).reshape(2, -1)
    plain = part.decode(places_of(rows, columns, SIDE))
    wrong = sum(grid.texts[i] != text for i, text in zip(grid.cells.flat, plain, strict=True))
    return sum(asked) / SIDE**2, wrong / SIDE**2


def rows() -> Iterator[list[str]]:
    models = shipped.models_of("toy", 16)
    spaces = {name: ariel_core.load(model) for name, model in models.items()}
    planes = {
        "the stored plane": shipped.PLANES["toy-16"],
        "three test sentences": toy_sets().biased_test[:3],
    }
    for title, sentences in planes.items():
        for name in ("AE", "VAE"):
            decoded, wrong = _against_a_plain_grid(through(name, spaces[name], sentences))
            measured = f"{decoded:.1%} of the decodes, {wrong:.3%} wrong"
            yield [f"{name}, {title}", f"all {SIDE} × {SIDE} points", measured]
        work = partial(ariel_core.plane, spaces, sentences, progress=False)
        first = processor_seconds(partial(work, resolution=SIDES[0]))
        last = processor_seconds(partial(work, resolution=shipped.PLANE_SIDE), runs=1)
        ratio = f"{first / last:.3f}×"
        yield [f"four first pictures, {title}", "the page's finished ones", ratio]
