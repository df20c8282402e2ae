"""Whether a method of the lab beat its baseline. A gain counts only if its interval is clear."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ariel_core.evaluation.intervals import estimate_mean

Verdict = Literal["beats", "does not beat", "is worse than"]


def of_gain(low: float, high: float) -> Verdict:
    """Judge by the interval of the method's figure less the baseline's, where more is better."""
    return "beats" if low > 0 else "is worse than" if high < 0 else "does not beat"


def of_intervals(method: Sequence[float], baseline: Sequence[float]) -> Verdict:
    """Judge by two estimates, each a value with its low end and its high end."""
    return of_gain(method[1] - baseline[2], method[2] - baseline[1])


def of_runs(gains: NDArray[np.float64]) -> Verdict:
    """Judge by the method's gain over the baseline in each of several runs."""
    return of_gain(*estimate_mean(gains.tolist(), limits=(-math.inf, math.inf))[1:])


def _at_entropy(sweep: Sequence[Any], entropy: float, values: Sequence[float]) -> float:
    """Interpolate a generator's values to the temperature at which it has this entropy."""
    return float(np.interp(entropy, [row["entropy"] for row in sweep], values))


def gan_findings(result: Any) -> Iterator[str]:
    """Yield a verdict on each GAN at temperature 1, against maximum likelihood."""
    first, *others = result["moved"]
    sweep = [row for row in result["rows"] if row["generator"] == first]
    for row in result["rows"]:
        if row["generator"] in others and row["temperature"] == 1:
            curves = zip(*(r["quality"] for r in sweep), strict=True)
            level = [_at_entropy(sweep, row["entropy"], curve) for curve in curves]
            yield (
                f"{row['generator']} {of_intervals(row['quality'], level)} {first} at the same "
                f"diversity: {row['quality'][0]:.1f}% against {level[0]:.1f}%. It has moved "
                f"{result['moved'][row['generator']]:.2f} bits a sentence from it."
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
        yield (
            f"{arm[0].upper()}{arm[1:]} {of_runs(level - nats)} maximum likelihood at the same "
            f"diversity: {nats.mean():.2f} nats against {level.mean():.2f}."
        )
    ours, control = (np.array([r["nats"] for r in arms[a]]) for a in ("SeqGAN", "constant reward"))
    yield f"By the oracle's score alone, SeqGAN {of_runs(control - ours)} the constant reward."
