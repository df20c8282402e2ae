"""Whether a method of the lab beat its baseline. A gain counts only if its interval is clear."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ariel_core.evaluation.intervals import Estimate, estimate_mean

Conclusion = Literal["beats", "is not clearly different from", "is worse than"]


def of_gain(low: float, high: float) -> Conclusion:
    """Judge by the interval of the method's figure less the baseline's, where more is better."""
    return "beats" if low > 0 else "is worse than" if high < 0 else "is not clearly different from"


def of_intervals(method: Sequence[float], baseline: Sequence[float]) -> Conclusion:
    """Judge by two estimates, each a value with its low end and its high end."""
    return of_gain(method[1] - baseline[2], method[2] - baseline[1])


def mean_gain(gains: NDArray[np.float64], *, shared_baseline: bool = False) -> Estimate:
    """Return the method's mean gain over the baseline in several runs, with Student's interval.

    If the baseline was measured only once, its error is in every gain and does not average out.
    The interval then allows for as much error in it as there is in one run.
    """
    mean, _, high = estimate_mean(gains.tolist(), limits=(-math.inf, math.inf))
    margin = (high - mean) * math.sqrt(1 + len(gains) if shared_baseline else 1)
    return Estimate(mean, mean - margin, mean + margin)


def relative_error(ratio: float, margin: float, rows: int) -> Estimate:
    """Return a ratio of errors, with an interval that holds for all the rows of its table at once.

    `margin` is that of one ratio at 95%, as a share of it. Bonferroni's correction widens it, since
    among a dozen ratios one may well look low by luck.
    """
    quantile = NormalDist().inv_cdf
    factor = math.exp(margin * quantile(1 - 0.025 / rows) / quantile(0.975))
    return Estimate(ratio, ratio / factor, ratio * factor)


def in_words(estimate: Sequence[float], form: str) -> str:
    """Write a value and its interval, each in this format.

    >>> in_words((0.5, -0.25, 1.25), "+.2f")
    '+0.50 (-0.25 to +1.25)'
    """
    return "{} ({} to {})".format(*(format(x, form) for x in estimate))
