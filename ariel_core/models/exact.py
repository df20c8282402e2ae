"""The wrapper that makes a trained network a language model for the coder."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ariel_core.coding.prefixes import Weights
from ariel_core.coding.weights import to_weights
from ariel_core.language.vocabulary import END
from ariel_core.models.lstm import Lstm


class ExactLstm:
    """Runs in float64: in float32 the rounded logits would differ from batch to batch."""

    end = END

    def __init__(self, network: Lstm, max_length: int) -> None:
        self.max_length = max_length
        self._network = network.double()

    def start(self) -> tuple[Weights, Tensor]:
        return self._read(None, [END])

    def step(
        self, state: Tensor, rows: Sequence[int], tokens: Sequence[int]
    ) -> tuple[Weights, Tensor]:
        return self._read(state[torch.tensor(rows)], tokens)

    def _read(self, state: Tensor | None, tokens: Sequence[int]) -> tuple[Weights, Tensor]:
        logits, state = self._network.step(state, torch.tensor(tokens))
        return to_weights(logits.numpy()), state
