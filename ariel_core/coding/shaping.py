"""Temperature, top-k and top-p, in that order. The weights stay integers, so the coder is exact."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np

from ariel_core.coding.prefixes import Indexes, Weights, Wrapper
from ariel_core.coding.weights import to_weights
from ariel_core.errors import ArielError, quoted

COLDEST, HOTTEST = 0.001, 100


class Shaping(NamedTuple):
    temperature: float = 1.0
    top_k: int | None = None
    top_p: float = 1.0

    @classmethod
    def checked(cls, temperature: Any = 1.0, top_k: Any = None, top_p: Any = 1.0) -> Self:
        def is_a(kind: type, value: object) -> bool:
            return isinstance(value, kind) and not isinstance(value, bool)

        if not (is_a(Real, temperature) and COLDEST <= temperature <= HOTTEST):
            raise ArielError(
                f"The temperature must be from {COLDEST} to {HOTTEST}, not {quoted(temperature)}. "
                "For greedy decoding, set top-k to 1."
            )
        if not (top_k is None or (is_a(Integral, top_k) and 1 <= top_k <= 10**9)):
            raise ArielError(f"Top-k must be a whole number from 1 up, not {quoted(top_k)}.")
        if not (is_a(Real, top_p) and 0 < top_p <= 1):
            raise ArielError(f"Top-p must be above 0 and at most 1, not {quoted(top_p)}.")
        return cls(float(temperature), top_k and int(top_k), float(top_p))

    @property
    def cuts(self) -> bool:
        return self.top_k is not None or self.top_p < 1

    def applied(self, weights: Weights) -> Weights:
        if self.temperature != 1:
            weights = temper(weights, self.temperature)
        return truncate(weights, self.top_k, self.top_p) if self.cuts else weights


PLAIN = Shaping()


def temper(weights: Weights, temperature: float) -> Weights:
    """Weights to the power 1 / temperature. No slab is lost, and none is made."""
    with np.errstate(divide="ignore"):
        return to_weights(np.log(weights) / temperature) * (weights > 0)


def truncate(weights: Weights, top_k: int | None, top_p: float) -> Weights:
    """Keep the k heaviest, and of those the fewest that hold the share p. Ties go to the first.

    >>> truncate(np.array([[1, 4, 2, 2, 1]]), None, 0.6).tolist()
    [[0, 4, 2, 0, 0]]
    """
    ranked = np.sort(weights, axis=1)[:, ::-1][:, :top_k]
    kept = np.full((len(weights), 1), ranked.shape[1])
    if top_p < 1:
        sums = ranked.cumsum(axis=1)
        kept = 1 + (sums / sums[:, -1:] < top_p).sum(axis=1, keepdims=True)
    lightest = np.take_along_axis(ranked, kept - 1, axis=1)
    heavier, tied = weights > lightest, weights == lightest
    room = kept - heavier.sum(axis=1, keepdims=True)
    truncated: Weights = weights * (heavier | (tied & (tied.cumsum(axis=1) <= room)))
    return truncated


@dataclass(frozen=True)
class Reshaped(Wrapper):
    """Any language model under a shaping."""

    shaping: Shaping

    def start(self) -> tuple[Weights, Any]:
        return self._shape(*self.model.start())

    def step(self, state: Any, rows: Indexes, tokens: Indexes) -> tuple[Weights, Any]:
        return self._shape(*self.model.step(state, rows, tokens))

    def _shape(self, weights: Weights, state: Any) -> tuple[Weights, Any]:
        return self.shaping.applied(weights), state
