"""What a model says of the probability of some sentences."""

from collections.abc import Sequence
from typing import NamedTuple


class Likelihood(NamedTuple):
    bits: Sequence[float]  # for each sentence; a VAE gives an upper bound
    divergences: Sequence[float] = ()  # a VAE's KL for each sentence, in nats
    active_units: int | None = None  # the axes of a VAE's code that depend on the sentence
