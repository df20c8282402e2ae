"""95% intervals for what is estimated from evenly spread samples."""

import math
from collections.abc import Sequence
from itertools import pairwise

_Z = 1.959964

Interval = tuple[float, float]


def of_a_sum(terms: Sequence[float], usual_term: float) -> Interval:
    """For the expectation of a sum of terms that are not negative, and of which a few may be large.

    It is Fay and Feuer's gamma interval, whose upper end allows for one more term as large as the
    largest, or as `usual_term` if all are zero. Neighbouring terms come from neighbouring places,
    so the variance is taken from their differences.

    >>> [round(end, 1) for end in of_a_sum([0] * 100, 1)]
    [0.0, 3.7]
    """
    total, largest = math.fsum(terms), max(terms, default=0) or usual_term
    variance = sum((b - a) ** 2 for a, b in pairwise(terms)) / 2 + largest**2
    return _gamma_quantile(total, variance, -_Z), _gamma_quantile(total + largest, variance, _Z)


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """By Wilson and Hilferty: the cube root of a gamma variable is nearly normal."""
    if mean**2 == 0:
        return 0.0
    spread = variance / mean**2 / 9
    return mean * max(1 - spread + z * math.sqrt(spread), 0) ** 3


def of_a_share(hits: int, n: int) -> Interval:
    """Wilson's interval.

    >>> [round(end, 2) for end in of_a_share(50, 100)]
    [0.4, 0.6]
    """
    centre, half = hits + _Z**2 / 2, _Z * math.sqrt(hits * (n - hits) / n + _Z**2 / 4)
    return (centre - half) / (n + _Z**2), (centre + half) / (n + _Z**2)


def clipped(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
