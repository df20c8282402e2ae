"""What exactness costs: `python benchmarks/rounding.py`. All figures are ratios within one run."""

import time
from collections.abc import Callable

import numpy as np
import torch

from ariel_core.bundled import PRETRAINED
from ariel_core.coding.weights import to_weights
from ariel_core.models import folder
from ariel_core.models.lstm import Lstm
from ariel_core.models.shapes import LstmShape

ROWS = 1000


def seconds(work: Callable[[], object]) -> float:
    """The best of many runs, in processor time."""
    times = []
    for _ in range(30):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def main() -> None:
    torch.set_num_threads(1)
    path = PRETRAINED / "toy"
    network = folder.read_network(path, folder.read_card(path), LstmShape())
    assert isinstance(network, Lstm)
    tokens = torch.arange(ROWS) % 840
    inexact = seconds(lambda: network.step(None, tokens)[0].softmax(dim=1).cumsum(dim=1))
    network.double()
    logits = network.step(None, tokens)[0].numpy()
    step = seconds(lambda: network.step(None, tokens))
    rounding = seconds(lambda: np.cumsum(to_weights(logits), axis=1))
    print(f"rounding and summing / the float64 network step: {rounding / step:.2f}")
    print(f"an exact step / a float32 step with softmax: {(step + rounding) / inexact:.2f}")


if __name__ == "__main__":
    main()
