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
from ariel_core.engine.regions import Detail, walk_slice
from ariel_core.search.window import WHOLE, Plane

DETAIL = Detail(thinnest=(0.004, 0.008), floor=0.0005, breadth=60, steps=5000)


def leaves(regions):
    return [region for region in regions if region.kind != "parent"]


def test_abc_gives_its_eight_boxes(abc):
    regions = leaves(walk_slice(abc, Plane((F(0), F(0)), (0, 1)), WHOLE, DETAIL))
    areas = {abc.vocabulary.decode(r.tokens): r.area for r in regions}
    assert areas == pytest.approx({text: count / 100 for text, count in COUNTS.items()})


@settings(max_examples=15)
@given(seed=st.integers(0, 999), dim=st.sampled_from([1, 2, 3, 16, 1024]), out=st.integers(0, 8))
def test_regions_fill_the_window_and_agree_with_the_decoder(toy, seed, dim, out):
    random = Random(seed)
    odd = [random.randint(1, 840) for _ in range(random.choice([0, 0, 60]))]
    (box,) = toy.boxes([toy.tokens("is it a foldable piano ?")[: 6 - bool(odd) * 2] + odd], dim)
    plane = Plane(short_centre(box), telling_axes(box)[:: random.choice([1, -1])])
    window = frame([box], plane.axes, [3**out] * 2)
    regions = leaves(walk_slice(toy, plane, window, DETAIL))
    assert 0.97 < sum(region.area for region in regions) < 1 + 1e-9
    chosen = random.sample(regions, min(30, len(regions)))
    points = [plane.point(window, [sum(e) / 2 for e in region.extents]) for region in chosen]
    for region, slabs in zip(chosen, decode_all(toy.model, Points.of(points)), strict=True):
        tokens, n = [slab.token for slab in slabs], len(region.tokens)
        assert tuple(tokens[:n]) == region.tokens
        if region.kind == "band":  # it holds the slab of whatever comes next
            assert region.bits <= sum(slab.bits for slab in slabs[: n + 1]) + 1e-9
        if region.kind == "sentence":
            assert tokens[n:] == [0]
            assert region.bits == pytest.approx(sum(slab.bits for slab in slabs))


def test_zoom_has_no_floor(toy):
    tokens = Random(0).choices(range(1, 841), k=64)
    (box,) = toy.boxes([tokens], 1)
    assert float(box.volume) == 0
    plane = Plane(box.centre, (0,))
    regions = walk_slice(toy, plane, frame([box], (0,), [5]), DETAIL)
    (found,) = [r for r in leaves(regions) if list(r.tokens) == tokens]
    assert found.extents[0] == pytest.approx((0.4, 0.6), abs=1e-4)
    assert list(regions[0].tokens)[:60] == tokens[:60]


def test_the_budget_of_steps_is_kept(toy):
    steps = []

    class Counted:
        end, max_length, start = 0, 64, toy.model.start

        def step(self, state, rows, tokens):
            steps.extend(rows)
            return toy.model.step(state, rows, tokens)

    regions = walk_slice(
        replace(toy, model=Counted()), Plane((F(0), F(0)), (0, 1)), WHOLE, replace(DETAIL, steps=5)
    )
    assert len(steps) == 5
    assert sum(region.area for region in leaves(regions)) == pytest.approx(1, abs=0.01)
