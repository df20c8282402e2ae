"""Points as a network's output: `corners`, `box_loss`, `interpolate`, and the experiment."""

import json
import math

import numpy as np
import pytest
import torch

import ariel_core
from ariel_core import ArielError, ArielWarning, lab
from ariel_core.bundled import RESULTS
from ariel_core.lab.experiments import pointing


def test_corners_are_the_nearest_floats_to_each_box():
    space, sentences = ariel_core.load("toy", dim=7), ["is it red ?", "is it a tiny and red lamp ?"]
    low, high = space.corners(sentences)
    assert (low.shape, high.dtype) == ((2, 7), np.float64)
    for row, box in enumerate(map(space.box, sentences)):
        assert (list(low[row]), list(high[row])) == (
            [*map(float, box.low)],
            [*map(float, box.high)],
        )
    assert space.corners([])[0].shape == (0, 7)


def test_a_box_too_thin_for_floats_is_counted_and_has_a_finite_loss():
    with pytest.warns(ArielWarning, match="1 of 2 boxes are thinner"):
        low, high = ariel_core.load("toy", dim=1).corners(["is it red ?", "red " * 9])
    points = torch.full((2, 1), 0.5, requires_grad=True)
    lab.box_loss(points, low, high).backward()
    assert points.grad.isfinite().all()


def test_the_box_loss_by_hand():
    low, high = np.array([[0.0, 0.2]]), np.array([[1.0, 0.4]])
    assert lab.box_loss(torch.tensor([[0.26, 0.34]]), low, high) == 0
    points = torch.tensor([[0.5, 0.65]], requires_grad=True)  # 3.5 half sides from the centre
    (loss := lab.box_loss(points, low, high)).backward()
    assert loss.item() == pytest.approx(math.log(1 + 3) / 2)
    assert points.grad[0].tolist() == pytest.approx([0, 1 / 4 / 0.1 / 2])


@pytest.mark.parametrize("model", ["toy", "toy-ae-16"])
def test_a_batch_of_lines_is_its_lines_one_by_one(model):
    space = ariel_core.load(model)
    firsts, lasts = ["is it a red lamp ?", "is it made of wood ?"], ["is it the tiny cup ?"] * 2
    lines = ariel_core.interpolate(space, firsts, lasts, points=5)
    assert lines == [ariel_core.interpolate(space, first, lasts[0], 5) for first in firsts]
    assert [(line[0], line[4]) for line in lines] == list(zip(firsts, lasts, strict=True))
    assert ariel_core.interpolate(space, [], []) == []


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda abc: abc.corners("AB"), "Give a list"),
        (lambda abc: lab.box_loss(torch.zeros(2), *abc.corners(["A", "B"])), "one shape"),
        (lambda abc: lab.box_loss([[0, 0]], *abc.corners(["A"])[::-1]), "above its high one"),
        (lambda abc: lab.box_loss("A", *abc.corners(["A"])), "as a tensor"),
        (lambda abc: ariel_core.interpolate(abc, "A", "B", points=1), "from 2"),
        (lambda abc: ariel_core.interpolate(abc, "A", ["B"]), "Give a list"),
        (lambda abc: ariel_core.interpolate(abc, ["A"], ["B", "A"]), "as many of each"),
        (lambda abc: ariel_core.interpolate("abc", "A", "B"), "Give a space"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ArielError, match=message):
        call(ariel_core.load("abc", dim=2))


def test_the_unseen_pairs_are_new_and_their_words_are_not():
    for task in (
        pointing.PointingTask(words, seed) for words in ("1", "2", "3", "long") for seed in range(5)
    ):
        assert len(set(task.sentences)) == 144
        assert task.inputs[: -pointing.UNSEEN].any(axis=0).all()


def test_the_experiment_made_small(monkeypatch):
    monkeypatch.setattr(pointing, "SPACES", {"own": "", "lstm": ""})
    monkeypatch.setattr(pointing, "CONDITIONS", {"short": ("pilot", ["1"])})
    monkeypatch.setattr(pointing, "RATES", [0.1])
    result = pointing.run(lambda done, step: None, seeds=1, steps=120)
    stored = json.loads((RESULTS / "lab" / "pointing.json").read_bytes())
    own, lstm = (row["short"] for row in json.loads(json.dumps(result))["rows"].values())
    assert (result.keys(), own.keys()) == (stored.keys(), stored["rows"]["own"]["short"].keys())
    assert own["ways"][own["best"]]["unseen"][0] > 24
    assert lstm["ways"][lstm["best"]]["unseen"][0] < 14
