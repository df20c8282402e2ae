import json
from statistics import fmean

import pytest

import ariel_core
from ariel_core import ArielError, lab
from ariel_core.lab.methods.agent import reward_for, search


@pytest.mark.parametrize("model", ["toy", "toy-ae-16", "toy-vae-16", "toy-transformer-16"])
def test_the_agent_learns_in_each_space(model):
    space, reward = ariel_core.load(model), reward_for("length", 6)
    ours, blind = (search(space, reward, 480, 0, learns=learns) for learns in (True, False))
    assert [one.text for one in ours[:32]] == [one.text for one in blind[:32]]
    assert fmean(one.reward for one in ours[-96:]) > fmean(one.reward for one in blind[-96:])
    assert space.decode([ours[-1].point]) == [ours[-1].text]


@pytest.mark.parametrize("dim", [1, 2])
def test_a_long_search_of_a_small_cube_stays_sound(dim):
    made = lab.agent(
        ariel_core.load("abc", dim=dim), lambda text: text == "BCC", tries=8000, seed=0
    )
    assert len(made) == 8000
    assert max(one.reward for one in made) == 1


def test_the_command(ariel):
    lines = ariel("agent", "--length", 12, "--tries", 70, "--seed", 0, "--json").stdout.splitlines()
    best = max(map(json.loads, lines), key=lambda one: one["reward"])
    assert (len(lines), len(best["text"].split())) == (70, 12)
    assert "Choose one reward" in ariel("agent").stderr
    assert "1 to 64 words" in ariel("agent", "--words", " ").stderr


def test_a_reward_that_is_no_number_is_refused():
    with pytest.raises(ArielError, match="finite"):
        lab.agent(ariel_core.load("abc"), lambda _: float("nan"))
