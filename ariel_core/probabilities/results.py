"""What is known of the probability of one alternative, however it was measured."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from ariel_core.probabilities.confidence import Interval, clipped, narrowed

ROUNDING = 2**-42  # more than floats can lose in a product of 512 shares and one sum
TINY = 1e-300  # it stands for any area too small for a float


@dataclass(frozen=True)
class Measured:
    """A probability's bounds and estimate. The bounds and `interval` allow for cut-off texts."""

    low: float
    high: float
    estimate: float | None  # of what is found before the length limit; None if no sample can tell
    sampling_interval: Interval  # that of the estimate
    interval: Interval
    cut_off: float  # the area of undecided texts that the length limit stopped, estimated

    @classmethod
    def exact(cls, found: float, cut_off: float) -> Self:
        """Return the result of adding up all the texts of a language."""
        low, high = rounded_outward([found], [found, cut_off])
        exact = cls(low, high, found, (found, found), (found, found + cut_off), cut_off)
        return exact.within(0, 1)

    @property
    def is_cut_short(self) -> bool:
        """Whether the cut-off texts could change the estimate by 0.1%, or by a hundredth of it."""
        return self.cut_off > min(0.001, (self.estimate or self.low) / 100)

    def within(self, low: float, high: float) -> Self:
        """Return this with bounds at least as tight as these, and with all else inside them."""
        low, high = max(low, self.low), min(high, self.high)
        return replace(
            self,
            low=low,
            high=high,
            estimate=None if self.estimate is None else clipped(self.estimate, low, high),
            sampling_interval=narrowed(self.sampling_interval, low, high),
            interval=narrowed(self.interval, low, high),
        )


def rounded_outward(surely: Iterable[float], possibly: Iterable[float]) -> Interval:
    """Return bounds from the areas that surely belong to an event, and from all that may."""
    low, high = math.fsum(surely), math.fsum(possibly)
    return low * (1 - ROUNDING) if low > 1e6 * TINY else 0.0, min(high * (1 + ROUNDING), 1.0)
