"""A prompt: the box of a prefix, stretched to fill the whole cube."""

from dataclasses import dataclass, field
from typing import Any

from ariel_core.coding.prefixes import NoBoxError, Weights, Wrapper


@dataclass(frozen=True)
class Prompted(Wrapper):
    """The continuations of a prompt, of up to `limit` tokens, under any language model.

    A continuation's volume is the probability of the whole sentence over that of the prompt.
    """

    prompt: tuple[int, ...]
    limit: int
    # No `cached_property`: under Python 3.11, every other prompt would wait for this one.
    _kept: list[tuple[Weights, Any]] = field(default_factory=list, init=False, compare=False)

    @property
    def max_length(self) -> int:
        return self.limit

    def start(self) -> tuple[Weights, Any]:
        if not self._kept:
            self._kept.append(self._after_the_prompt())
        return self._kept[0]

    def _after_the_prompt(self) -> tuple[Weights, Any]:
        weights, state = self.model.start()
        for place, token in enumerate(self.prompt):
            if not weights[0, token]:
                raise NoBoxError(place, self.prompt)
            weights, state = self.model.step(state, [0], [token])
        return weights, state
