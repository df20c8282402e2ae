"""The clocks and the meters of memory that the benchmarks share."""

import gc
import time
import timeit
import tracemalloc
from collections.abc import Callable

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
