"""95% intervals. They cover the luck of sampling, not that of training.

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


def of_share(percent: float, n: int) -> Estimate:
    """Wilson's interval, which stays honest at 0 and 100."""
    from scipy import stats

    interval = stats.binomtest(round(percent * n / 100), n).proportion_ci(method="wilson")
    return Estimate(percent, 100 * float(interval.low), 100 * float(interval.high))


def of_mean(values: Sequence[float], most: float = math.inf, least: float = 0.0) -> Estimate:
    """Student's interval for the mean of independent values from `least` to `most`."""
    from scipy import stats

    mean = float(np.mean(values))
    if len(values) < 2:
        return Estimate(mean, mean, mean)
    margin = float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))
    return Estimate(mean, max(least, mean - margin), min(most, mean + margin))


def of_rank_correlation(x: Sequence[float], y: Sequence[float]) -> Estimate | None:
    """Spearman's, with Fieller's interval. None where there is too little to rank."""
    from scipy import stats

    if len(x) < 4 or len(set(x)) < 2 or len(set(y)) < 2:
        return None
    rho = float(stats.spearmanr(x, y).statistic)
    centre = math.atanh(min(max(rho, -1 + 1e-12), 1 - 1e-12))
    margin = _Z * math.sqrt(1.06 / (len(x) - 3))
    return Estimate(rho, math.tanh(centre - margin), math.tanh(centre + margin))


def leaders(estimates: Mapping[str, Estimate]) -> list[str]:
    """The highest, and those whose interval overlaps its interval.

    >>> leaders({"a": Estimate(9, 8, 10), "b": Estimate(7, 5, 9), "c": Estimate(2, 1, 3)})
    ['a', 'b']
    """
    best = max((estimate.low for estimate in estimates.values()), default=0)
    return [name for name, estimate in estimates.items() if estimate.high >= best]


def in_figures(value: float) -> str:
    """With more digits near 0 and 100, so that nearly all never reads as all.

    >>> in_figures(53.01), in_figures(99.96), in_figures(100)
    ('53', '99.96', '100')
    """
    digits = 3 if value > 99.99 else 2 if value > 99.5 or abs(value) < 1 else 1
    return f"{round(value, digits):g}"
