"""Point sets that cover the cube more evenly than independent points do.

Each point on its own is still uniform, so each sentence is an ordinary sample and every average is
unbiased. The points only avoid one another, which makes the averages steadier.
"""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

import numpy as np

from ariel_core.coding.arrays import Floats, Ints
from ariel_core.coding.batch import Points, decode_all
from ariel_core.coding.points import random_points
from ariel_core.coding.prefixes import Indexes, LanguageModel, Prefixes, Weights, Wrapper
from ariel_core.coding.slab_arrays import SlabArrays
from ariel_core.coding.tree import Level, lead_to_the_end
from ariel_core.errors import ArielError, check_count, quoted
from ariel_core.lab.methods.checks import check_language
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.protocol import check_seed

_GOLDEN = (math.sqrt(5) - 1) / 2
_MOST_POINTS, _MOST_COORDINATES = 2**17, 2**22  # a set is made whole, in memory
_SORTED_CELLS = 2**23  # the more sentences are lined up together, the more even they get
_BITS = 32  # of a coordinate that the point set decides; the rest are random


def independent(n: int, dim: int, random: np.random.Generator) -> Floats:
    return random.random((n, dim))


def lattice(n: int, dim: int, random: np.random.Generator) -> Floats:
    """Return the multiples of one vector, modulo 1, shifted at random. On one axis: even steps."""
    return (np.outer(np.arange(n), _korobov(n, dim)) % n / n + random.random(dim)) % 1


def sobol(n: int, dim: int, random: np.random.Generator) -> Floats:
    """Return a scrambled Sobol sequence, which is most even when n is a power of two."""
    from scipy.stats import qmc  # slow to import

    with warnings.catch_warnings(action="ignore", category=UserWarning):
        points: Floats = qmc.Sobol(dim, bits=_BITS, seed=random).random(n)
    return points


POINT_SETS: dict[str, Callable[[int, int, np.random.Generator], Floats]] = {
    "independent": independent,
    "lattice": lattice,
    "sobol": sobol,
}
METHODS = (*POINT_SETS, "sorted")


@lru_cache(maxsize=64)
def _korobov(n: int, dim: int) -> Ints:
    """Return the vector (1, a, a², …) that spreads the first axes best, of some 50 tried."""

    def powers(a: int, axes: int) -> Ints:
        return np.array([pow(a, i, n) for i in range(axes)])

    def unevenness(a: int) -> float:
        x = np.outer(np.arange(n), powers(a, min(dim, 16))) % n / n
        return float((1 + 2 * (x * x - x + 1 / 6)).prod(axis=1).mean())

    coprime = [a for a in range(1, n + 1) if math.gcd(a, n) == 1]
    return powers(min(coprime[:: max(1, len(coprime) // 50)], key=unevenness), dim)


def even_sample(
    space: ArielSpace, n: int, *, method: str = "sobol", seed: int | None = None
) -> list[str]:
    """Return n samples of the language model, from points that avoid one another.

    `method` is "sobol", "lattice", "sorted", or "independent" for ordinary samples. n may be up to
    131,072, and n × d up to 4,194,304. If the model's longest sentence has fewer than d tokens,
    that length counts in place of d.
    """
    language = check_language(space, slow=True, recorded=True)
    routes = sample(language, method, n, space.dim, check_seed(seed))
    return list(map(language.vocabulary.decode, routes.sentences()))


def sample(
    language: TextModel, method: object, n: object, dim: int, seed: int | None
) -> SlabArrays:
    """Check a user's arguments, and `draw`."""
    name = str(method).lower()
    if name not in METHODS:
        raise ArielError(f"{quoted(method)} is no point set. Choose from {', '.join(METHODS)}.")
    most = min(_MOST_POINTS, _MOST_COORDINATES // min(dim, language.model.max_length))
    size = check_count(n, "The number of even samples", most, least=1)
    return draw(language.model, name, size, dim, np.random.default_rng(seed))


def draw(
    model: LanguageModel, method: str, n: int, dim: int, random: np.random.Generator
) -> SlabArrays:
    """Decode n points of a set. The method `sorted` does not depend on the dimension."""
    if method == "sorted":
        return _sorted(model, n, random)
    axes = min(dim, model.max_length)
    coarse = np.floor(POINT_SETS[method](n, axes, random) * 2**_BITS)
    fine = random_points(n, dim, model.max_length, Random(random.bytes(8)))

    def exact(item: int, axis: int) -> Fraction:
        return Fraction(int(coarse[item, axis]) + Fraction(fine.exact(item, axis)), 2**_BITS)

    return decode_all(model, Points((coarse + fine.near) / 2**_BITS, exact))


def _sorted(model: LanguageModel, n: int, random: np.random.Generator) -> SlabArrays:
    """Choose the points one axis at a time, spreading those evenly that face a like choice.

    A fixed point set loses its evenness once its sentences have parted ways. Here, before each
    cut, they are lined up by the mean token that comes next, and given the next coordinates of a
    freshly shifted golden-ratio lattice in that order.
    """

    def choose(level: Level, items: Ints, rows: Ints) -> Ints:
        mean_token = level.prefixes.weights @ np.arange(level.size, dtype=float) / level.totals
        ranks = mean_token[rows].argsort(kind="stable").argsort()
        shares = (random.random() + _GOLDEN * ranks) % 1
        return level.cells_at(rows, (shares * level.totals[rows]).astype(np.int64))

    return lead_to_the_end(model, n, choose, cells=_SORTED_CELLS)


@dataclass(frozen=True)
class Reordered(Wrapper):
    """The same language with its slabs in another order: token i is the model's `order[i]`."""

    order: Ints

    @property
    def end(self) -> int:
        return int((self.order == self.model.end).argmax())

    def start(self) -> tuple[Weights, Any]:
        weights, state = self.model.start()
        return weights.take(self.order, axis=1), state

    def step(self, state: Any, rows: Indexes, tokens: Indexes) -> tuple[Weights, Any]:
        weights, state = self.model.step(state, rows, self.order[np.asarray(tokens)])
        return weights.take(self.order, axis=1), state


def by_tokens_to_come(model: LanguageModel, pilot: SlabArrays) -> Reordered:
    """Order the tokens by how many follow each in a pilot sample, to estimate length well."""
    size = Prefixes.empty(model).weights.shape[1]
    tokens = pilot.slabs[0, pilot.picks]
    to_come = pilot.bounds[1:].repeat(pilot.lengths() + 1) - np.arange(len(tokens))
    sums, counts = np.bincount(tokens, to_come, size), np.bincount(tokens, minlength=size)
    means = (sums + to_come.mean() / 100) / (counts + 1 / 100)
    return Reordered(model, means.argsort(kind="stable"))
