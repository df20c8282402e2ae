"""Walks along random lines of a space, and counts the different good sentences on them."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from ariel_core.errors import located
from ariel_core.evaluation import geometry
from ariel_core.evaluation.intervals import of_mean
from ariel_core.progress import Progress, silent
from ariel_core.spaces.protocol import Codec

Valid = Callable[[str], object]
_LEAST_CURVE = 3  # values of d


class Stretch(NamedTuple):
    """Neighbouring points of a line that decode to one sentence."""

    sentence: str
    points: int
    is_valid: bool


class Row(NamedTuple):
    name: str
    d: int
    value: float
    low: float
    high: float
    fingerprint: str
    first_line: Sequence[Stretch]


def by_name(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """The rows of each name, in order of d."""
    ordered = sorted(rows, key=lambda row: row.d)
    return {each.name: [row for row in ordered if row.name == each.name] for each in rows}


def is_curve(rows: Sequence[Row]) -> bool:
    """Whether to join the rows of one name. Two separate models tell nothing of a d in between."""
    return len(rows) >= _LEAST_CURVE or len({row.fingerprint for row in rows}) < len(rows)


def random_line(space: Codec, number: int, points: int, valid: Valid | None) -> list[Stretch]:
    """The sentences at evenly spaced points of line `number`, whose ends are random points.

    AriEL's line of one number is the same on its first axes whatever d, so a curve over d has
    no noise from drawing new lines.
    """
    first, last = (
        space.random_points(1, np.random.default_rng([number, end]))[0] for end in (0, 1)
    )
    runs = groupby(space.decode(geometry.evenly(first, last, points)))
    return [Stretch(text, len(list(run)), not valid or bool(valid(text))) for text, run in runs]


def share(line: Sequence[Stretch]) -> float:
    """Distinct valid sentences over points.

    >>> share([Stretch("is it red ?", 2, True), Stretch("is it ?", 2, False)])
    0.25
    """
    distinct = {stretch.sentence for stretch in line if stretch.is_valid}
    return len(distinct) / sum(stretch.points for stretch in line)


def measure_rows(
    spaces: Mapping[str, Codec],
    dims: Sequence[int],
    lines: int,
    points: int,
    valid: Valid | None,
    progress: Progress = silent,
) -> list[Row]:
    """AriEL is measured at each of `dims`, and any other space at the d that it has."""
    work = [
        (name, sized)
        for name, space in spaces.items()
        for sized in list(filter(None, map(space.resized, dims))) or [space]
    ]
    rows = []
    for i, (name, space) in enumerate(work):
        shares, first = list[float](), list[Stretch]()
        for number in range(1, lines + 1):
            progress((i + (number - 1) / lines) / len(work), f"{name}, d = {space.width}")
            with located(name):
                line = random_line(space, number, points, valid)
            shares.append(share(line))
            first = first or line
        rows.append(Row(name, space.width, *of_mean(shares, most=1), space.fingerprint, first))
    progress(1.0, "done")
    return rows
