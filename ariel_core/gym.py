"""Any latent space as a Gymnasium environment, in which an agent speaks by choosing a point.

This needs the extra `gym`.

>>> import ariel_core
>>> env = ariel_core.gym.SentenceEnv(ariel_core.load("abc", dim=2), reward=len)
>>> observation, info = env.reset(seed=0)
>>> observation, reward, terminated, truncated, info = env.step([-0.2, 0.0])
>>> reward, terminated, info
(3.0, True, {'text': 'ABC'})
"""

import inspect
import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import SupportsFloat, overload

import numpy as np

from ariel_core.coding.numbers import PointLike, PointsLike, to_python
from ariel_core.coding.points import as_vector, bring_inside
from ariel_core.errors import ArielError, check_count, quoted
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
    A coordinate at or beyond ±1 is put 2% of the side inside, since the cube's faces hold junk.

    `observations` are rows of numbers that tell the agent what to say. Each episode shows one, at
    random or as `reset(options={"index": i})` asks, and the reward is then a function of the text
    and that row. Without them, the observation is always a single zero.

    The environment works in Gymnasium's vector environments.
    """

    @overload
    def __init__(
        self, space: ArielSpace | RivalSpace, reward: Callable[[str], SupportsFloat]
    ) -> None: ...
    @overload
    def __init__(
        self,
        space: ArielSpace | RivalSpace,
        reward: Callable[[str, Observation], SupportsFloat],
        observations: PointsLike,
    ) -> None: ...
    def __init__(
        self,
        space: ArielSpace | RivalSpace,
        reward: Callable[..., SupportsFloat],
        observations: PointsLike | None = None,
    ) -> None:
        if not isinstance(space, ArielSpace | RivalSpace) or not callable(reward):
            raise ArielError(
                "Give a space from ariel_core.load, and a function from text to a number."
            )
        self._space, self._reward = space, reward
        self._low, self._high = space.bounds
        self.action_space = gymnasium.spaces.Box(-1, 1, (space.dim,), np.float32)
        self._has_observations = observations is not None
        self._rows = _as_rows([[0]] if observations is None else observations)
        self._index = None if self._has_observations else 0
        low, high = np.minimum(self._rows.min(axis=0), 0), np.maximum(self._rows.max(axis=0), 1)
        self.observation_space = gymnasium.spaces.Box(low, high, dtype=np.float32)
        if self._has_observations:
            _require_two_arguments(reward)

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Observation, dict[str, str]]:
        super().reset(seed=seed)
        if self._has_observations:
            drawn = int(self.np_random.integers(len(self._rows)))
            index = (options or {}).get("index", drawn)
            self._index = check_count(index, "The index", len(self._rows) - 1)
        return self._observation(), {}

    def step(self, action: PointLike) -> tuple[Observation, float, bool, bool, dict[str, str]]:
        shares = bring_inside((as_vector(action, self._space.dim) + 1) / 2)
        (text,) = self._space.decode([self._low + (self._high - self._low) * shares])
        given = (text, self._observation()) if self._has_observations else (text,)
        reward = self._reward(*given)
        try:
            value = float(reward)
        except (TypeError, ValueError):
            value = math.nan
        if not math.isfinite(value):
            raise ArielError(
                f"The reward for {quoted(text, 80)} is {quoted(reward)}. Give a finite number."
            )
        return self._observation(), value, True, False, {"text": text}

    def _observation(self) -> Observation:
        if self._index is None:
            raise ArielError("The agent has not been told what to say. Call reset() first.")
        return np.array(self._rows[self._index])


def _as_rows(observations: object) -> np.ndarray[tuple[int, ...], np.dtype[np.float32]]:
    with suppress(TypeError, ValueError):
        rows = np.array(to_python(observations), np.float32)
        if rows.ndim == 2 and rows.size and np.isfinite(rows).all():
            return rows
    raise ArielError(
        "The observations are rows of finite numbers, all of one length, such as numpy.eye(3), "
        f"not {quoted(observations)}."
    )


def _require_two_arguments(reward: Callable[..., object]) -> None:
    try:
        with suppress(ValueError):  # a compiled function may have no signature
            inspect.signature(reward).bind("text", "observation")
    except TypeError:
        raise ArielError(
            "With observations, the reward takes two arguments: the text and the observation."
        ) from None
