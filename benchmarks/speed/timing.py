"""The clocks and the meters of memory that the benchmarks share."""

import gc
import os
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

Work = Callable[[], object]


def seconds(work: Work) -> float:
    """Return the time that one run takes by the clock."""
    return timeit.timeit(work, setup=gc.enable, number=1)


def processor_seconds(work: Work, runs: int = 3) -> float:
    """Return the processor's time for the quickest of some runs."""
    return min(timeit.repeat(work, gc.enable, time.process_time, repeat=runs, number=1))


def _peak_bytes(work: Work) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def tenfold(prepare: Callable[[int], Work], n: int) -> list[str]:
    """Return a row's cells: n, and how time and memory grow from n to 10 n."""
    small, large = ((processor_seconds(w), _peak_bytes(w)) for w in map(prepare, (n, 10 * n)))
    return [f"{n:,}", *(f"{b / a:.1f}×" for a, b in zip(small, large, strict=True))]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # at the peak
    lines: int  # that were printed


def run_python(*arguments: str | Path) -> Cost:
    """Run Python in a new process, and return its cost, the start included."""
    with tempfile.TemporaryFile() as out:
        began = time.perf_counter()
        process = subprocess.Popen([sys.executable, *arguments], stdout=out)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        assert status == 0
        out.seek(0)
        megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)
        return Cost(seconds, megabytes, sum(1 for _ in out))
