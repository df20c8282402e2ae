"""`ariel decode` on a long file: time in proportion, and memory that does not grow."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np


def _decode(n: int) -> tuple[float, float]:
    """Seconds and peak megabytes, the start of the process included."""
    with tempfile.TemporaryDirectory() as folder:
        points, texts = Path(folder, "points.csv"), Path(folder, "texts.txt")
        with points.open("w") as file:
            for seed in range(n // 10_000):
                np.savetxt(file, np.random.default_rng(seed).random((10_000, 16)), "%.17f", ",")
        with texts.open("w") as out:
            began = time.perf_counter()
            command = [sys.executable, "-m", "ariel_core", "decode", str(points)]
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=out).pid, 0)
            seconds = time.perf_counter() - began
        assert (status, texts.read_bytes().count(b"\n")) == (0, n)
    return seconds, usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)


def rows() -> Iterator[list[str]]:
    (short, _), (long, megabytes) = _decode(100_000), _decode(1_000_000)
    print(f"{short:.1f} and {long:.1f} seconds", file=sys.stderr)
    result = f"{long / short:.1f}×, {megabytes:.0f} MB"
    yield [
        "decode 1,000,000 points by command",
        "100,000",
        "≤ 11× the time, under 1 GB",
        result,
        "–",
    ]
