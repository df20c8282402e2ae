import math

import pytest

import ariel_core
from ariel_core import ArielError, lab
from ariel_core.lab.methods import branch_and_bound
from ariel_core.lab.methods.beam import Extension, beam_steps, winner


def test_a_beam_of_two_on_abc_by_hand():
    found = lab.beam_search(ariel_core.load("abc"), 2)
    steps = [[(h.text, round(100 * 2**-h.bits), h.fate) for h in step] for step in found.steps]
    assert steps[0] == [("A", 60, "kept"), ("B", 40, "kept")]
    assert steps[1][:3] == [("AC", 25, "kept"), ("BC", 25, "kept"), ("AB", 15, "dropped")]
    assert found.best == lab.Found("AC", 2.0)


@pytest.mark.parametrize("seed", range(12))
def test_branch_and_bound_and_a_full_beam_find_the_largest_box(enumerable, monkeypatch, seed):
    model, chances = enumerable(seed, longest=4, sharpness=8)
    bits = -math.log2(max(chances.values()))
    assert winner(beam_steps(model, 256)).bits == pytest.approx(bits)
    monkeypatch.setattr(branch_and_bound, "winner", lambda _: Extension((0,), 99.0, "finished"))
    monkeypatch.setattr("ariel_core.search.frontier.CELLS", 8)
    tokens, found, _ = branch_and_bound.most_probable(model)
    assert found == pytest.approx(bits) == -math.log2(chances[tokens])


def test_greedy_is_top_k_of_one():
    (only,) = set(ariel_core.load("questions", top_k=1).sample(5, seed=0))
    assert lab.beam_search(ariel_core.load("questions"), 1).best.text == only


def test_the_two_failures_that_the_app_shows(ariel):
    beam = ariel("beam", "--model", "questions", "--width", 3).stdout.strip()
    best = ariel("best", "--model", "questions").stdout.strip()
    space = ariel_core.load("questions")
    assert space.box(beam).volume < space.box(best).volume
    refused = ariel("beam", "--keyword", "kitchen")
    assert refused.exit_code == 1
    assert "ariel keywords" in refused.stderr
    assert "many" in lab.beam_search(space, 3, keywords=["MANY"]).best.text


def test_a_hopeless_proof_is_given_up(monkeypatch):
    monkeypatch.setattr(branch_and_bound, "MOST_CELLS", 100_000)
    with pytest.raises(ArielError, match="gave up"):
        lab.most_probable(ariel_core.load("toy"))
