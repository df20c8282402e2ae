"""The one place where a network's logits become integers.

A network's last bits change with the batch size, the thread count and the CPU, and a moved border
loses a sentence. So the network runs in float64, its logits are rounded to a grid some 10^13 times
coarser than that noise, and the rest is a table of integers. Changing anything here moves every
stored point.
"""

from decimal import Context, Decimal
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Weights

GRID = 64  # steps to a nat: a weight is within 0.8% of the true exponential
TOP = 2**32  # the likeliest token's weight
_PIVOT = np.float64(2**52 / GRID)  # from here up, floats are 1 / GRID apart


@cache
def table() -> NDArray[np.int64]:
    """Return TOP × exp(-k / GRID) down to the floor of 1, without the platform's `exp`."""
    context = Context(prec=40)
    factor, weight, entries = context.exp(context.divide(-1, GRID)), Decimal(TOP), [TOP]
    while entries[-1] > 1:
        weight = context.multiply(weight, factor)
        entries.append(round(weight))
    return np.array(entries, dtype=np.int64)


def to_weights(logits: NDArray[np.float64], out: Weights | None = None) -> Weights:
    """Return weights in proportion to exp(logit), and never below 1. The logits are overwritten.

    Adding the pivot rounds to the grid, and leaves the number of steps in the float's low bits.

    >>> to_weights(np.array([[0.0, -1.0, -99.0]])).tolist()
    [[4294967296, 1580030169, 1]]
    """
    np.subtract(logits.max(axis=1, keepdims=True), logits, out=logits)
    logits += _PIVOT
    steps = logits.view(np.int64)
    steps -= _PIVOT.view(np.int64)
    weights: Weights = table().take(steps, mode="clip", out=out)
    return weights


def scaled_to_weights(numbers: NDArray[np.float64]) -> Weights:
    """Return weights in proportion to each row of numbers, of any scale. Only a zero stays zero.

    The scale is a power of two, which is exact in floats. So whole numbers up to `TOP` keep their
    ratios exactly, and other numbers are rounded to 32 bits of the largest.

    >>> scaled_to_weights(np.array([3.0, 1.0, 0.0, 1e-99])).tolist()
    [3221225472, 1073741824, 0, 1]
    """
    _, exponent = np.frexp(numbers.max(axis=-1, keepdims=True))
    scaled = np.rint(np.ldexp(numbers, TOP.bit_length() - 1 - exponent))
    weights: Weights = np.maximum(scaled, numbers > 0).astype(np.int64)
    return weights


def heaviest_first(weights: Weights, most: int) -> list[int]:
    """Return the indexes of the largest weights above zero. Ties go to the first.

    >>> heaviest_first(np.array([2, 0, 5, 2]), 4)
    [2, 0, 3]
    """
    least = np.partition(weights, -most).item(-most) if most < len(weights) else 0
    kept = np.flatnonzero(weights >= max(least, 1))
    ranked: list[int] = kept[np.argsort(-weights[kept], kind="stable")[:most]].tolist()
    return ranked
