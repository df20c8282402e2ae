"""What AriEL and its rivals have in common, and all that `evaluation` needs of them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Point
from ariel_core.coding.numbers import PointsLike
from ariel_core.errors import ArielError, check_count, quoted
from ariel_core.models.card import Card
from ariel_core.models.likelihood import Likelihood
from ariel_core.text.vocabulary import Vocabulary

MAX_SAMPLES = 10_000_000

Matrix = NDArray[np.float64]
Codes = np.ndarray[tuple[int, int], np.dtype[np.float32]]  # (rows, dim)
Rounded = np.ndarray[tuple[int, int], np.dtype[np.float16 | np.float32 | np.float64]]
FloatType = type[float | np.float16 | np.float32 | np.float64] | np.dtype[np.generic] | str
SampledFrom = Literal["cube", "prior", "training box"]


class Codec(Protocol):
    """The part of a latent space that an outside encoder can play too."""

    @property
    def dim(self) -> int: ...

    @property
    def width(self) -> int:
        """The d in its name. A Transformer's code has so many numbers for each place."""

    @property
    def fingerprint(self) -> str: ...

    @property
    def grammar(self) -> str | None:
        """What can judge its sentences, if anything can: "toy", or the text of a grammar."""

    @property
    def is_slow(self) -> bool:
        """Whether a thousand samples would take minutes."""

    @property
    def sampled_from(self) -> SampledFrom: ...

    def encode(self, sentences: Iterable[str]) -> list[Point] | Codes:
        """Return a row of `dim` numbers for each sentence."""

    def decode(self, points: PointsLike) -> list[str]: ...

    def random_points(self, n: int, random: np.random.Generator) -> Matrix:
        """Return points as `sample` draws them, in floats."""

    def normal_form(self, sentence: str) -> str:
        """Return what a perfect round trip would give. Refuse unknown words, and too many."""

    def resized(self, dim: int) -> "Codec | None":
        """Return the same model with `dim` axes, or None if it was trained for its own number."""


class LatentSpace(Codec, Protocol):
    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def card(self) -> Card | None:
        """How its model was made. None if that is not known."""

    @property
    def bounds(self) -> Matrix:
        """Two rows: the corners of a box that holds the codes of its training sentences."""

    def sample(self, n: int, *, seed: int | None = None) -> list[str]: ...

    def from_normal(self, noise: Matrix) -> Matrix:
        """Return points that are spread as `sample`'s if the noise is standard normal."""

    def likelihood(self, sentences: Iterable[str]) -> Likelihood | None:
        """Return the sentences' likelihood, or None if the model gives them no probability."""

    def teacher_forced(self, sentences: Iterable[str]) -> list[str] | None:
        """Return what the decoder writes when told the true words so far, or None without one."""


def check_float_type(dtype: FloatType) -> np.dtype[np.generic]:
    with suppress(TypeError, ValueError):
        if np.dtype(dtype) in (np.float16, np.float32, np.float64):
            return np.dtype(dtype)
    raise ArielError(f"The dtype must be NumPy's float16, float32 or float64, not {quoted(dtype)}.")


def check_seed(seed: object) -> int | None:
    return None if seed is None else check_count(seed, "The seed", 2**64 - 1)


def check_sampling(n: object, seed: object) -> tuple[int, int | None]:
    return check_count(n, "The number of samples", MAX_SAMPLES), check_seed(seed)


def normal_to_unit(noise: Matrix) -> Matrix:
    """Return standard normal numbers made uniform on [0, 1], in the same order."""
    from scipy.special import ndtr  # slow to import

    shares: Matrix = ndtr(noise)
    return shares
