"""Alpha shapes: the outline of a cloud of points, with its holes.

The shape is the union of those Delaunay triangles whose circumradius is at most 1 / alpha, so
alpha = 0 gives the convex hull. The triangles are found once; an outline is then quick enough for
a slider. The paper's `alphashape` package gives the same outlines, but it fills holes and fails on
flat clouds.
"""

from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import Delaunay

Places = NDArray[np.floating[Any]]  # (n, 2)
_GRID = 4096  # places are snapped to whole numbers, on which flatness is no matter of rounding


class Boundary(NamedTuple):
    # Closed borders and holes, to fill by the even-odd rule. A cloud with no area has lines.
    paths: list[list[list[float]]]
    area: float


def to_unit(places: Places, around: Places) -> Places:
    """Scale each axis so that `around` runs from 0 to 1, which makes alpha free of units."""
    low, width = around.min(axis=0), np.ptp(around, axis=0)
    return np.where(width > 0, (places - low) / np.where(width > 0, width, 1), 0.5)


def from_unit(shares: Places, around: Places) -> Places:
    places: Places = around.min(axis=0) + shares * np.ptp(around, axis=0)
    return places


class AlphaShape:
    """The alpha shapes of some places in or near the unit square."""

    tightest: Places = np.empty(0)  # for each place, the largest alpha whose shape still has it

    def __init__(self, places: Places) -> None:
        points = np.unique(np.rint(np.asarray(places, np.float64).reshape(-1, 2) * _GRID), axis=0)
        self._flat = len(points) < 3 or not _cross(points - points[0], points[-1] - points[0]).any()
        if self._flat:  # sorted already, so neighbours on the line are neighbours in the array
            self._parts = np.stack([points[:-1], points[1:]], axis=1)
            self._radii = np.linalg.norm(points[1:] - points[:-1], axis=1) / 2
            return
        triangles = Delaunay(points).simplices
        sides = points[triangles] - points[np.roll(triangles, 1, axis=1)]
        areas = np.abs(_cross(sides[:, 0], sides[:, 1])) / 2
        triangles, sides, areas = triangles[areas > 0], sides[areas > 0], areas[areas > 0]
        self._parts = shapely.polygons(points[triangles])
        self._radii = np.linalg.norm(sides, axis=2).prod(axis=1) / (4 * areas)
        least = np.full(len(points), np.inf)
        np.minimum.at(least, triangles, self._radii[:, None])
        self.tightest = _GRID / least

    def outline(self, alpha: float) -> Boundary:
        kept = self._parts[self._radii * alpha <= _GRID]
        if self._flat:
            return Boundary((kept / _GRID).tolist(), 0.0)
        union = shapely.coverage_union_all(kept)
        rings = shapely.get_rings(shapely.get_parts(union))
        corners = [(shapely.get_coordinates(ring) / _GRID).tolist() for ring in rings]
        return Boundary(corners, union.area / _GRID**2)


def _cross(a: Places, b: Places) -> Places:
    product: Places = a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]
    return product
