"""Any latent space as plain floats: its codes, random points among them, and distances."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein

from ariel_core.engine.paths import Path
from ariel_core.evaluation.intervals import Estimate, of_rank_correlation
from ariel_core.spaces.protocol import Codec
from ariel_core.text.normal_form import LATEST

Floats = NDArray[np.floating[Any]]
_CHUNK = 1000


def floats(points: Any) -> Floats:
    """Exact points lose their last digits here, which is fine for pictures and distances."""
    return points if isinstance(points, np.ndarray) else np.array(points, dtype=np.float64)


def round_trip(space: Codec, sentences: Sequence[str]) -> tuple[Floats, list[str]]:
    """The sentences' codes, and what the codes decode to before they are made floats."""
    codes, copies = [], []
    for first in range(0, len(sentences), _CHUNK):
        points = space.encode(sentences[first : first + _CHUNK])
        codes.append(floats(points))
        copies += space.decode(points)
    return np.concatenate(codes), copies


def box_points(codes: Floats, n: int, seed: int) -> Iterator[Floats]:
    """Uniform points of the smallest box around the codes, a chunk at a time."""
    random = np.random.default_rng(seed)
    low, high = codes.min(axis=0), codes.max(axis=0)
    for first in range(0, n, _CHUNK):
        yield random.uniform(low, high, (min(_CHUNK, n - first), len(low)))


def evenly(first: Any, last: Any, n: int) -> Any:
    """n points from one to the other, both included. Exact ends give exact points."""
    if isinstance(first, np.ndarray):
        return np.linspace(first, last, n)
    line = Path((first, last))
    return [line.at(Fraction(i, n - 1)) for i in range(n)]


def interpolate(
    space: Codec, first: str, last: str, n: int = 9, among: Sequence[str] = ()
) -> list[str]:
    """The sentences from one to the other: decoded, or else the nearest `among` some others."""
    start, stop = space.encode([first, last])
    if not among:
        return space.decode(evenly(start, stop, n))
    texts, codes = (
        [first, last, *among],
        np.vstack([floats([start, stop]), floats(space.encode(among))]),
    )
    return [texts[np.linalg.norm(codes - at, axis=1).argmin()] for at in evenly(start, stop, n)]


def locality(sentences: Sequence[str], codes: Floats) -> Estimate | None:
    """The rank correlation of Euclidean distance with edit distance in words.

    The first sentence is paired with the second, the third with the fourth, and so on, so that
    the pairs are independent if the sentences are.
    """
    pairs = [(i, i + 1) for i in range(0, len(sentences) - 1, 2)]
    return of_rank_correlation(
        [float(np.linalg.norm(codes[i] - codes[j])) for i, j in pairs],
        [
            Levenshtein.distance(*map(LATEST.split_normal, (sentences[i], sentences[j])))
            for i, j in pairs
        ],
    )
