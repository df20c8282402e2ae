"""The pictures of a comparison as plain geometry, which Plotly and the viewer both draw.

Every place is a share of its panel, in which the dots run from 0 to 1.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
import shapely
from scipy.spatial import HalfspaceIntersection, KDTree

from ariel_core.comparison.alpha_shapes import AlphaShape, from_unit, to_unit
from ariel_core.comparison.atlas import Atlas, Axes
from ariel_core.comparison.colouring import Classes
from ariel_core.evaluation.geometry import AnyFloats

MARGIN = 0.05  # of a panel, around its dots
MOST_ALPHA = 40
_HELD = 0.95  # the share of dots that the outlines hold at the opening alpha
_FLAT = 1e-3  # of the widest spread of a space's dots: an axis with less is not stretched
_MIXED = 0.25  # of the way from chance to perfect: below this, a class is spread among the others


@dataclass(frozen=True, eq=False)
class Group:
    """The dots of one class in one panel."""

    name: str
    rows: list[int]
    shape: AlphaShape
    is_spread: bool  # its outline would only hide the others


@dataclass(frozen=True, eq=False)
class Panel:
    atlas: Atlas
    axes: Axes
    is_random: bool
    members: Sequence[str]  # each dot's class
    grey: Collection[str] = ()  # the classes that are only a background to the others

    @property
    def sentences(self) -> list[str]:
        return self.atlas.random_sentences if self.is_random else self.atlas.sentences

    @cached_property
    def _spots(self) -> AnyFloats:
        """The dots on the two axes. Those that hardly differ on one share their mean there."""
        places = self.atlas.random_places if self.is_random else self.atlas.places
        spots = self.atlas.project(places, self.axes).astype(np.float64)
        is_flat = np.ptp(spots, axis=0) < _FLAT * np.ptp(places, axis=0).max()
        return np.where(is_flat, spots.mean(axis=0), spots)

    @cached_property
    def places(self) -> AnyFloats:
        return to_unit(self._spots, self._spots)

    @property
    def axis_names(self) -> list[str]:
        names = [
            f"PC {i + 1} ({self.atlas.variance[i]:.0%})" if self.axes.principal else f"axis {i}"
            for i in self.axes.pair
        ]
        spreads = zip(names, np.ptp(self._spots, axis=0), strict=True)
        return [name if spread else f"{name}, no spread" for name, spread in spreads]

    def place_of(self, codes: AnyFloats) -> AnyFloats:
        """Return the places of some codes, which may lie far outside the panel."""
        return to_unit(self.atlas.project(self.atlas.locate(codes), self.axes), self._spots)

    def codes_at(self, places: AnyFloats) -> AnyFloats:
        return self.atlas.codes_at(from_unit(places, self._spots), self.axes)

    @cached_property
    def agrees(self) -> AnyFloats:
        """For each dot, 1 if the nearest other dot is of its class, and else 0."""
        if len(self.places) < 2:
            return np.zeros(len(self.places))
        nearest = KDTree(self.places).query(self.places, k=2)[1]
        is_itself = nearest[:, 0] == np.arange(len(nearest))  # not so where dots coincide
        members = np.array(self.members)
        others = members[np.where(is_itself, nearest[:, 1], nearest[:, 0])]
        return np.asarray(others == members, dtype=np.float64)

    @cached_property
    def coloured(self) -> list[int]:
        """The rows of the dots that are not grey."""
        return [row for row, member in enumerate(self.members) if member not in self.grey]

    @cached_property
    def groups(self) -> list[Group]:
        """The dots by class. The largest class comes first, so that it lies below the others."""
        groups = []
        for name in dict.fromkeys(self.members):
            rows = [row for row, member in enumerate(self.members) if member == name]
            chance = len(rows) / len(self.members)
            is_mixed = self.agrees[rows].mean() - chance < _MIXED * (1 - chance)
            is_spread = is_mixed or name in self.grey
            groups.append(Group(name, rows, AlphaShape(self.places[rows]), bool(is_spread)))
        return sorted(groups, key=lambda group: -len(group.rows))

    @cached_property
    def cube(self) -> list[list[float]] | None:
        """The polygon in which the panel's plane cuts AriEL's cube. None for any other space.

        A code is an affine function of its place, so each face of the cube is a line in the panel.
        """
        if not self.atlas.is_cube or not np.ptp(self._spots, axis=0).all():
            return None
        corners = from_unit(np.array([[0, 0], [1, 0], [0, 1.0]]), self._spots)
        origin, *ends = self.atlas.plane_at(corners, self.axes)
        slopes = np.transpose(ends - origin)
        # Each row (a, b, c) says that a·x + b·y + c ≤ 0. The last four keep the polygon finite.
        faces = [np.column_stack([-slopes, -origin]), np.column_stack([slopes, origin - 1])]
        faces.append(np.array([[-1, 0, -1], [0, -1, -1], [1, 0, -2], [0, 1, -2]]))
        halves, inside = np.vstack(faces), self.place_of(self.atlas.mean[None])[0]
        if (halves @ [*inside, 1]).max() > -1e-9:
            return None  # the mean lies on a face, as nearly as floats can tell
        hull = shapely.MultiPoint(HalfspaceIntersection(halves, inside).intersections).convex_hull
        polygon: list[list[float]] = shapely.get_coordinates(hull).round(4).tolist()
        return polygon


class Pictures:
    """One view of all the spaces: the same axes, and the same classes."""

    def __init__(
        self, atlases: Mapping[str, Atlas], axes: Axes, classes: Classes, *, is_random: bool
    ) -> None:
        """Lay out the panels. The classes of random points run through each atlas in turn."""
        self.looks, self.grey, self.remark = classes.looks, classes.grey, classes.remark
        self.is_random, self.panels = is_random, dict[str, Panel]()
        rest = iter(classes.members)
        for name, atlas in atlases.items():
            own = list(islice(rest, len(atlas.random_sentences))) if is_random else classes.members
            if own:
                self.panels[name] = Panel(atlas, axes, is_random, own, classes.grey)

    @cached_property
    def default_alpha(self) -> int:
        """The default alpha, whose outlines hold nearly all dots and do not fall into crumbs."""
        groups = [group for panel in self.panels.values() for group in panel.groups]
        tightest = [a for g in groups if g.name not in self.grey for a in g.shape.tightest]
        if not tightest:
            return 0
        return int(min(np.quantile(tightest, 1 - _HELD) / 2, MOST_ALPHA))
