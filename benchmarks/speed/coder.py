"""Decoding and encoding with `toy` at d = 16.

Cold is the first call in a new process, after loading. Warm is the best of the later calls.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from statistics import median

import numpy as np

import ariel_core
from ariel_core import ArielSpace
from ariel_core.bundled import PRETRAINED
from ariel_core.lab.tuning import open_lstm
from ariel_core.models.exact_lstm import ExactLstm
from benchmarks.speed import baselines
from benchmarks.speed.timing import Work, seconds

N, FEW, PROCESSES, CALLS = 10_000, 300, 3, 4
BLOCKS = (312, 625, 1250, 2500)  # each baseline is timed with all of these, and its best counts
_network = open_lstm(PRETRAINED / "toy")[1]


def _prepare(work: str, block: int, space: ArielSpace, other: ArielSpace, seed: int) -> Work:
    """Return the call to time, on new points. `other` makes its input, so `space` stays cold."""
    points, language = np.random.default_rng(seed).random((N, 16)), space.language
    match work:
        case "decode":
            return partial(space.decode, points)
        case "encode":
            return partial(space.encode, other.decode(points))
        case "singly":
            return lambda: [space.decode(points[i : i + 1]) for i in range(FEW)]
        case "together":
            return partial(space.decode, points[:FEW])
        case "limit":
            assert isinstance(language.model, ExactLstm)
            forest = baselines.trees(other.decode_tokens(points), block)
            return partial(baselines.bare_network, language.model, forest)
    sampler = baselines.Sampler(language, _network)
    return partial(sampler.decode, points, block, boxes=work == "published")


def _time_here(work: str, block: int) -> None:
    space, other = ariel_core.load("toy", dim=16), ariel_core.load("toy", dim=16)
    cold, *warm = (seconds(_prepare(work, block, space, other, seed)) for seed in range(CALLS))
    print(json.dumps([cold, min(warm)]))


def rows() -> Iterator[list[str]]:
    runs = [(work, 0) for work in ("decode", "encode", "singly", "together")]
    runs += product(["sampler", "published", "limit"], BLOCKS)
    found: dict[tuple[str, int], list[list[float]]] = {run: [] for run in runs}
    for work, block in runs * PROCESSES:  # in turns, so that a slow minute hurts all alike
        command = [sys.executable, "-m", "benchmarks.speed.coder", work, str(block)]
        found[work, block].append(json.loads(subprocess.check_output(command)))

    def least(work: str, i: int) -> float:
        """Return the time of its quickest block: cold if i is 0, and warm if it is 1."""
        own = (times for (name, _), times in found.items() if name == work)
        return min(median(t[i] for t in times) for times in own)

    def rate(ours: str, theirs: str, form: str = "{:.2f}×") -> list[str]:
        return [form.format(least(theirs, i) / least(ours, i)) for i in (0, 1)]

    yield ["decode 10,000 random points", "the fastest float32 sampler", *rate("decode", "sampler")]
    yield ["the same", "the published algorithm in float32", *rate("decode", "published")]
    yield ["the same", "the bare float64 network", *rate("decode", "limit", "{:.0%}")]
    yield ["encode 10,000 sentences", "our decode", *rate("encode", "decode")]
    alone = rate("together", "singly", "{:.1f}×")
    yield ["the time to decode one point a call", "its share of a batch of 300", *alone]


if __name__ == "__main__":
    _time_here(sys.argv[1], int(sys.argv[2]))
