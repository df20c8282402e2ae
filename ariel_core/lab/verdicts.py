"""Whether a method of the lab beat its baseline. A gain counts only if its interval is clear."""

import math
from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ariel_core.evaluation.intervals import Estimate, estimate_mean

Verdict = Literal["beats", "is not clearly different from", "is worse than"]


def of_gain(low: float, high: float) -> Verdict:
    """Judge by the interval of the method's figure less the baseline's, where more is better."""
    return "beats" if low > 0 else "is worse than" if high < 0 else "is not clearly different from"


def of_intervals(method: Sequence[float], baseline: Sequence[float]) -> Verdict:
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


def ordering_findings(result: Any) -> Iterator[str]:
    """Yield a verdict on training against the beam, at the width of training and without a beam."""
    exact = {(row["scoring"], row["width"]): row["exact"] for row in result["rows"]}
    for width in (result["training_width"], 1):
        ours, theirs = exact["global", width], exact["local", width]
        yield (
            f"At width {width}, tuning against the beam {of_intervals(ours, theirs)} tuning word "
            f"by word: {in_words(ours, '.1f')} against {in_words(theirs, '.1f')}."
        )


def _at_entropy(sweep: Sequence[Any], entropy: float, values: Sequence[float]) -> float:
    """Interpolate a generator's values to the temperature at which it has this entropy."""
    return float(np.interp(entropy, [row["entropy"] for row in sweep], values))


def gan_findings(result: Any) -> Iterator[str]:
    """Yield a verdict on each GAN against maximum likelihood, at temperature 1 and at all.

    A temperature counts only if maximum likelihood was measured on both sides of its diversity.
    """
    first, *others = result["moved"]
    sweep = [row for row in result["rows"] if row["generator"] == first]
    curves = list(zip(*(row["quality"] for row in sweep), strict=True))
    least, most = sweep[0]["entropy"], sweep[-1]["entropy"]
    for name in others:
        pairs = {
            row["temperature"]: (row["quality"], [_at_entropy(sweep, entropy, c) for c in curves])
            for row in result["rows"]
            if row["generator"] == name and least <= (entropy := row["entropy"]) <= most
        }
        (ours, theirs), found = pairs[1], [of_intervals(*pair) for pair in pairs.values()]
        yield (
            f"At temperature 1, {name} {of_intervals(ours, theirs)} {first} at the same diversity: "
            f"{in_words(ours, '.1f')} against {in_words(theirs, '.1f')}. Of {len(found)} "
            f"temperatures, it wins at {found.count('beats')} and loses at "
            f"{found.count('is worse than')}. It has moved {result['moved'][name]:.2f} bits a "
            "sentence from its start."
        )


def oracle_findings(result: Any) -> Iterator[str]:
    """Yield a verdict on each arm of the oracle experiment, and on SeqGAN against the control."""
    sweep = result["likelihood"]
    arms: dict[str, list[Any]] = {}
    for run in result["runs"]:
        arms.setdefault(run["arm"], []).append(run)
    curve = [row["nats"] for row in sweep]
    for arm, runs in arms.items():
        nats = np.array([run["nats"] for run in runs])
        level = np.array([_at_entropy(sweep, run["entropy"], curve) for run in runs])
        gain = mean_gain(level - nats, shared_baseline=True)
        yield (
            f"{arm[0].upper()}{arm[1:]} {of_gain(*gain[1:])} maximum likelihood at the same "
            f"diversity: it scores {nats.mean():.2f}, a gain of {in_words(gain, '+.2f')}."
        )
    ours, control = (np.array([r["nats"] for r in arms[a]]) for a in ("SeqGAN", "constant reward"))
    gain = mean_gain(control - ours)
    yield (
        f"By the oracle's score alone, SeqGAN {of_gain(*gain[1:])} the constant reward: a gain of "
        f"{in_words(gain, '+.2f')}."
    )
