"""All that the coder knows of a language model: how it cuts the box of each prefix."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.errors import ArielError

Tokens = tuple[int, ...]  # of a prefix or a sentence
Weights = NDArray[np.int64]  # (rows, vocabulary): none negative, and no row all zero
Shares = NDArray[np.float64]  # of one cut: a probability for each next token
Indexes = Sequence[int] | NDArray[np.int64]


class LanguageModel(Protocol):
    """Integer weights for the next token, for many prefixes at once. The state is private."""

    @property
    def end(self) -> int:
        """The end marker's token."""

    @property
    def max_length(self) -> int:
        """The most tokens that a sentence may have, without its end marker."""

    def start(self) -> tuple[Weights, Any]:
        """Return one row of weights, for the empty prefix, and the state."""

    def step(self, state: Any, rows: Indexes, tokens: Indexes) -> tuple[Weights, Any]:
        """Return the weights and the state after each chosen row's token. `state` is unchanged."""


@dataclass(frozen=True)
class Wrapper:
    """A language model that passes everything on to another. A subclass changes one part."""

    model: LanguageModel

    @property
    def end(self) -> int:
        return self.model.end

    @property
    def max_length(self) -> int:
        return self.model.max_length

    def start(self) -> tuple[Weights, Any]:
        return self.model.start()

    def step(self, state: Any, rows: Indexes, tokens: Indexes) -> tuple[Weights, Any]:
        return self.model.step(state, rows, tokens)


class NoBoxError(ArielError):
    """A sentence has probability zero, because of its token number `place`."""

    def __init__(self, place: int, tokens: Sequence[int] = ()) -> None:
        super().__init__(f"The model gives token {place + 1} of the sentence no room.")
        self.place = place
        self.tokens = tokens


@dataclass(frozen=True, eq=False)
class Prefixes:
    """Prefixes of one length, a row each, with the weights of the tokens that may follow."""

    model: LanguageModel
    length: int
    weights: Weights
    state: Any

    @classmethod
    def empty(cls, model: LanguageModel) -> Self:
        return cls._weighed(model, 0, *model.start())

    def extend(self, rows: Indexes, tokens: Indexes) -> Self:
        allow_interrupt()
        return self._weighed(
            self.model, self.length + 1, *self.model.step(self.state, rows, tokens)
        )

    @classmethod
    def _weighed(cls, model: LanguageModel, length: int, weights: Weights, state: Any) -> Self:
        if length >= model.max_length:  # the end marker takes all, so that the boxes tile the cube
            weights = np.zeros_like(weights)
            weights[:, model.end] = 1
        return cls(model, length, weights, state)

    @cached_property
    def edges(self) -> NDArray[np.int64]:
        """Token t's slab runs from edges[row, t] to edges[row, t + 1]."""
        edges = np.zeros((len(self.weights), self.weights.shape[1] + 1), dtype=np.int64)
        np.cumsum(self.weights, axis=1, out=edges[:, 1:])
        return edges

    def slab_of(self, token: int) -> Slab:
        """Return a token's slab after the first prefix."""
        start = self.edges.item(0, token)
        weight = self.edges.item(0, token + 1) - start
        if weight == 0:
            raise NoBoxError(self.length)
        return Slab(token, start, weight, self.edges.item(0, -1))

    def follow(self, tokens: Sequence[int]) -> tuple[list[Slab], Self]:
        """Return the tokens' slabs, up to the first that has none, and the prefix after those."""
        prefix, slabs = self, []
        for token in tokens:
            if not prefix.weights[0, token]:
                break
            slabs.append(prefix.slab_of(token))
            prefix = prefix.extend([0], [token])
        return slabs, prefix

    def slab_at(self, numerator: int, denominator: int) -> Slab:
        """Return the slab that holds a position in [0, 1]. The last of them also holds 1."""
        total = self.edges.item(0, -1)
        mark = min(numerator * total // denominator, total - 1)
        return self.slab_of(int(self.edges[0].searchsorted(mark, "right")) - 1)
