"""An AE, a VAE or a Transformer as a latent space of floats."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from ariel_core.errors import ArielError, check_each
from ariel_core.language.vocabulary import tokenise
from ariel_core.models.card import Card
from ariel_core.models.layers import Batch
from ariel_core.models.rival import Rival
from ariel_core.spaces.protocol import check_sampling, normal_to_unit

Codes = NDArray[np.float32]  # (rows, dim)
CHUNK = 250  # rows in one pass through the network
_FAR = 1e6


class RivalSpace:
    """A learned code of `dim` numbers. Unlike AriEL, it may not give a sentence back."""

    def __init__(self, card: Card, network: Rival) -> None:
        self.card = card
        self.network = network
        self.grammar = card.grammar
        self.vocabulary = card.vocabulary.build()

    @property
    def dim(self) -> int:
        """For a Transformer, its width times its places, padding included."""
        return self.network.dim

    @property
    def width(self) -> int:
        """The D of the model's name: `dim`, except in a Transformer."""
        return int(getattr(self.card.shape, "dim", self.dim))

    @cached_property
    def fingerprint(self) -> str:
        return self.card.fingerprint(self.card.weights_sha256)

    def tokens(self, text: object) -> list[int]:
        return tokenise(self.vocabulary, text, self.card.max_length)

    def encode(self, sentences: Iterable[str]) -> Codes:
        """An (n, dim) array. A VAE gives the mean of its posterior."""
        tokens = check_each(sentences, "sentence", self.tokens)
        codes = np.empty((len(tokens), self.dim), dtype=np.float32)
        order = sorted(range(len(tokens)), key=lambda i: len(tokens[i]))  # for less padding
        for first in range(0, len(order), CHUNK):
            rows = order[first : first + CHUNK]
            codes[rows] = self.network.encode(Batch.of([tokens[i] for i in rows])).numpy()
        return codes

    def decode(self, points: Any) -> list[str]:
        """The sentence at each point, by free-running greedy decoding."""
        return list(map(self.vocabulary.decode, self.decode_tokens(points)))

    def sample(self, n: int, *, seed: int | None = None) -> list[str]:
        """Sentences at random points: of a VAE's prior, or else of a box around training codes."""
        return list(map(self.vocabulary.decode, self.sample_tokens(n, seed)))

    def decode_tokens(self, points: Any) -> list[Sequence[int]]:
        codes = check_each(points, "point", lambda point: as_code(point, self.dim))
        sentences: list[Sequence[int]] = []
        for first in range(0, len(codes), CHUNK):
            chunk = torch.from_numpy(np.stack(codes[first : first + CHUNK]))
            sentences += self.network.greedy(chunk, self.card.max_length)
        return sentences

    def sample_tokens(self, n: int, seed: int | None) -> Iterator[Sequence[int]]:
        n, seed = check_sampling(n, seed)
        random = np.random.default_rng(seed)
        for first in range(0, n, CHUNK):
            yield from self.decode_tokens(self.random_points(min(CHUNK, n - first), random))

    def random_points(self, n: int, random: np.random.Generator) -> NDArray[np.float64]:
        if self.card.shape.kind == "vae":
            return random.standard_normal((n, self.dim))
        low, high = self.network.reach.numpy()
        return random.uniform(low, high, (n, self.dim))

    def from_normal(self, noise: NDArray[np.float64]) -> NDArray[np.float64]:
        if self.card.shape.kind == "vae":
            return noise
        low, high = self.network.reach.numpy()
        return np.asarray(low + (high - low) * normal_to_unit(noise))

    def __repr__(self) -> str:
        return f"RivalSpace(kind={self.card.shape.kind!r}, dim={self.dim})"


def as_code(values: Any, dim: int) -> Codes:
    """Check one point of a rival's space."""
    try:
        code = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        raise ArielError("A point is a list of numbers; this one holds something else.") from None
    if code.shape != (dim,):
        raise ArielError(f"This model's points have {dim} coordinates; this one has {code.size}.")
    if not (np.abs(code) <= _FAR).all():
        raise ArielError(f"Every coordinate must be a finite number within ±{_FAR:,.0f}.")
    return code.astype(np.float32)
