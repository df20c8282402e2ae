"""Whole commands: a quick start, a long file in time and memory, and a large table of counts."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.speed.timing import Cost, run_python

_ARIEL = ("-m", "ariel_core")


def _start(folder: Path) -> list[str]:
    (folder / "one.txt").write_text("is it a tiny and red piano ?\n")
    commands = [(*_ARIEL, "encode", str(folder / "one.txt")), ("-c", "import torch")]
    pairs = [[run_python(*command) for command in commands] for _ in range(9)]
    ours, theirs = (median(pair[i].seconds for pair in pairs) for i in (0, 1))
    print(f"{ours:.2f} and {theirs:.2f} seconds to start", file=sys.stderr)
    return ["`ariel encode` of one sentence", "`import torch`", f"{ours / theirs:.2f}×"]


def _decode(folder: Path, n: int) -> Cost:
    with (folder / "points.csv").open("w") as file:
        for seed in range(n // 10_000):
            np.savetxt(file, np.random.default_rng(seed).random((10_000, 16)), "%.17f", ",")
    cost = run_python(*_ARIEL, "decode", folder / "points.csv")
    assert cost.lines == n
    return cost


def _long_file(folder: Path) -> list[str]:
    short, long = _decode(folder, 100_000), _decode(folder, 1_000_000)
    print(f"{short.seconds:.1f} and {long.seconds:.1f} seconds to decode", file=sys.stderr)
    result = f"{long.seconds / short.seconds:.1f}×, {long.megabytes:.0f} MB"
    return ["`ariel decode` of 1,000,000 points", "100,000", result]


def _counts(folder: Path) -> list[str]:
    words = np.random.default_rng(0).integers(5000, size=(100_000, 30))
    np.savetxt(text := folder / "long.txt", words, "w%d")
    making = run_python(*_ARIEL, "train", text, "--kind", "counts", "--out", folder / "m")
    opening = run_python(*_ARIEL, "sample", "-n", "1", "--model", folder / "m")
    print(f"{opening.seconds:.1f} to open and {making.seconds:.1f} to make", file=sys.stderr)
    result = f"{opening.seconds / making.seconds:.2f}×, {opening.megabytes:.0f} MB"
    work = "opening the counts of 100,000 sentences of 30 words"
    return [work, "making them", result]


def rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        for row in (_start, _counts, _long_file):
            yield row(Path(folder))
