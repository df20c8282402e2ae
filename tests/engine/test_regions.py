from dataclasses import replace
from fractions import Fraction as F
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ariel_core.coding.batch import Points, decode_all
from ariel_core.coding.points import short_centre
from ariel_core.corpus.abc import COUNTS
from ariel_core.engine.framing import frame, telling_axes
from ariel_core.engine.questions import CubeSlice, Scene
from ariel_core.engine.regions import walk_slice
from ariel_core.search.window import WHOLE, CubePlane

DETAIL = {"thinnest": (0.004, 0.008), "floor": 0.0005, "breadth": 60}


def walked(language, plane, window, steps=5000):
    """Return the tokens that all in view shares, and the regions that have no children."""
    at = CubeSlice.model_construct(
        anchor=plane.anchor, axes=plane.axes, ends=(*window[0], *window[1])
    )
    scene = Scene.model_construct(slice=at, steps=steps, **DETAIL)
    shared, regions = walk_slice(language, scene)
    return shared, [region for region in regions if region["kind"] != "parent"]


def area(region):
    left, right, bottom, top = region["rect"]
    return (right - left) * (top - bottom)


def test_abc_gives_its_eight_boxes(abc):
    _, regions = walked(abc, CubePlane((F(0), F(0)), (0, 1)), WHOLE)
    areas = {abc.vocabulary.decode(r["tokens"]): area(r) for r in regions}
    assert areas == pytest.approx({text: count / 100 for text, count in COUNTS.items()})


@settings(max_examples=15)
@given(seed=st.integers(0, 999), dim=st.sampled_from([1, 2, 3, 16, 1024]), out=st.integers(0, 8))
def test_regions_fill_the_window_and_agree_with_the_decoder(toy, seed, dim, out):
    random = Random(seed)
    odd = [random.randint(1, 840) for _ in range(random.choice([0, 0, 60]))]
    (box,) = toy.boxes([toy.tokens("is it a foldable piano ?")[: 6 - bool(odd) * 2] + odd], dim)
    plane = CubePlane(short_centre(box), telling_axes(box)[:: random.choice([1, -1])])
    window = frame([box], plane.axes, [3**out] * 2)
    shared, regions = walked(toy, plane, window)
    assert 0.97 < sum(map(area, regions)) < 1 + 1e-9
    chosen = random.sample(regions, min(30, len(regions)))
    middles = [[sum(r["rect"][:2]) / 2, sum(r["rect"][2:]) / 2] for r in chosen]
    points = Points.of([plane.point(window, middle) for middle in middles])
    for region, slabs in zip(chosen, decode_all(toy.model, points), strict=True):
        tokens, n = tuple(slab.token for slab in slabs), region["length"]
        bits = [slab.bits for slab in slabs]
        assert tokens[: len(shared)] == shared
        if region["kind"] == "prefix":
            assert region["bits"] == pytest.approx(sum(bits[:n]))
            assert region["token"] in (-1, *tokens[:n])
            text = toy.vocabulary.decode(tokens[:n])
            assert region.get("text", text) == text
        if region["kind"] == "band":  # it holds the slab of whatever comes next
            assert sum(bits[:n]) - 1e-9 <= region["bits"] <= sum(bits[: n + 1]) + 1e-9
        if region["kind"] == "sentence":
            assert tokens == (*region["tokens"], 0)
            assert region["bits"] == pytest.approx(sum(bits))


def test_zoom_has_no_floor(toy):
    tokens = Random(0).choices(range(1, 841), k=64)
    (box,) = toy.boxes([tokens], 1)
    assert float(box.volume) == 0
    plane = CubePlane(box.centre, (0,))
    shared, regions = walked(toy, plane, frame([box], (0,), [5]))
    (found,) = [r for r in regions if r.get("tokens") == tuple(tokens)]
    assert found["rect"][:2] == pytest.approx((0.4, 0.6), abs=1e-4)
    assert list(shared)[:60] == tokens[:60]


def test_the_budget_of_steps_is_kept(toy):
    steps = []

    class Counted:
        end, max_length, start = 0, 64, toy.model.start

        def step(self, state, rows, tokens):
            steps.extend(rows)
            return toy.model.step(state, rows, tokens)

    _, regions = walked(
        replace(toy, model=Counted()), CubePlane((F(0), F(0)), (0, 1)), WHOLE, steps=5
    )
    assert len(steps) == 5
    assert sum(map(area, regions)) == pytest.approx(1, abs=0.01)
