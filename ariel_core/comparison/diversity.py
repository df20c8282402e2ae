"""Interpolation diversity: how many different good sentences lie on a random line."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ariel_core.comparison.random_lines import Row
from ariel_core.errors import listed

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go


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

        return curves(self.rows, self.measure, self.caption)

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
