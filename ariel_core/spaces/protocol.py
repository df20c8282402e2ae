"""What AriEL and its rivals have in common, and all that `analysis` needs of them."""

from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ariel_core.errors import check_count

MAX_SAMPLES = 10_000_000


class LatentSpace(Protocol):
    @property
    def dim(self) -> int: ...

    def encode(self, sentences: Iterable[str]) -> Any:
        """A row of `dim` numbers for each sentence."""

    def decode(self, points: Any) -> list[str]: ...

    def sample(self, n: int, *, seed: int | None = None) -> list[str]: ...

    def random_points(self, n: int, random: np.random.Generator) -> NDArray[np.float64]:
        """Points as `sample` draws them, in floats."""

    def from_normal(self, noise: NDArray[np.float64]) -> NDArray[np.float64]:
        """Points that are spread as `sample`'s if the noise is standard normal."""


def check_seed(seed: object) -> int | None:
    return None if seed is None else check_count(seed, "The seed", 2**64 - 1)


def check_sampling(n: object, seed: object) -> tuple[int, int | None]:
    return check_count(n, "The number of samples", MAX_SAMPLES), check_seed(seed)


def normal_to_unit(noise: NDArray[np.float64]) -> NDArray[np.float64]:
    """Standard normal numbers made uniform on [0, 1], in the same order."""
    from scipy.special import ndtr  # slow to import

    shares: NDArray[np.float64] = ndtr(noise)
    return shares
