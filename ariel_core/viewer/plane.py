"""What `plane` returns: the same square of several spaces, as a table, a figure and a page."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ariel_core.coding.numbers import PointsLike
from ariel_core.coding.points import as_points
from ariel_core.comparison.planes.grid import Grid
from ariel_core.comparison.planes.panels import PlanePanel
from ariel_core.comparison.planes.slices import Slice
from ariel_core.errors import ArielError, listed, quoted
from ariel_core.files import PAGE_OR_PICTURE, PICTURES, check_new, check_path, write_new
from ariel_core.viewer import figures
from ariel_core.viewer.page import page

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from ariel_core.viewer.picture.sheet import Picture


@dataclass(frozen=True, eq=False, repr=False)
class Plane:
    """A plane in each of several spaces. `decode`, `table`, `figure` and `save` are public."""

    sentences: Sequence[str]  # three, or none where the spaces are seen whole
    slices: Mapping[str, Slice]
    grids: Mapping[str, Grid]
    panels: Mapping[str, PlanePanel]

    def decode(self, name: str, places: PointsLike) -> list[str | None]:
        """Return a space's own sentence at each place (across, up), or None outside AriEL's cube.

        The picture is the unit square. The three sentences lie at (0.25, 0.25), (0.75, 0.25) and
        (0.5, 0.75).
        """
        if not isinstance(name, str) or name not in self.slices:
            raise ArielError(f"There is no space {quoted(name)} here, only {listed(self.slices)}.")
        return self.slices[name].decode(as_points(places, 2).near.reshape(-1, 2))

    def table(self) -> "pd.DataFrame":
        """Return a row for each sentence that was found in each space, the largest first.

        `area` is a share of the picture, so AriEL's add up to the part that lies in its cube.
        It is counted on the grid, so a region thinner than one cell is missed or overstated.
        `valid` is missing where nothing judges.
        """
        import pandas as pd

        tables = []
        for name, grid in self.grids.items():
            valid = self.panels[name]["square"]["valid"]
            table = pd.DataFrame({"name": name, "text": grid.texts, "area": grid.areas})
            tables.append(table.assign(valid=valid).sort_values("area", ascending=False))
        return pd.concat(tables, ignore_index=True).astype({"valid": "boolean"})

    def figure(self, *, width: int | None = None) -> "go.Figure":
        """Return the panels as a Plotly figure, `width` pixels wide. A narrow one has more rows."""
        from ariel_core.viewer.picture.plotly_figure import to_plotly

        return to_plotly(self._picture(width))

    def save(
        self, path: str | os.PathLike[str], *, overwrite: bool = False, width: int | None = None
    ) -> None:
        """Write the figure as .png, .svg or .pdf, or as an .html page that needs no network."""
        target = check_new(check_path(path), PAGE_OR_PICTURE, overwrite=overwrite)
        if (suffix := target.suffix.lower()) in PICTURES:
            content = self._picture(width).as_file(suffix)
        else:
            data = figures.planes(self.sentences, self.panels)
            content = page({"figure": data}, "Planes of latent spaces")
        write_new(target, content, PAGE_OR_PICTURE, overwrite=overwrite)

    def __repr__(self) -> str:
        """Return each space's figures, and the sentences that it does not give back."""
        lines = []
        for name, panel in self.panels.items():
            lines += [name, *(f"  {fact.name:<32}{fact.figure:>10}" for fact in panel["facts"])]
            lines += (f"  {letter} comes back as {copy!r}" for letter, copy in panel["lost"])
        return "\n".join(lines)

    def _picture(self, width: int | None) -> "Picture":
        from ariel_core.viewer.plane_figure import draw  # it imports matplotlib

        return draw(self.sentences, self.grids, self.panels, width)
