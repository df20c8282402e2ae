"""An agent that speaks by choosing points. It sees a reward, and nothing of words or grammar.

The optimiser is separable CMA-ES from the `cmaes` library. It moves a normal distribution that
starts as the space's own way of sampling, so every space begins with its ordinary samples.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel

from ariel_core.coding.arrays import Floats
from ariel_core.errors import ArielError, check_count
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.protocol import LatentSpace, check_seed
from ariel_core.spaces.rival import RivalSpace
from ariel_core.text.normal_form import LATEST
from ariel_core.text.vocabulary import check_text

Reward = Callable[[str], float]
GENERATION = 32  # tries between two updates
TRIES, MOST_TRIES = 960, 20_000
_WALL = 3.5  # standard deviations


class Try(NamedTuple):
    point: np.ndarray[tuple[int], np.dtype[np.float64]]
    text: str
    reward: float


@lru_cache(maxsize=64, typed=True)  # one wish is one function, so searches for it can be shared
def reward_for(goal: str, wish: str | int) -> Reward:
    """Return a reward from 0 to 1, for the goal "words", "length" or "hidden".

    It is the share of the wished words that a sentence has, its nearness to the wished length, or
    its likeness to the wished question.

    >>> reward_for("words", "Teal, lamp")("is it teal ?"), reward_for("length", 4)("is it teal ?")
    (0.5, 1.0)
    """
    if goal == "length":
        length = check_count(wish, "The length", 64)
        return lambda text: math.exp(-abs(len(LATEST.split(text)) - length) / 4)
    words = LATEST.split(check_text(wish))
    wanted = set(words) - {",", ";"}
    if not wanted or len(words) > 64:
        raise ArielError("Give the agent from 1 to 64 words to look for.")
    if goal == "words":
        return lambda text: len(wanted.intersection(LATEST.split(text))) / len(wanted)
    return lambda text: Indel.normalized_similarity(LATEST.split(text), words)


def agent(
    space: ArielSpace | RivalSpace, reward: Reward, *, tries: int = TRIES, seed: int | None = None
) -> list[Try]:
    """Search any latent space for sentences with a high reward, and return every try.

    `reward` is a function from a sentence to a number. `tries` may be up to 20,000.
    """
    if not isinstance(space, ArielSpace | RivalSpace) or not callable(reward):
        raise ArielError("Give a space from ariel_core.load, and a function from text to a number.")
    tries = check_count(tries, "The number of tries", MOST_TRIES, least=1)
    return search(space, reward, tries, check_seed(seed))


def search(
    space: LatentSpace, reward: Reward, tries: int, seed: int | None, *, learns: bool = True
) -> list[Try]:
    """Return every try, in order. An agent that does not learn is the baseline: random search."""
    from cmaes import SepCMA  # slow to import

    size = max(2, space.dim)  # the library's least
    start = int(np.random.default_rng(seed).integers(2**32))
    optimiser = SepCMA(np.zeros(size), sigma=1.0, seed=start, population_size=GENERATION)
    made: list[Try] = []
    while len(made) < tries:
        noise = np.array([optimiser.ask() for _ in range(GENERATION)])
        points = space.from_normal(_reflected(noise[:, : space.dim]))
        texts = space.decode(points)
        rewards = [float(reward(text)) for text in texts]
        if not np.isfinite(rewards).all():
            raise ArielError("The reward must be a finite number for every sentence.")
        made += map(Try, points, texts, rewards)
        if learns:
            optimiser.tell([(x, -r) for x, r in zip(noise, rewards, strict=True)])
    return made[:tries]


def _reflected(noise: Floats) -> Floats:
    """Mirror the noise at the walls, so that a search cannot pile up on a space's faces."""
    return np.abs((noise - _WALL) % (4 * _WALL) - 2 * _WALL) - _WALL
