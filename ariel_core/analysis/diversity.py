"""Interpolation diversity: how many different good sentences lie on a random line."""

from collections.abc import Sequence

import numpy as np

from ariel_core.analysis import geometry, metrics
from ariel_core.analysis.intervals import Estimate, of_mean
from ariel_core.progress import Progress, silent
from ariel_core.spaces.protocol import LatentSpace


def random_line(space: LatentSpace, number: int, points: int) -> list[str]:
    """The sentences at evenly spaced points of line `number`, whose ends are random points.

    AriEL's line of one number is the same on its first axes whatever d, so a curve over d has
    no noise from drawing new lines.
    """
    first, last = (
        space.random_points(1, np.random.default_rng([number, end]))[0] for end in (0, 1)
    )
    return space.decode(geometry.evenly(first, last, points))


def share(sentences: Sequence[str]) -> float:
    """Distinct grammatical sentences over all.

    >>> share(["is it red ?", "is it red ?", "is it ?", "is it blue ?"])
    0.5
    """
    return metrics.toy_generation(sentences, ())["V"] / 100


def diversity(space: LatentSpace, lines: int, points: int, progress: Progress = silent) -> Estimate:
    shares = []
    for number in range(1, lines + 1):
        shares.append(share(random_line(space, number, points)))
        progress(number / lines, "decoding lines")
    return of_mean(shares, most=1)
