"""Interpolation diversity: how many different valid sentences lie on a random line."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ariel_core.comparison.style import PAPER, add_series, looks_of
from ariel_core.errors import listed, located
from ariel_core.evaluation import geometry
from ariel_core.evaluation.intervals import estimate_mean
from ariel_core.evaluation.metrics import Validator
from ariel_core.progress import Progress, silent
from ariel_core.spaces.protocol import Codec

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

COLUMNS = ("name", "d", "value", "low", "high")
_MOST_TICKS = 10


class LineSegment(NamedTuple):
    """Neighbouring points of a line that decode to one sentence."""

    sentence: str
    points: int
    is_valid: bool


class DiversityRow(NamedTuple):
    name: str
    d: int
    value: float
    low: float
    high: float
    fingerprint: str
    first_line: Sequence[LineSegment]


@dataclass(frozen=True, eq=False, repr=False)
class Diversity:
    """What `diversity` returns. `table`, `figure` and `measure` are public."""

    rows: Sequence[DiversityRow]
    lines: int
    points: int
    measure: str  # what was counted, such as "distinct sentences"

    def table(self) -> "pd.DataFrame":
        """Return the mean share for each name and d, with the ends of its 95% interval."""
        import pandas as pd

        table = pd.DataFrame([row[: len(COLUMNS)] for row in self.rows], columns=COLUMNS)
        table.attrs["measure"] = self.measure
        return table

    def figure(self) -> "go.Figure":
        """Draw a curve over d for each AriEL space, and a marker for any other."""
        import plotly.graph_objects as go

        figure, named = go.Figure(), self.rows_by_name()
        for name, look in looks_of(named).items():
            rows = named[name]
            style = {} if is_curve(rows) else {"mode": "markers", "marker_size": 13}
            estimates = [(row.value, row.low, row.high) for row in rows]
            add_series(figure, name, look, [row.d for row in rows], estimates, **style)
        figure.update_traces(hovertemplate="d = %{x}: %{y:.2f}", cliponaxis=False)
        ticks = sorted({row.d for row in self.rows})
        if len(ticks) > _MOST_TICKS:
            ticks = [d for d in ticks if d.bit_count() == 1] or ticks
        return figure.update_layout(
            **PAPER,
            title={
                "text": "<br>".join(textwrap.wrap(self.caption, 80)),
                "font_size": 14,
                "x": 0.02,
            },
            height=460,
            margin={"l": 60, "r": 20, "t": 60, "b": 50},
            xaxis={"title": "d, the number of axes", "type": "log", "tickvals": ticks},
            yaxis={"title": f"{self.measure} per point", "range": [-0.05, 1.05], "showgrid": True},
            # Below the plot, the names cannot cover one another or be cut off.
            legend={"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom"},
            showlegend=True,
        )

    @property
    def caption(self) -> str:
        return (
            f"The share of {self.measure} among {self.points:,} points on a random line: "
            f"means of {self.lines:,} lines, with 95% intervals."
        )

    def rows_by_name(self) -> dict[str, list[DiversityRow]]:
        """Return the rows of each name, in order of d."""
        ordered = sorted(self.rows, key=lambda row: row.d)
        return {each.name: [row for row in ordered if row.name == each.name] for each in self.rows}

    def rows_near(self, d: int) -> dict[str, DiversityRow]:
        """Return, for each name, its row whose d is nearest."""
        by_d = {name: {row.d: row for row in rows} for name, rows in self.rows_by_name().items()}
        return {name: rows[nearest(rows, d)] for name, rows in by_d.items()}

    def finding(self, d: int) -> str:
        """Say in one sentence how many sentences a line holds in each space."""
        counts: list[str] = []
        for row in sorted(self.rows_near(d).values(), key=lambda row: -row.value):
            what = "" if counts else f" {self.measure}"
            other_d = "" if row.d == d else f" (d = {row.d})"
            counts.append(f"{row.value * self.points:.0f}{what} in {row.name}{other_d}")
        return f"At d = {d}, a line of {self.points:,} points holds on average {listed(counts)}."

    def __repr__(self) -> str:
        return f"{self.caption}\n{self.table().round(3).to_string(index=False)}"


def nearest(dims: Iterable[int], d: int) -> int:
    """Return the dimension that is nearest to d on a logarithmic scale."""
    return min(dims, key=lambda dim: max(dim / d, d / dim))


def is_curve(rows: Sequence[DiversityRow]) -> bool:
    """Return whether to join one name's rows. Two separate models tell nothing of a d between."""
    return len(rows) >= 3 or len({row.fingerprint for row in rows}) < len(rows)


def random_line(
    space: Codec, number: int, points: int, valid: Validator | None
) -> list[LineSegment]:
    """Decode evenly spaced points between two random points, whose seed is the line's `number`.

    AriEL's line of one number is the same on its first axes whatever d, so a curve over d has
    no noise from drawing new lines.
    """
    first, last = (space.random_points(1, np.random.default_rng([number, i]))[0] for i in (0, 1))
    runs = groupby(space.decode(geometry.evenly_spaced(first, last, points)))
    return [LineSegment(text, len(list(run)), not valid or bool(valid(text))) for text, run in runs]


def diversity_of(line: Sequence[LineSegment]) -> float:
    """Return the line's distinct valid sentences, as a share of its points.

    >>> diversity_of([LineSegment("is it red ?", 2, True), LineSegment("is it ?", 2, False)])
    0.25
    """
    distinct = {segment.sentence for segment in line if segment.is_valid}
    return len(distinct) / sum(segment.points for segment in line)


def diversity_rows(
    spaces: Mapping[str, Codec],
    dims: Sequence[int],
    lines: int,
    points: int,
    valid: Validator | None,
    progress: Progress = silent,
) -> list[DiversityRow]:
    """Estimate the diversity of AriEL at each of `dims`, and of any other space at its own d."""
    work = [
        (name, sized)
        for name, space in spaces.items()
        for sized in list(filter(None, map(space.resized, dims))) or [space]
    ]
    rows = []
    for i, (name, space) in enumerate(work):
        shares, first = list[float](), list[LineSegment]()
        for number in range(1, lines + 1):
            progress((i + (number - 1) / lines) / len(work), f"{name}, d = {space.width}")
            with located(name):
                line = random_line(space, number, points, valid)
            shares.append(diversity_of(line))
            first = first or line
        mean = estimate_mean(shares, limits=(0, 1))
        rows.append(DiversityRow(name, space.width, *mean, space.fingerprint, first))
    progress(1.0, "done")
    return rows
