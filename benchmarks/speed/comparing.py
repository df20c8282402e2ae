"""Comparing four spaces on ten times the sentences."""

import time
import tracemalloc
from collections.abc import Iterator

import ariel_core
from ariel_core.comparison.shipped import models_of
from ariel_core.language.toy.sets import toy_sets

SENTENCES = 1000


def _cost(n: int) -> tuple[float, int]:
    """The seconds, and the most bytes that Python and NumPy held at once."""
    spaces = {name: ariel_core.load(model) for name, model in models_of("toy", 16).items()}
    sentences = toy_sets().biased_test[:n]

    def seconds() -> float:
        began = time.process_time()
        result = ariel_core.compare(spaces, sentences, map(len, sentences), progress=False)
        result.table(), result.figure()
        return time.process_time() - began

    least = min(seconds() for _ in range(2))
    tracemalloc.start()
    seconds()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return least, peak


def rows() -> Iterator[list[str]]:
    small, large = _cost(SENTENCES), _cost(10 * SENTENCES)
    ratios = [f"{b / a:.1f}×" for a, b in zip(small, large, strict=True)]
    yield [f"compare {10 * SENTENCES:,} sentences", f"{SENTENCES:,}", "≤ 12×", *ratios]
