"""`ariel train --grammar`, `ariel replicate` and `ariel interpolate`."""

import json
from pathlib import Path

import pytest

import ariel_core
from ariel_core.bundled import RESULTS
from ariel_core.lab.experiments import replication

# 512 sentences, in which a word keeps its capital.
CODES = "S -> 'Go' D D D\nD -> " + " | ".join(f"'{digit}'" for digit in range(8))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("codes.cfg").write_text(CODES)


def test_a_grammar_becomes_a_folder_that_other_commands_take(ariel):
    made = ariel("train", "--grammar", "arithmetic", "--max-length", 5, "--out", "sums")
    assert "11 rules and 9 words" in made.stderr
    assert "Warning: The limit of 5 words cuts off" in made.stderr
    points = ariel("encode", "--model", "sums", stdin="( 1 )").stdout
    assert ariel("decode", "--model", "sums", stdin=points).stdout == "( 1 )\n"
    line = ariel("interpolate", "1", "5", "--model", "sums", "--points", 5, "--dim", 2)
    assert line.stdout.split() == ["1", "2", "3", "4", "5"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train --grammar robot codes.cfg", "Leave out FILE"),
        ("train --grammar robot --epochs 2", "needs no training"),
        ("train --grammar robot --kind counts", "Only a network"),
        ("train --grammar robot --max-length 0", "length limit must be"),
        ("train codes.cfg --max-length 9", "is for a grammar"),
        ("train codes.cfg --kind grammar", "ariel train --grammar"),
        ("replicate missing.cfg", "no file that can be read"),
        ("replicate codes.cfg --sentences 20", "from 500"),
        ("replicate arithmetic --max-length 3 --sentences 500", "only 5 different sentences"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(ariel, arguments, message):
    result = ariel(*arguments.split(), "--out", "out")
    assert (result.exit_code, Path("out").exists()) == (1, False)
    assert message in result.stderr


def test_compare_takes_a_grammar_as_its_judge(ariel):
    Path("some.txt").write_text("A\nAB\nBC")
    Path("two.cfg").write_text("S -> 'AB' | 'BC'")
    table = ariel("compare", "some.txt", "--model", "abc", "--grammar", "two.cfg").stdout
    assert table.split("validity")[1].split()[0] == "0.2"  # two sentences in 1,000 points
    spaces, judge = {"abc": ariel_core.load("abc")}, ariel_core.from_grammar("two.cfg")
    curve = ariel_core.diversity(spaces, [1], 3, 50, judge, progress=False)
    assert curve.measure == "distinct grammatical sentences"
    assert 0 < curve.table().value[0] <= 2 / 50


@pytest.mark.slow
def test_the_experiment_is_run_added_to_and_kept_from_other_settings(ariel, monkeypatch):
    monkeypatch.setattr(replication, "SAMPLES", 20)
    monkeypatch.setattr(replication.Comparison, "save", lambda *_, **__: None)  # it takes seconds
    command = ["replicate", "codes.cfg", "--out", "out", "--max-length", 6, "--epochs"]
    assert "not of training" in ariel(*command, 0.3).stdout
    first = Path("out/seed-0/VAE/weights.safetensors").stat().st_mtime_ns
    assert "over 2 training runs" in ariel(*command, 0.3, "--seeds", 2).stdout
    assert Path("out/seed-0/VAE/weights.safetensors").stat().st_mtime_ns == first

    result = json.loads(Path("out/results.json").read_bytes())
    assert result.keys() == json.loads((RESULTS / "replicated-agreement.json").read_bytes()).keys()
    assert result["sentences"] == {"train": 472, "validation": 15, "test": 25}
    assert result["metrics"]["reconstruction"]["AriEL"]["runs"] == [100, 100]
    assert len(set(result["metrics"]["locality"]["AE"]["runs"])) == 2

    lstm = ariel_core.load("out/seed-1")
    assert lstm.decode(lstm.encode(["go 1 2 3"])) == ["Go 1 2 3"]
    figures = ariel_core.evaluate(lstm, samples=50, seeds=2, progress=False)
    assert (figures["test_sentences"], figures["grammar_accuracy"]) == (25, 100)
    assert "other settings" in ariel(*command, 1).stderr
    assert "already exists" in ariel("replicate", "codes.cfg", "--out", ".").stderr
