"""Interpolation diversity: how many different good sentences lie on a random line."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ariel_core.analysis import geometry
from ariel_core.analysis.intervals import of_mean
from ariel_core.errors import listed, located
from ariel_core.progress import Progress, silent
from ariel_core.spaces.protocol import Codec

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

Valid = Callable[[str], object]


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


@dataclass(frozen=True, eq=False, repr=False)
class Diversity:
    """`table`, `figure` and `measure` are public. The rest serves the app."""

    rows: Sequence[Row]
    lines: int
    points: int
    measure: str  # what was counted, such as "distinct sentences"

    def table(self) -> "pd.DataFrame":
        """The mean share for each name and d, with the ends of its 95% interval."""
        import pandas as pd

        table = pd.DataFrame([row[:5] for row in self.rows], columns=Row._fields[:5])
        table.attrs["measure"] = self.measure
        return table

    def figure(self) -> "go.Figure":
        """A curve over d for each AriEL space, and a marker for any other."""
        from ariel_core.comparison.diversity_figure import curves

        return curves(self)

    @property
    def caption(self) -> str:
        return (
            f"The share of {self.measure} among {self.points:,} points on a random line: "
            f"means of {self.lines:,} lines, with 95% intervals."
        )

    def rows_near(self, d: int) -> dict[str, Row]:
        """For each name, its row whose d is nearest."""
        by_name: dict[str, dict[int, Row]] = {}
        for row in self.rows:
            by_name.setdefault(row.name, {})[row.d] = row
        return {name: rows[nearest(rows, d)] for name, rows in by_name.items()}

    def finding(self, d: int) -> str:
        rows = sorted(self.rows_near(d).values(), key=lambda row: -row.value)
        counts = listed(
            f"{row.value * self.points:.0f}{f' {self.measure}' * (row is rows[0])} in {row.name}"
            + f" (d = {row.d})" * (row.d != d)
            for row in rows
        )
        return f"At d = {d}, a line of {self.points:,} points holds on average {counts}."

    def __repr__(self) -> str:
        return f"{self.caption}\n{self.table().round(3).to_string(index=False)}"


def nearest(dims: Iterable[int], d: int) -> int:
    """By ratio, as on the curve's axis."""
    return min(dims, key=lambda dim: max(dim / d, d / dim))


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
