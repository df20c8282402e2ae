"""What a new process imports, and spaces that are sent to other processes."""

import os
import pickle
import subprocess
import sys
import textwrap

import pytest

import ariel_core
from ariel_core.bundled import shipped_names


def run(script, **variables):
    """With two threads, as on a user's machine: one thread would hide a hang."""
    return subprocess.check_output(
        [sys.executable, "-c", textwrap.dedent(script)],
        env=os.environ | {"OMP_NUM_THREADS": "2"} | variables,
        text=True,
        timeout=240,
    ).strip()


def test_counts_and_the_plain_lstm_never_import_torch(tmp_path):
    script = f"""
        import sys, ariel_core
        from click.testing import CliRunner
        from ariel_core.cli.main import main
        assert CliRunner().invoke(main, ["encode"], input="is it red ?").exit_code == 0
        space = ariel_core.load("questions", prompt="what", temperature=0.5)
        space.sample(500), ariel_core.lab.beam_search(space)
        ariel_core.train(["a b"], progress=False).save({str(tmp_path / "m")!r})
        print(sorted({{"torch", "scipy", "sklearn", "streamlit"}} & set(sys.modules)))
    """
    assert run(script) == "[]"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_fork_after_the_parent_has_used_its_threads():
    script = """
        import multiprocessing, ariel_core
        for name in ["questions", "abc", "questions-mos", "questions-kerbs"]:
            space = ariel_core.load(name)
            texts = space.sample(300, seed=0)
            halves = [texts[:60], texts[60:120]]
            expected = list(map(space.encode, halves))
            with multiprocessing.get_context("fork").Pool(2) as pool:
                print(pool.map_async(space.encode, halves).get(60) == expected)
    """
    assert run(script).split() == ["True"] * 4


@pytest.mark.slow
def test_spawn_and_joblib():
    script = """
        import multiprocessing, joblib, ariel_core
        space = ariel_core.load("questions", top_k=50).given("is")
        halves = [space.sample(60, seed=seed) for seed in (0, 1)]
        expected = list(map(space.encode, halves))
        with multiprocessing.get_context("spawn").Pool(2) as pool:
            print(pool.map(space.encode, halves) == expected)
        print(joblib.Parallel(2)(map(joblib.delayed(space.encode), halves)) == expected)
    """
    assert run(script).split() == ["True"] * 2


@pytest.mark.parametrize("name", [name for name in shipped_names() if "512" not in name])
def test_a_space_that_was_sent_gives_the_same_answers(name):
    space = ariel_core.load(name)
    texts = space.sample(3, seed=0)
    sent = pickle.dumps(space)
    assert pickle.loads(sent).sample(3, seed=0) == texts
    assert len(sent) < 12_000_000
