"""Whole commands and jobs, each in a process of its own, and a comparison of many sentences."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import ariel_core
from ariel_core.bundled import APP
from ariel_core.comparison.learning import runs, sentences
from ariel_core.comparison.shipped import models_of
from ariel_core.grammars.toy.sets import toy_sets
from benchmarks.speed.timing import Work, tenfold

_ARIEL = ("-m", "ariel_core")


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak

    def beside(self, other: "Cost") -> str:
        return f"{self.seconds / other.seconds:.2f}×, {self.megabytes:.0f} MB"


def _python(*arguments: str | Path) -> Cost:
    """Run Python in a new process, and return its cost, the start included."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)
    return Cost(time.perf_counter() - began, megabytes)


def command() -> Iterator[list[str]]:
    random = np.random.default_rng(0)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "input.txt")).write_text("is it a tiny and red piano ?\n")
        commands = (*_ARIEL, "encode", str(file)), ("-c", "import torch")
        pairs = [[_python(*each).seconds for each in commands] for _ in range(9)]
        ours, theirs = np.median(pairs, axis=0)
        yield ["`ariel encode` of one sentence", "`import torch`", f"{ours / theirs:.2f}×"]

        np.savetxt(file, random.integers(5000, size=(100_000, 30)), "w%d")
        making = _python(*_ARIEL, "train", file, "--as-is", "--kind=counts", f"--out={folder}/m")
        opening = _python(*_ARIEL, "sample", "-n", "1", "--model", f"{folder}/m")
        yield ["opening the counts of 100,000 sentences", "making them", opening.beside(making)]

        costs = []
        for n in (100_000, 1_000_000):
            with file.open("w") as points:  # in parts, as a child's peak starts at its parent's
                for _ in range(n // 10_000):
                    np.savetxt(points, random.random((10_000, 16)), "%.17f", ",")
            costs.append(_python(*_ARIEL, "decode", file))
        yield ["`ariel decode` of 1,000,000 points", "100,000", costs[1].beside(costs[0])]


def ngrams() -> Iterator[list[str]]:
    """A folder holds only the counted sentences, so each time runs to the model's first sample."""
    zipf = 1 / np.arange(1, 20_001)
    words = np.random.default_rng(0).choice(len(zipf), size=(100_000, 20), p=zipf / zipf.sum())
    call = "ariel_core.train(*sys.argv[1:], keep_case=False, as_is=True).sample(1)"
    script = f"import ariel_core, sys; {call}"
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder, "text.txt"), words, "Wort%d")
        counts, ngram = (_python("-c", script, path, kind) for kind in ("counts", "ngram"))
    yield ["order 3, of 100,000 sentences of 20 words", "their counts", ngram.beside(counts)]


def comparing() -> Iterator[list[str]]:
    spaces = {name: ariel_core.load(model) for name, model in models_of("toy", 16).items()}

    def prepare(n: int) -> Work:
        texts = toy_sets().biased_test[:n]
        return lambda: ariel_core.compare(spaces, texts, map(len, texts), progress=False).figure()

    yield ["compare 10,000 sentences", *tenfold(prepare, 1000)]


def learning() -> Iterator[list[str]]:
    """Time the job of "Watch a space learn" from its start, in the processor's seconds."""
    script = (
        "import gc, json, sys, time; from jobs import worker; gc.set_threshold(100_000);"
        "worker.tell = lambda **_: print(time.process_time()); worker.learn(*json.load(sys.stdin))"
    )
    lines = sentences.read_sentences(f"{sentences.EXAMPLE}\nbirds sing")
    arguments = json.dumps(["", lines, [runs.AE, runs.USUAL_BETA]]).encode()
    environment, call = os.environ | {"OMP_NUM_THREADS": "1"}, [sys.executable, "-c", script]
    first, *_, last = subprocess.check_output(
        call, input=arguments, cwd=APP, env=environment
    ).split()
    yield ["learning 37 sentences", "–", f"{float(first):.1f} s", f"{float(last):.1f} s"]
