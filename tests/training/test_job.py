import json

import pytest
import torch

import ariel_core
from ariel_core import ArielError
from ariel_core.bundled import PRETRAINED
from ariel_core.models.folder import MAX_BYTES
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.training.loop import fit
from ariel_core.training.own_text import plan, vocabulary_of
from ariel_core.training.schedule import Schedule

TEXT = ["the cat sleeps .", "a dog barks at the moon .", "the dog sleeps ."] * 4


class Killed(Exception):
    pass


def kill_at(step):
    def progress(done, _):
        if done == step / 8:
            raise Killed

    return progress


@pytest.mark.parametrize("kind", ["lstm", "vae"])
def test_a_killed_run_resumes_to_the_same_weights(tmp_path, kind):
    job = plan(TEXT, kind).adjusted(epochs=8, seed=1)
    job.run(tmp_path / "whole")
    with pytest.raises(Killed):
        job.run(tmp_path / "broken", kill_at(5))
    assert not (tmp_path / "broken").exists()
    with pytest.raises(ArielError, match="other data or other settings"):
        job.adjusted(None, seed=2).run(tmp_path / "broken")
    steps = []
    job.run(tmp_path / "broken", lambda done, _: steps.append(8 * done))
    assert steps == [6, 7, 8]
    weights = {(folder / "weights.safetensors").read_bytes() for folder in tmp_path.iterdir()}
    assert len(weights) == 1


def test_an_lstm_learns_its_text(ariel, tmp_path):
    assert (
        ariel("train", "--out", tmp_path / "m", "--epochs", 80, stdin="\n".join(TEXT)).exit_code
        == 0
    )
    space = ariel_core.load(tmp_path / "m")
    assert sum(space.box(text).volume for text in set(TEXT)) > 0.8


@pytest.mark.parametrize("kind", ["ae", "transformer"])
def test_a_rival_learns_to_give_its_text_back(tmp_path, kind):
    plan(TEXT, kind).adjusted(epochs=80, seed=0).run(tmp_path / "m")
    space = ariel_core.load(tmp_path / "m")
    assert space.decode(space.encode(TEXT)) == TEXT


def test_nothing_is_overwritten(ariel, tmp_path):
    (tmp_path / "mine.txt").write_text("keep")
    result = ariel("train", "--out", tmp_path, stdin="a b")
    assert "already exists" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["keep"]


def test_the_abc_recipe_makes_the_shipped_model(ariel, tmp_path):
    ariel("train", "--recipe", "abc", "--out", tmp_path / "abc")
    made, shipped = (
        json.loads((p / "abc/model.json").read_bytes()) for p in (tmp_path, PRETRAINED)
    )
    assert made == shipped | {"format": 6}


def test_a_long_text_with_few_words_still_teaches_spelling():
    sentences = [f"the word is w{n}" for n in range(1000)]
    assert len(vocabulary_of(sentences, "spelled").words) == 1003 - 4000 // 200
    assert len(vocabulary_of(sentences[:20], "spelled").words) == 23


def test_a_model_too_large_to_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setitem(MAX_BYTES, "model.json", 100)
    with pytest.raises(ArielError, match="smaller model"):
        plan(TEXT, "counts").run(tmp_path / "m")
    assert not any(tmp_path.iterdir())


def test_each_seed_and_each_step_has_noise_of_its_own():
    drawn = []
    for seed in (0, 1, 2, 2**31):
        network, schedule = (
            LstmShape(embedding=2, hidden=2).build(2, 9),
            Schedule(steps=3, seed=seed),
        )
        network.dropout.register_forward_hook(lambda *_: drawn.append(torch.rand(()).item()))
        fit(network, [[1]], schedule)
    assert len(set(drawn)) == len(drawn) == 4 * 3 * 2


def test_the_lstm_is_handed_the_contiguous_state_that_cuda_needs():
    network, states = LstmShape(embedding=2, hidden=3).build(2, 9), []
    first = network.advance(None, torch.tensor([0, 1]))
    network.lstm.register_forward_pre_hook(lambda _, given: states.extend(given[1]))
    network.advance(first, torch.tensor([1, 1]))
    assert [state.is_contiguous() for state in states] == [True, True]


@pytest.mark.parametrize("kind", ["counts", "lstm"])
def test_the_current_directory_and_a_link_are_filled_and_not_replaced(
    ariel, tmp_path, monkeypatch, kind
):
    for name in ("here", "there"):
        (tmp_path / name).mkdir()
    (tmp_path / "link").symlink_to("there")
    monkeypatch.chdir(tmp_path / "here")
    for out in (".", "../link"):
        ariel("train", "--out", out, "--kind", kind, "--epochs", 1, stdin="a b")
    assert ariel_core.load(".").fingerprint == ariel_core.load("../there").fingerprint
    assert sorted(path.name for path in tmp_path.iterdir()) == ["here", "link", "there"]
    assert (tmp_path / "link").is_symlink()


@pytest.mark.parametrize("out", ["file/m", "file/a/m", "m" * 300, "loop"], ids=lambda out: out[:9])
def test_a_bad_place_is_refused_before_the_text_is_even_read(ariel, tmp_path, out):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    told = ariel("train", "--out", tmp_path / out, stdin="").stderr
    assert "Choose another" in told
    assert "Errno" not in told
