import numpy as np
import pytest

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.comparison import shipped
from ariel_core.comparison.diversity import random_line


def diversity(spaces, **options):
    return ariel_core.diversity(spaces, **{"lines": 3, "points": 10, "progress": False} | options)


class Three:
    """Every line holds the same three sentences."""

    def encode(self, texts):
        return np.arange(len(texts))[:, None]

    def decode(self, points):
        return ["is it red ?"] * (len(points) - 2) + ["is it blue ?", "is blue"]


@pytest.mark.parametrize(
    ("valid", "share", "measure"),
    [
        (None, 0.3, "distinct sentences"),
        ("toy", 0.2, "distinct grammatical sentences"),
        (lambda text: "red" in text, 0.1, "distinct valid sentences"),
    ],
)
def test_diversity_by_hand(valid, share, measure):
    curve = diversity({"three": Three()}, valid=valid, sentences=["a", "b"])
    assert curve.table().to_dict("records") == [
        pytest.approx({"name": "three", "d": 1, "value": share, "low": share, "high": share})
    ]
    assert curve.measure == measure
    assert measure in curve.figure().layout.title.text


def test_ariel_is_measured_at_each_d_and_a_rival_at_its_own():
    spaces = {"AriEL": ariel_core.load("questions"), "VAE": ariel_core.load("questions-vae-16")}
    with pytest.warns(ArielWarning, match="mute has no `decode`"):
        table = diversity(spaces | {"mute": len}, dims=[4, 2]).table()
    assert list(zip(table.name, table.d, strict=True)) == [("AriEL", 2), ("AriEL", 4), ("VAE", 16)]
    assert (table.value > 0.3).all()


def test_past_the_longest_sentence_d_makes_no_difference():
    lines = [random_line(ariel_core.load("toy", dim=dim), 1, 50, None) for dim in (2, 32, 512)]
    assert lines[0] != lines[1] == lines[2]


def test_the_stored_curve_is_what_the_library_measures():
    (stored,) = (curve for curve in shipped.curves("toy") if curve.points == 10)
    fresh = diversity({"AriEL": ariel_core.load("toy")}, dims=[16], lines=30, valid="toy")
    assert stored.rows_near(16)["AriEL"].value == pytest.approx(fresh.rows[0].value, abs=1e-4)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"dims": []}, "at least one"), ({"points": 1}, "from 2"), ({}, "needs `sentences`")],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ArielError, match=message):
        diversity({"three": Three()}, **options)
