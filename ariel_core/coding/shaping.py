"""The options that reshape a map. The weights stay integers, so the coder is exact.

`OPTIONS` is the table from which the flags, the requests and the messages follow. The viewer has
the same table in `web/engine/coding/shaping.ts`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Indexes, Weights, Wrapper
from ariel_core.coding.weights import to_weights
from ariel_core.errors import ArielError, quoted

_ALWAYS_HASHED = ("temperature", "top_k", "top_p")  # as in the released fingerprints


class ShapingOption(NamedTuple):
    kind: type[int] | type[float]
    allows: Callable[[float], bool]
    refusal: str  # with a place for the value
    help: str

    def checked(self, value: Any) -> float:
        is_number = isinstance(value, Integral if self.kind is int else Real)
        if isinstance(value, bool) or not (is_number and self.allows(value)):
            raise ArielError(self.refusal.format(quoted(value)))
        return self.kind(value)


OPTIONS = {
    "temperature": ShapingOption(
        float,
        lambda temperature: 0.001 <= temperature <= 100,
        "The temperature must be from 0.001 to 100, not {}. For greedy decoding, set top-k to 1.",
        "Below 1, large boxes grow; above, small.",
    ),
    "top_k": ShapingOption(
        int,
        lambda k: 1 <= k <= 10**9,
        "Top-k must be a whole number from 1 up, not {}.",
        "Keep so many of the likeliest tokens at each cut.",
    ),
    "top_p": ShapingOption(
        float,
        lambda p: 0 < p <= 1,
        "Top-p must be above 0 and at most 1, not {}.",
        "Keep the fewest tokens that hold this share.",
    ),
    "min_p": ShapingOption(
        float,
        lambda p: 0 <= p <= 1,
        "Min-p must be from 0 to 1, not {}.",
        "Keep the tokens that are at least this share as likely as the likeliest.",
    ),
}


class Shaping(NamedTuple):
    """The options in the order in which they act. Each does nothing at its default."""

    temperature: float = 1.0
    top_k: int | None = None
    top_p: float = 1.0
    min_p: float = 0.0

    @classmethod
    def checked(cls, **given: Any) -> Self:
        """Return the options among some named values, checked. Other names are ignored."""
        values: dict[str, Any] = {
            name: OPTIONS[name].checked(given[name])
            for name, default in cls._field_defaults.items()
            if given.get(name, default) is not default
        }
        return cls(**values)

    def in_words(self) -> list[str]:
        """Return each option that is not at its default, with its value, for a title."""
        return [f"{LABELS[name]} {value:g}" for name, value in self.changed.items()]

    @property
    def changed(self) -> dict[str, Any]:
        """The options that are not at their defaults."""
        defaults = self._field_defaults
        return {name: value for name, value in self._asdict().items() if value != defaults[name]}

    @property
    def hashed(self) -> list[object]:
        """What goes into a fingerprint. A later option adds nothing while it is at its default."""
        later = [pair for pair in self.changed.items() if pair[0] not in _ALWAYS_HASHED]
        return [*(getattr(self, name) for name in _ALWAYS_HASHED), *later]

    @property
    def truncates(self) -> bool:
        """Whether a token can lose its slab, as it can by every option but the temperature."""
        return self._replace(temperature=1.0) != PLAIN

    def applied(self, weights: Weights) -> Weights:
        if self.temperature != 1:
            weights = temper(weights, self.temperature)
        if self.top_k is not None or self.top_p < 1:
            weights = truncate(weights, self.top_k, self.top_p)
        return np.where(near_the_top(weights, self.min_p), weights, 0) if self.min_p else weights


PLAIN = Shaping()
LABELS = {name: name.replace("_", "-") for name in OPTIONS}  # in messages, and as flags


def temper(weights: Weights, temperature: float) -> Weights:
    """Return weights to the power 1 / temperature. No slab is lost, and none is made."""
    with np.errstate(divide="ignore"):
        return np.where(weights > 0, to_weights(np.log(weights) / temperature), 0)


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
    return np.where(heavier | (tied & (tied.cumsum(axis=1) <= room)), weights, 0)


def near_the_top(weights: Weights, min_p: float) -> NDArray[np.bool]:
    """Return which weights of each row are at least this share of its heaviest.

    >>> near_the_top(np.array([30, 3, 2]), 0.1).tolist()
    [True, True, False]
    """
    return np.asarray(weights / weights.max(axis=-1, keepdims=True) >= min_p)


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
