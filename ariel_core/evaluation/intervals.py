"""Estimates with 95% confidence intervals, which cover the luck of sampling, not of training.

SciPy's statistics are slow to import, and a page that shows stored estimates needs none.
"""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

_Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    def in_words(self) -> str:
        return "{} ({} to {})".format(*map(format_number, self))


def estimate_percentage(count: int, total: int) -> Estimate:
    """Return count / total in %, with Wilson's interval, which has a width even at 0 and 100."""
    from scipy import stats

    interval = stats.binomtest(count, total).proportion_ci(method="wilson")
    return Estimate(100 * count / total, 100 * float(interval.low), 100 * float(interval.high))


def estimate_mean(values: Sequence[float], limits: tuple[float, float] = (0, math.inf)) -> Estimate:
    """Return the mean of independent values, with Student's interval kept within the limits."""
    from scipy.special import stdtrit  # Student's t, at a third of the import time of scipy.stats

    n, mean = len(values), float(np.mean(values))
    margin = stdtrit(n - 1, 0.975) * np.std(values, ddof=1) / math.sqrt(n) if n > 1 else 0.0
    return Estimate(mean, *np.clip([mean - margin, mean + margin], *limits).tolist())


def estimate_rank_correlation(x: Sequence[float], y: Sequence[float]) -> Estimate | None:
    """Return Spearman's correlation with Fieller's interval, or None if too little varies."""
    from scipy import stats

    if len(x) < 4 or len(set(x)) < 2 or len(set(y)) < 2:
        return None
    rho = float(stats.spearmanr(x, y).statistic)
    centre = math.atanh(min(max(rho, -1 + 1e-12), 1 - 1e-12))
    margin = _Z * math.sqrt(1.06 / (len(x) - 3))
    return Estimate(rho, math.tanh(centre - margin), math.tanh(centre + margin))


def leaders(estimates: Mapping[str, Estimate]) -> list[str]:
    """Return the names of the estimates that no other clearly beats, going by the intervals.

    >>> leaders({"a": Estimate(9, 8, 10), "b": Estimate(7, 5, 9), "c": Estimate(2, 1, 3)})
    ['a', 'b']
    """
    best = max((estimate.low for estimate in estimates.values()), default=0)
    return [name for name, estimate in estimates.items() if estimate.high >= best]


def format_number(value: float) -> str:
    """Round a number for a table, with more digits near 0 and 100, so that 99.96 is not 100.

    >>> format_number(53.01), format_number(99.96), format_number(100)
    ('53', '99.96', '100')
    """
    digits = 3 if value > 99.99 else 2 if value > 99.5 or abs(value) < 1 else 1
    return f"{round(value, digits):g}"
