import math

import alphashape
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import MultiPoint, Polygon, union_all

from ariel_core.comparison.alpha_shapes import AlphaShape, from_unit, to_unit

GRID = np.stack(np.meshgrid(*[np.linspace(0, 1, 41)] * 2), axis=-1).reshape(-1, 2)
RADII = np.linalg.norm(GRID - 0.5, axis=1)


def test_a_ring_keeps_its_hole():
    outline = AlphaShape(GRID[(RADII > 0.29) & (RADII < 0.51)]).outline(20)
    assert len(outline.paths) == 2
    assert outline.area == pytest.approx(math.pi * (0.5**2 - 0.3**2), rel=0.05)


@pytest.mark.filterwarnings("ignore:the matrix subclass")
@pytest.mark.parametrize(("seed", "alpha"), [(0, 0), (1, 2), (2, 4), (3, 6)])
def test_without_a_hole_the_outline_is_the_packages_own(seed, alpha):
    places = np.random.default_rng(seed).integers(4097, size=(300, 2)) / 4096
    outline = AlphaShape(places).outline(alpha)
    ours = union_all([Polygon(ring) for ring in outline.paths])
    assert ours.area == pytest.approx(outline.area)  # so no ring is a hole
    assert ours.symmetric_difference(alphashape.alphashape(places, alpha)).area < 1e-12


def test_two_clouds_part_as_alpha_grows_and_then_vanish():
    shape = AlphaShape(GRID[abs(GRID[:, 0] - 0.5) > 0.249])
    found = [(len(o.paths), round(o.area, 3)) for o in map(shape.outline, (0, 20, 100))]
    assert found == [(1, 1), (2, 0.5), (0, 0)]


@pytest.mark.parametrize("places", [[], [[0.5, 0.5]], [[0.5, 0.5]] * 9])
def test_nothing_to_outline(places):
    assert AlphaShape(np.array(places)).outline(5) == ([], 0)


def test_points_in_a_row_give_lines():
    outline = AlphaShape(np.array([[1, 1], [0, 0], [0.125, 0.125]])).outline(5)
    assert outline == ([[[0, 0], [0.125, 0.125]]], 0)


@given(
    places=st.lists(st.tuples(*[st.integers(0, 8) | st.integers(0, 4096)] * 2), max_size=30),
    alpha=st.floats(0, 40),
)
def test_any_cloud_lies_in_its_convex_hull_which_is_alpha_zero(places, alpha):
    shares = np.array(places) / 4096
    shape, hull = AlphaShape(shares), MultiPoint(shares).convex_hull.area
    assert shape.outline(0).area == pytest.approx(hull, abs=1e-12)
    assert shape.outline(alpha).area <= hull + 1e-12


def test_scale_makes_no_difference():
    stretched = GRID * [1e6, 1e-6] + 3
    assert to_unit(stretched, stretched) == pytest.approx(GRID, abs=1e-6)
    assert from_unit(GRID, stretched) == pytest.approx(stretched)
    assert to_unit(np.ones((2, 2)), np.ones((2, 2))).tolist() == [[0.5, 0.5]] * 2
