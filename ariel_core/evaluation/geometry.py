"""The codes of any latent space as floats, and the boxes and lines that they span."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ariel_core.engine.paths import Path
from ariel_core.spaces.protocol import Codec

AnyFloats = NDArray[np.floating[Any]]
_CHUNK = 1000


def floats(points: Any) -> AnyFloats:
    """Return points as an array. Exact ones lose their last digits, which no picture shows."""
    return points if isinstance(points, np.ndarray) else np.array(points, dtype=np.float64)


def round_trip(space: Codec, sentences: Sequence[str]) -> tuple[AnyFloats, list[str]]:
    """Return the sentences' codes as floats, and what the unrounded codes decode to."""
    codes, copies = [], []
    for first in range(0, len(sentences), _CHUNK):
        points = space.encode(sentences[first : first + _CHUNK])
        codes.append(floats(points))
        copies += space.decode(points)
    return np.concatenate(codes), copies


def sample_box(space: Codec, codes: AnyFloats, n: int, seed: int) -> list[str]:
    """Return the sentences at n uniform points of the smallest box around the codes."""
    random, low, high = np.random.default_rng(seed), codes.min(axis=0), codes.max(axis=0)
    shapes = ((min(_CHUNK, n - first), len(low)) for first in range(0, n, _CHUNK))
    return [text for shape in shapes for text in space.decode(random.uniform(low, high, shape))]


def evenly_spaced(first: Any, last: Any, n: int) -> Any:
    """Return n evenly spaced points, both ends included. Exact ends give exact points."""
    if isinstance(first, np.ndarray):
        return np.linspace(first, last, n)
    line = Path((first, last))
    return [line.at(Fraction(i, n - 1)) for i in range(n)]
