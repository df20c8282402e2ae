import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ariel_core
from ariel_core import contrast


def variation(a, b):
    return float(sum(abs(a.get(text, 0) - b.get(text, 0)) for text in a.keys() | b.keys()) / 2)


@given(st.integers(0, 10**6))
def test_models_with_other_words_are_compared_exactly_where_they_can_be_listed(
    small_language, seed
):
    (a, ours), (b, theirs) = small_language(seed), small_language(seed + 1, ("cat", "a", "the"), 3)
    pair = contrast(a, b)
    assert [pair.distance, *pair.interval] == pytest.approx([variation(ours, theirs)] * 3)
    for text, *shares in pair.table().itertuples(index=False):
        pattern = text.replace(" …", "( .*)?")
        inside = [t for t in ours | theirs if re.fullmatch(pattern, t)]
        expected = [sum(side.get(t, 0) for t in inside) for side in (ours, theirs)]
        assert shares == pytest.approx(list(map(float, expected)))


def test_the_interval_covers_where_the_rest_is_sampled(small_language, monkeypatch):
    words = ("the", "cat", "a", "dog")
    (a, ours), (b, theirs) = small_language(1, words, 5), small_language(4, words, 5)
    monkeypatch.setattr("ariel_core.areas.contrast.effort", lambda *_: (3, 60))
    intervals = [contrast(a, b, seed=seed).interval for seed in range(60)]
    assert all(0 < high - low < 0.25 for low, high in intervals)
    assert sum(low <= variation(ours, theirs) <= high for low, high in intervals) >= 55


@pytest.mark.parametrize("steps", [3, 12, 40])
def test_recordings_give_bounds_and_call_nothing_unexplored_zero(small_language, steps):
    (a, ours), (b, theirs) = small_language(1, longest=6), small_language(4, longest=6)
    pair = contrast(*(ariel_core.record(each, steps=steps, progress=False) for each in (a, b)))
    assert pair.distance == pair.interval[0] <= variation(ours, theirs) <= pair.interval[1]
    for text, _, second in pair.table().itertuples(index=False):
        assert "…" in text or math.isnan(second) or second == pytest.approx(theirs.get(text, 0))


def test_a_nurse_and_a_pilot():
    pair = contrast(ariel_core.load("replies-nurse"), ariel_core.load("replies-pilot"))
    table = pair.table().set_index("text")
    assert table.index[0] == "Emily"
    assert math.isnan(table.b["Emma"])
    assert "unexplored  Emma" in repr(pair)
    assert "Em …" not in table.index  # it would leave out Emma, which is one token
