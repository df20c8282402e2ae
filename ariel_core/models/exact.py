"""The wrapper that makes a trained LSTM a language model for the coder.

It runs in float64: in float32 the rounded logits would differ from batch to batch. The cell is
written out, because a walk down a tree can skip what `nn.LSTM` cannot: a token's part of the gates
is looked up, and a parent's part is worked out once for all its children.
"""

from copy import copy
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.weights import to_weights
from ariel_core.language.vocabulary import END
from ariel_core.models.lstm import Lstm

_BLOCK = 2**18  # logits at a time, which then stay in the processor's cache while they are rounded


class State(NamedTuple):
    hidden: Tensor  # (rows, width)
    cell: Tensor


class ExactLstm:
    end = END

    def __init__(self, network: Lstm, max_length: int) -> None:
        self.max_length = max_length
        self.network = network.double()
        self._temperature = 1.0
        from_input, from_hidden, *biases = network.lstm.parameters()
        # tanh(x) = 2 sigmoid(2x) - 1, so with the third gate doubled one sigmoid serves all four.
        double = torch.tensor([1, 1, 2, 1]).repeat_interleave(network.lstm.hidden_size)
        self._from_token = (network.embed.weight @ from_input.T + sum(biases)) * double
        self._from_hidden = (from_hidden.T * double).contiguous()

    def at(self, temperature: float) -> "ExactLstm":
        other = copy(self)
        other._temperature = temperature
        return other

    def start(self) -> tuple[Weights, State]:
        zeros = self._from_hidden.new_zeros(1, len(self._from_hidden))
        return self.step(State(zeros, zeros), [0], [END])

    def step(self, state: State, rows: Indexes, tokens: Indexes) -> tuple[Weights, State]:
        state = self.advance(state, np.asarray(rows), np.asarray(tokens))
        size = len(self._from_token)
        weights = np.empty((len(rows), size), dtype=np.int64)
        block = max(64, _BLOCK // size)
        for first in range(0, len(rows), block):
            logits = self.network.output(state.hidden[first : first + block]).numpy()
            if self._temperature != 1:
                logits /= self._temperature
            to_weights(logits, out=weights[first : first + block])
        return weights, state

    def advance(self, state: State, rows: np.ndarray, tokens: np.ndarray) -> State:
        chosen = torch.from_numpy(rows)
        gates = self._from_token.index_select(0, torch.from_numpy(tokens))
        if len(state.hidden) < 0.9 * len(rows):
            gates += (state.hidden @ self._from_hidden).index_select(0, chosen)
        else:
            gates.addmm_(state.hidden.index_select(0, chosen), self._from_hidden)
        enter, keep, new, leave = gates.sigmoid_().chunk(4, dim=1)
        cell = (
            state.cell.index_select(0, chosen).mul_(keep).addcmul_(enter, new, value=2).sub_(enter)
        )
        return State((cell * 2).sigmoid_().mul_(2).sub_(1).mul_(leave), cell)
