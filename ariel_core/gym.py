"""Any latent space as a Gymnasium environment, in which an agent speaks by choosing a point.

This needs the extra `gym`.

>>> import ariel_core
>>> env = ariel_core.gym.SentenceEnv(ariel_core.load("abc", dim=2), reward=len)
>>> observation, info = env.reset(seed=0)
>>> observation, reward, terminated, truncated, info = env.step([-0.2, 0.0])
>>> reward, terminated, info
(3.0, True, {'text': 'ABC'})
"""

import math
from collections.abc import Callable, Mapping
from typing import SupportsFloat

import numpy as np

from ariel_core.coding.numbers import PointLike
from ariel_core.coding.points import as_vector, bring_inside
from ariel_core.errors import ArielError, quoted
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.rival import RivalSpace

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "ariel_core.gym needs the extra 'gym'. In the project's folder, run "
        'pip install -e ".[gym]" in the same environment.',
        name=error.name,
    ) from None

__all__ = ["SentenceEnv"]

Observation = np.ndarray[tuple[int], np.dtype[np.float32]]


class SentenceEnv(gymnasium.Env[Observation, PointLike]):
    """An episode is one step: an action in [-1, 1]^dim, its sentence, and that sentence's reward.

    The actions are stretched over AriEL's cube, or over the box around a rival's training codes.
    A coordinate at or beyond ±1 is put a little inside, since the cube's faces hold only junk.
    There is nothing to observe, so the observation is always a single zero.
    """

    def __init__(
        self, space: ArielSpace | RivalSpace, reward: Callable[[str], SupportsFloat]
    ) -> None:
        if not isinstance(space, ArielSpace | RivalSpace) or not callable(reward):
            raise ArielError(
                "Give a space from ariel_core.load, and a function from text to a number."
            )
        self._space, self._reward = space, reward
        self._low, self._high = space.bounds
        self.action_space = gymnasium.spaces.Box(-1, 1, (space.dim,), np.float32)
        self.observation_space = gymnasium.spaces.Box(0, 1, (1,), np.float32)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Observation, dict[str, str]]:
        super().reset(seed=seed)
        return np.zeros(1, np.float32), {}

    def step(self, action: PointLike) -> tuple[Observation, float, bool, bool, dict[str, str]]:
        shares = bring_inside((as_vector(action, self._space.dim) + 1) / 2)
        (text,) = self._space.decode([self._low + (self._high - self._low) * shares])
        reward = self._reward(text)
        try:
            value = float(reward)
        except (TypeError, ValueError):
            value = math.nan
        if not math.isfinite(value):
            raise ArielError(
                f"The reward for {quoted(text, 80)} is {quoted(reward)}. Give a finite number."
            )
        return np.zeros(1, np.float32), value, True, False, {"text": text}
