"""Nothing that was recorded is lost, and a small job is little work."""

import signal
import subprocess
import sys

import pytest

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.recordings.making.explorer import Focus
from ariel_core.recordings.making.source import Unfit

KILLED = """
import ariel_core, os, sys
def kill(done, step):
    if done > 0.3:
        os.kill(os.getpid(), int(sys.argv[2]))
ariel_core.record("toy", steps=200, out=sys.argv[1], progress=kill)
print("went on")
"""


@pytest.mark.skipif(sys.platform == "win32", reason="there a signal ends a process at once")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_the_process_and_keeps_the_recording(tmp_path, name):
    number = signal.Signals[name].value
    command = [sys.executable, "-c", KILLED, tmp_path, str(number)]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (ended.returncode, ended.stdout) == (128 + number, "")
    assert 60 <= ariel_core.load(tmp_path).recording.steps < 200


def test_a_shorter_run_leaves_a_longer_recording_in_its_folder(record, tmp_path):
    def another_run(done, step):
        if done > 0.5 and not any(tmp_path.iterdir()):
            record("toy", steps=100, out=tmp_path)

    with pytest.warns(ArielWarning, match="Another run has written a recording of 100 steps"):
        assert record("toy", steps=20, out=tmp_path, progress=another_run).recording.steps == 20
    assert ariel_core.load(tmp_path).recording.steps == 100
    record("toy", steps=120, out=tmp_path)
    assert {path.name for path in tmp_path.iterdir()} == {"model.json", "cuts.safetensors.gz"}


def test_points_are_not_followed_once_a_small_language_is_finished(record, monkeypatch):
    drawn, even_points = [], Focus.even_points
    monkeypatch.setattr(
        Focus, "even_points", lambda *given: (drawn.append(p) or p for p in even_points(*given))
    )
    space = ariel_core.train(["Hi there.", "a b c"], progress=False)
    assert record(space, steps=40_000).recording.steps == 7
    assert len(drawn) < 2000


@pytest.mark.parametrize("earlier_steps", [0, 10])
def test_a_source_that_proves_unfit_leaves_no_checkpoint(
    record, tmp_path, monkeypatch, earlier_steps
):
    def refuse(done, step):
        if done > 0.5:
            raise Unfit("It lies.")

    if earlier_steps:
        record("toy", steps=earlier_steps, out=tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr("ariel_core.api.recording._CHECKPOINT", 0)
    with pytest.raises(ArielError, match="It lies"):
        record("toy", steps=100, out=tmp_path, progress=refuse)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
