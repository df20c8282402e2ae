"""How the cost of a piece of work grows when it is given ten times the input."""

import time
import tracemalloc
from collections.abc import Callable

Work = Callable[[], object]


def _cost(work: Work) -> tuple[float, int]:
    """The seconds of the quickest of three runs, and the most bytes that Python and NumPy held."""
    seconds = []
    for _ in range(3):
        began = time.process_time()
        work()
        seconds.append(time.process_time() - began)
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak


def tenfold(prepare: Callable[[int], Work], n: int) -> list[str]:
    """The cells of a row: what it is beside, the target, and the ratios of time and memory."""
    small, large = _cost(prepare(n)), _cost(prepare(10 * n))
    return [f"{n:,}", "≤ 12×", *(f"{b / a:.1f}×" for a, b in zip(small, large, strict=True))]
