"""Each metric on a case small enough to work by hand."""

import numpy as np
import pytest

from ariel_core.evaluation import geometry, intervals, metrics
from ariel_core.grammars.toy.sets import forbidden_pairs


def test_variety():
    scores = metrics.variety(["a b", "a b", "a x", "a"], seen="abx", words="abcde")
    assert scores == {"VC": 40, "U": 75}


def test_toy_generation():
    samples = ["is it red ?", "is it red ?", "is it blue ?", "is it a lamp ?", "is it lamp ?"]
    scores = metrics.toy_generation(samples, train={"is it red ?"})
    assert scores == {"GC": 50, "V": 60, "novelty": pytest.approx(200 / 3)}


def test_human_generation():
    scores = metrics.human_generation(["a", "a", "b", "c", "d"], train={"a", "z"})
    assert scores == {"validity": 25, "novelty": 75}


def test_reconstruction():
    clash = min(word for word in forbidden_pairs()["red"] if word.endswith("able"))
    copies = ["is it red ?", f"is it red and {clash} ?", "is it ?", "is it red ?"]
    assert metrics.toy_soundness(copies) == {"GA": 75, "BA": 50}
    assert metrics.exact(["is it red ?"] * 3 + ["is it blue ?"], copies) == 25


def test_intervals():
    assert intervals.of_share(100, 10) == pytest.approx(
        (100, 100 * 10 / (10 + 1.96**2), 100), abs=0.01
    )
    assert intervals.of_mean([10, 12]) == pytest.approx((11, 0, 11 + 12.706), abs=0.001)


def test_locality():
    sentences = ["a", "a", "a", "b", "a a", "b b", "a a a", "b b b"]  # 0, 1, 2 and 3 edits
    codes = np.array([[0], [1], [0], [3], [0], [2], [0], [4]])  # one swap of ranks
    assert geometry.locality(sentences, codes).value == pytest.approx(1 - 6 * 2 / (4 * 15))


def test_box_points_fill_the_box_around_the_codes():
    points = np.concatenate(list(geometry.box_points(np.array([[0, 5.0], [2, 5]]), 1500, seed=0)))
    assert points.shape == (1500, 2)
    assert [*points.min(axis=0), *points.max(axis=0)] == pytest.approx([0, 5, 2, 5], abs=0.02)
