"""95% intervals for what is estimated from evenly spread samples."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

_Z = 1.959964

Interval = tuple[float, float]


class Spread(NamedTuple):
    """What an interval needs to know of some terms, none of which is negative."""

    total: float
    variance: float  # of the total, if the terms are independent
    largest: float

    @classmethod
    def of(cls, terms: Collection[float], count: int) -> Self:
        """Describe so many terms. Those that are not given are zero."""
        total = math.fsum(terms)
        mean = total / max(count, 1)
        variance = sum((term - mean) ** 2 for term in terms) + (count - len(terms)) * mean**2
        return cls(total, variance, max(terms, default=0))


def of_a_sum(terms: Sequence[float], possible_term: float) -> Interval:
    """Return `of_sums` for one list of terms.

    >>> [round(end, 1) for end in of_a_sum([0] * 100, 1)]
    [0.0, 3.7]
    """
    return of_sums([Spread.of(terms, len(terms))], possible_term)


def of_sums(parts: Sequence[Spread], possible_term: float) -> Interval:
    """Return an interval for the mean of a sum whose terms are not negative, and a few large.

    It is Fay and Feuer's gamma interval, whose upper end allows for one more term as large as any
    could have been. The terms that were seen cannot tell that size: a word may be nearly certain
    after a rare prefix that no sample met. The variance is that of independent terms, which
    evenly spread ones seldom exceed.
    """
    totals, variances, largest = zip(*parts, strict=True)
    total, variance, unseen = sum(totals), sum(variances), max(*largest, possible_term)
    return (
        _gamma_quantile(total, variance + max(largest) ** 2, -_Z),
        _gamma_quantile(total + unseen, variance + unseen**2, _Z),
    )


def _gamma_quantile(mean: float, variance: float, z: float) -> float:
    """Return a quantile by Wilson and Hilferty: a gamma variable's cube root is nearly normal."""
    if mean**2 == 0:
        return 0.0
    spread = variance / mean**2 / 9
    return mean * max(1 - spread + z * math.sqrt(spread), 0) ** 3


def of_a_share(hits: int, n: int) -> Interval:
    """Return Wilson's interval, with the continuity correction that rare events need.

    >>> [round(end, 3) for end in of_a_share(15, 148)]
    [0.06, 0.164]
    """

    def wilson(hits: float, z: float) -> float:
        return (hits + z**2 / 2 + z * math.sqrt(hits * (n - hits) / n + z**2 / 4)) / (n + z**2)

    return wilson(hits - 0.5, -_Z) if hits else 0.0, wilson(hits + 0.5, _Z) if hits < n else 1.0


def clipped(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def narrowed(interval: Interval, low: float, high: float) -> Interval:
    """Return the part of an interval within proven bounds, or the bounds if it has none.

    >>> narrowed((0.1, 0.3), 0.2, 0.5), narrowed((0.0, 0.1), 0.2, 0.5)
    ((0.2, 0.3), (0.2, 0.5))
    """
    first, last = max(interval[0], low), min(interval[1], high)
    return (first, last) if first <= last else (low, high)
