"""Each metric on a case small enough to work by hand."""

from types import SimpleNamespace

import numpy as np
import pytest

import ariel_core
from ariel_core.evaluation import geometry, intervals, metrics
from ariel_core.evaluation.metrics import OF_SAMPLES, OF_SENTENCES, Metric, Trial
from ariel_core.grammars.toy.grammar import is_grammatical
from ariel_core.grammars.toy.sets import forbidden_pairs

TOY = SimpleNamespace(grammar="toy", normal_form=str)
PLAIN = SimpleNamespace(grammar=None, normal_form=str)


def values(table, trial):
    return {name: estimate.value for name, estimate in metrics.compute(table, trial).items()}


def test_variety():
    vocabulary = SimpleNamespace(words="abcde", split=str.split)
    trial = Trial(PLAIN, samples=["a b", "a b", "a x", "a"], vocabulary=vocabulary)
    assert values(OF_SAMPLES, trial) == {"VC": 40, "U": 75}


def test_toy_generation():
    samples = ["is it red ?", "is it red ?", "is it blue ?", "is it a lamp ?", "is it lamp ?"]
    scores = values(OF_SAMPLES, Trial(TOY, is_grammatical, samples=samples, train={"is it red ?"}))
    assert scores == {"GC": 50, "V": 60, "U": 80, "novelty": pytest.approx(200 / 3)}


def test_human_generation():
    trial = Trial(PLAIN, samples=["a", "a", "b", "c", "d"], train={"a", "z"})
    assert values(OF_SAMPLES, trial) == {"validity": 25, "novelty": 75, "U": 80}


def test_reconstruction():
    clash = min(word for word in forbidden_pairs()["red"] if word.endswith("able"))
    sentences = ["is it red ?"] * 3 + ["is it blue ?"]
    copies = ["is it red ?", f"is it red and {clash} ?", "is it ?", "is it red ?"]
    second_set = {"unbiased": ["a", "b"], "unbiased_copies": ["a", "a"]}
    trial = Trial(TOY, is_grammatical, sentences, np.zeros((4, 1)), copies, **second_set)
    assert values(OF_SENTENCES, trial) == {"GA": 75, "BA": 50, "PAB": 25, "PAU": 50}


def test_intervals():
    wilson = (100, 100 * 10 / (10 + 1.96**2), 100)
    assert intervals.estimate_percentage(10, 10) == pytest.approx(wilson, abs=0.01)
    assert intervals.estimate_mean([10, 12]) == pytest.approx((11, 0, 11 + 12.706), abs=0.001)


def test_locality():
    sentences = ["a", "a", "a", "b", "a a", "b b", "a a a", "b b b"]  # 0, 1, 2 and 3 edits
    codes = np.array([[0], [1], [0], [3], [0], [2], [0], [4]])  # one swap of ranks
    found = metrics.locality(Trial(PLAIN, sentences=sentences, codes=codes))
    assert found.value == pytest.approx(1 - 6 * 2 / (4 * 15))


def test_box_points_fill_the_box_around_the_codes():
    echo = SimpleNamespace(decode=list)
    points = np.array(geometry.sample_box(echo, np.array([[0, 5.0], [2, 5]]), 1500, seed=0))
    assert points.shape == (1500, 2)
    assert [*points.min(axis=0), *points.max(axis=0)] == pytest.approx([0, 5, 2, 5], abs=0.02)


def test_a_new_metric_is_one_function_and_one_row(monkeypatch):
    def length(trial):
        return intervals.estimate_mean([len(text) for text in trial.copies])

    for table in (OF_SENTENCES, metrics.COMPARED):
        monkeypatch.setitem(table, "length", Metric(length, "letters in a reconstruction"))
    space, sentences = ariel_core.load("abc"), ["A", "BCC"]
    figures = ariel_core.evaluate(space, sentences, samples=0, progress=False)
    assert (figures["length"], figures.meanings["length"]) == (2, "letters in a reconstruction")
    comparison = ariel_core.compare({"AriEL": space}, sentences, samples=0, progress=False)
    assert comparison.table().length["AriEL"] == 2
    assert "letters in a reconstruction" in comparison.html_table()
