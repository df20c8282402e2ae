"""AriEL as a latent space: text in, exact points out, and back."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Box, Point
from ariel_core.coding.points import as_point, as_points, check_dim, random_points
from ariel_core.errors import check_each
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.protocol import check_sampling, normal_to_unit
from ariel_core.spaces.trace import Trace, trace

_CHUNK = 2**14  # sentences on their way at a time


class ArielSpace:
    """The cube [0, 1]^dim, in which each sentence owns a box as large as its probability."""

    def __init__(self, language: TextModel, dim: int) -> None:
        self.language = language
        self._dim = check_dim(dim)

    @property
    def dim(self) -> int:
        return self._dim

    @property
    def fingerprint(self) -> str:
        """Equal for two models only if every border is the same. It does not depend on `dim`."""
        return self.language.fingerprint

    def encode(self, sentences: Iterable[str]) -> list[Point]:
        """The centre of each sentence's box."""
        tokens = check_each(sentences, "sentence", self.language.tokens)
        chunks = (self.language.encode(tokens[i : i + _CHUNK]) for i in _starts(len(tokens)))
        return [centre for routes in chunks for centre in routes.centres(self.dim)]

    def decode(self, points: Any) -> list[str]:
        """The sentence at each point. Coordinates are Fractions, floats or decimal strings."""
        return list(map(self.language.vocabulary.decode, self.decode_tokens(points)))

    def box(self, sentence: str) -> Box:
        (box,) = self.language.boxes([self.language.tokens(sentence)], self.dim)
        return box

    def trace(self, point: Any) -> Trace:
        """How a point is decoded, cut by cut."""
        return trace(self.language, as_point(point, self.dim))

    def sample(self, n: int, *, seed: int | None = None) -> list[str]:
        """The sentences at n uniform random points: ordinary samples of the language model."""
        return list(map(self.language.vocabulary.decode, self.sample_tokens(n, seed)))

    def sample_tokens(self, n: int, seed: int | None) -> Iterator[Sequence[int]]:
        n, seed = check_sampling(n, seed)
        random, longest = Random(seed), self.language.model.max_length
        for first in _starts(n):
            points = random_points(min(_CHUNK, n - first), self.dim, longest, random)
            yield from self.language.decode(points).sentences()

    def decode_tokens(self, points: Any) -> list[Sequence[int]]:
        chunks = as_points(points, self.dim).chunks(_CHUNK, self.language.model.max_length)
        return [tokens for chunk in chunks for tokens in self.language.decode(chunk).sentences()]

    def random_points(self, n: int, random: np.random.Generator) -> NDArray[np.float64]:
        return random.random((n, self.dim))

    def from_normal(self, noise: NDArray[np.float64]) -> NDArray[np.float64]:
        return normal_to_unit(noise)

    def __repr__(self) -> str:
        return f"ArielSpace(dim={self.dim}, fingerprint={self.fingerprint!r})"


def _starts(n: int) -> range:
    return range(0, n, _CHUNK)
