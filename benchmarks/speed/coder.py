"""Decoding and encoding with `toy` at d = 16.

Cold is the first call in a new process, after loading. Warm is the best of the later calls.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

import numpy as np

import ariel_core
from ariel_core.bundled import PRETRAINED
from ariel_core.lab.tuning import open_lstm
from ariel_core.models.exact import ExactLstm
from benchmarks.speed import baselines

N, FEW, PROCESSES, CALLS = 10_000, 300, 3, 4
BLOCKS = (312, 625, 1250, 2500)  # each baseline is timed with all of these, and its best counts


def _prepare(work: str, block: int) -> Callable[[int], Callable[[], object]]:
    """From a seed to the call that is timed. Each call has new points."""
    space = ariel_core.load("toy", dim=16)
    other = ariel_core.load("toy", dim=16)  # makes the inputs, so that `space` stays cold
    language, model, network = (
        space.language,
        space.language.model,
        open_lstm(PRETRAINED / "toy")[1],
    )
    assert isinstance(model, ExactLstm)

    def call(seed: int) -> Callable[[], object]:
        points = np.random.default_rng(seed).random((N, 16))
        if work == "decode":
            return partial(space.decode, points)
        if work == "encode":
            return partial(space.encode, other.decode(points))
        if work == "singly":
            return lambda: [space.decode(points[i : i + 1]) for i in range(FEW)]
        if work == "together":
            return partial(space.decode, points[:FEW])
        if work == "numpy":
            return partial(baselines.NumpySampler(language, network).decode, points, block)
        if work == "textbook":
            return partial(baselines.textbook, language, network, points, block)
        if work == "limit":
            forest = baselines.trees(other.decode_tokens(points), block)
            return partial(baselines.bare_network, model, forest)
        sampler = baselines.TorchSampler(language, network)
        return partial(sampler.decode, points, block, boxes=work == "published")

    return call


def _time_here(work: str, block: int) -> None:
    prepare, seconds = _prepare(work, block), []
    for seed in range(CALLS):
        call, began = prepare(seed), time.perf_counter()
        call()
        seconds.append(time.perf_counter() - began)
    print(json.dumps([seconds[0], min(seconds[1:])]))


def rows() -> Iterator[list[str]]:
    runs = [(work, 0) for work in ("decode", "encode", "singly", "together")]
    runs += [
        (work, block)
        for work in ("numpy", "torch", "textbook", "published", "limit")
        for block in BLOCKS
    ]
    found: dict[tuple[str, int], list[list[float]]] = {run: [] for run in runs}
    for work, block in runs * PROCESSES:  # in turns, so that a slow minute hurts all alike
        command = [sys.executable, "-m", "benchmarks.speed.coder", work, str(block)]
        found[work, block].append(json.loads(subprocess.check_output(command)))

    def seconds(works: str, i: int) -> float:
        """The least of some works, whose names are parted by spaces."""
        own = (times for (work, _), times in found.items() if work in works.split())
        return min(median(t[i] for t in times) for times in own)

    def rate(ours: str, theirs: str, form: str = "{:.2f}×") -> list[str]:
        return [form.format(seconds(theirs, i) / seconds(ours, i)) for i in (0, 1)]

    print({run[0]: round(seconds(run[0], 1), 3) for run in runs}, "seconds", file=sys.stderr)
    decode = "decode 10,000 random points"
    yield [
        decode,
        "the fastest float32 sampler",
        "≥ 1.25× its rate",
        *rate("decode", "numpy torch"),
    ]
    yield ["the same", "the fastest float32 sampler in torch", "–", *rate("decode", "torch")]
    yield ["the same", "a sampler on `nn.LSTM`, untuned", "–", *rate("decode", "textbook")]
    yield ["the same", "the published algorithm in float32", "–", *rate("decode", "published")]
    yield ["the same", "the bare float64 network", "≥ 65%", *rate("decode", "limit", "{:.0%}")]
    yield ["encode 10,000 sentences", "our decode", "≥ 0.8× its rate", *rate("encode", "decode")]
    alone = rate("together", "singly", "{:.1f}×")
    yield ["decode one point a call", "its share of a batch of 300", "≤ 6× the time", *alone]


if __name__ == "__main__":
    _time_here(sys.argv[1], int(sys.argv[2]))
