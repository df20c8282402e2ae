import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ariel_core
from ariel_core import contrast
from ariel_core.models.effort import Effort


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
    monkeypatch.setattr(
        "ariel_core.probabilities.contrast.effort", lambda *_: Effort(boxes=3, samples=60)
    )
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


def test_models_that_split_their_texts_differently_are_compared_by_text(subword_language):
    a = subword_language({"Em|ma": 5, "Emma": 1, "Em|ily": 4})
    b = subword_language({"Emma": 7, "E|mily": 3})
    pair = contrast(a, b)
    assert [pair.distance, *pair.interval] == pytest.approx([0.1] * 3)
    assert pair.table().set_index("text").loc["Emma"].tolist() == pytest.approx([0.6, 0.7])


def test_a_rare_difference_is_inside_the_interval(monkeypatch):
    words = [f"w{i}" for i in range(40)]

    def model(usual, after_the_last):
        def next_word(prefix):
            if len(prefix) == 1:
                return after_the_last if prefix == ("w39",) else usual
            return {ariel_core.END: 1} if prefix else dict.fromkeys(words, 1)

        return ariel_core.from_function(next_word, words)

    a, b = model({"w1": 1}, {"w1": 1}), model({"w0": 1, "w1": 999}, {"w0": 1})
    monkeypatch.setattr(
        "ariel_core.probabilities.contrast.effort", lambda *_: Effort(boxes=3, samples=8)
    )
    truth = 1 / 40 + 39 / 40 / 1000
    intervals = [contrast(a, b, seed=seed).interval for seed in range(20)]
    assert all(low <= truth <= high for low, high in intervals)


def test_what_a_shorter_limit_cuts_off_is_no_proven_difference():
    short, long = (ariel_core.load("abc", max_tokens=n) for n in (1, 3))
    pair = contrast(long, short)
    assert pair.interval[0] == pytest.approx(0, abs=1e-12)
    assert "up to the length limit" in repr(pair)


def test_a_nurse_and_a_pilot():
    pair = contrast(ariel_core.load("replies-nurse"), ariel_core.load("replies-pilot"))
    table = pair.table().set_index("text")
    assert table.index[0] == "Emily"
    assert math.isnan(table.b["Emma"])
    assert "unexplored  Emma" in repr(pair)
    assert "Em …" not in table.index  # it would leave out Emma, which is one token
