"""An AE, a VAE or a Transformer as a latent space of floats. Opening one imports torch."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import cast, overload

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.numbers import PointsLike
from ariel_core.coding.points import as_vector, point_list
from ariel_core.errors import check_each, warn
from ariel_core.files import check_path
from ariel_core.models import folder
from ariel_core.models.likelihood import Likelihood
from ariel_core.models.shapes import RivalShape
from ariel_core.spaces.protocol import (
    Codes,
    FloatType,
    Matrix,
    Rounded,
    SampledFrom,
    check_float_type,
    check_sampling,
    normal_to_unit,
)
from ariel_core.text.vocabulary import tokenise

_CHUNK = 250  # random points at a time


class RivalSpace:
    """A learned code of `dim` numbers. Unlike AriEL, it may not give a sentence back."""

    is_slow = False

    def __init__(self, files: folder.ModelFiles) -> None:
        from ariel_core.models.networks.rival import Rival
        from ariel_core.models.networks.storage import read_network

        self.files, self.card = files, files.card
        self.network = cast(Rival, read_network(files))
        self.fingerprint = self.card.fingerprint(self.card.weights_sha256)
        self.width = cast(RivalShape, self.card.shape).dim  # `dim`, except in a Transformer
        self.sampled_from: SampledFrom = "prior" if self.network.has_prior else "training box"
        self.grammar = self.card.grammar
        self.vocabulary = self.card.vocabulary.build()

    @property
    def dim(self) -> int:
        """The length of a code. For a Transformer, its width times its places, padding included."""
        return self.network.dim

    @overload
    def encode(self, sentences: Iterable[str], *, dtype: None = None) -> Codes: ...

    @overload
    def encode(self, sentences: Iterable[str], *, dtype: FloatType) -> Rounded: ...

    def encode(self, sentences: Iterable[str], *, dtype: FloatType | None = None) -> Rounded:
        """Return the (n, dim) codes, in float32 by default. A VAE gives its posterior's mean."""
        float_type = check_float_type(np.float32 if dtype is None else dtype)
        codes = self.network.codes_of(self._each_as_tokens(sentences))
        rounded = cast(Rounded, codes.astype(float_type, copy=False))
        if rounded.itemsize < codes.itemsize:
            pairs = zip(self.decode_tokens(codes), self.decode_tokens(rounded), strict=True)
            if changed := sum(before != after for before, after in pairs):
                warn(
                    f"{changed:,} of {len(codes):,} points decode to other sentences in "
                    f"{float_type}. Use float32."
                )
        return rounded

    def decode(self, points: PointsLike) -> list[str]:
        """Return the sentence at each point, by free-running greedy decoding."""
        return list(map(self.vocabulary.decode, self.decode_tokens(points)))

    def sample(self, n: int, *, seed: int | None = None) -> list[str]:
        """Decode random points of a VAE's prior, or else of a box around the training codes."""
        return list(map(self.vocabulary.decode, self.sample_tokens(n, seed)))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a new model folder, which `load` opens."""
        folder.write(check_path(path), self.files)

    def __repr__(self) -> str:
        return f"RivalSpace(kind={self.card.shape.kind!r}, dim={self.dim})"

    def __reduce__(self) -> tuple[type, tuple[folder.ModelFiles]]:
        """Pickle the files' bytes, since torch would send its tensors through shared memory."""
        return RivalSpace, (self.files,)

    # The rest serves the package itself, mostly as a `LatentSpace`.

    def resized(self, dim: int) -> None:
        return None

    @property
    def bounds(self) -> Matrix:
        return np.asarray(self.network.reach.numpy(), dtype=np.float64)

    def tokens(self, text: object) -> list[int]:
        return tokenise(self.vocabulary, text, self.card.max_length)

    def decode_tokens(self, points: PointsLike) -> list[Sequence[int]]:
        is_matrix = isinstance(points, np.ndarray) and points.ndim == 2
        rows = points if is_matrix else point_list(points)  # a large array is not copied whole
        codes = check_each(rows, "point", self._code)
        matrix = np.array(codes, dtype=np.float32)
        return list(self.network.sentences_at(matrix, self.card.max_length))

    def sample_tokens(self, n: int, seed: int | None) -> Iterator[Sequence[int]]:
        n, seed = check_sampling(n, seed)
        random = np.random.default_rng(seed)
        for first in range(0, n, _CHUNK):
            yield from self.decode_tokens(self.random_points(min(_CHUNK, n - first), random))

    def random_points(self, n: int, random: np.random.Generator) -> Matrix:
        if self.network.has_prior:
            return random.standard_normal((n, self.dim))
        low, high = self.bounds
        return random.uniform(low, high, (n, self.dim))

    def from_normal(self, noise: Matrix) -> Matrix:
        if self.network.has_prior:
            return noise
        low, high = self.network.reach.numpy()
        return np.asarray(low + (high - low) * normal_to_unit(noise))

    def normal_form(self, sentence: str) -> str:
        return self.vocabulary.decode(self.tokens(sentence))

    def likelihood(self, sentences: Iterable[str]) -> Likelihood | None:
        return self.network.likelihood(self._each_as_tokens(sentences))

    def teacher_forced(self, sentences: Iterable[str]) -> list[str]:
        written = self.network.teacher_forced(self._each_as_tokens(sentences))
        return list(map(self.vocabulary.decode, written))

    def _code(self, point: object) -> NDArray[np.float32]:
        return as_vector(point, self.dim).astype(np.float32)

    def _each_as_tokens(self, sentences: Iterable[str]) -> list[list[int]]:
        return check_each(sentences, "sentence", self.tokens)
