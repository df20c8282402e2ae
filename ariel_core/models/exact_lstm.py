"""A trained LSTM as a language model for the coder, in NumPy.

It runs in float64: in float32 the rounded logits would differ from batch to batch. One step is the
textbook's, where x is the token's embedding, h the hidden state and c the cell state:

    i, f, g, o = W x + U h + b        the input, forget and output gates, and the candidate g
    c′ = σ(f) c + σ(i) tanh(g)
    h′ = σ(o) tanh(c′)

Three things make it quick. W x + b is worked out in advance for every token. U h is worked out once
for a prefix, however many children it has. And σ(z) = (1 + tanh(z / 2)) / 2, so with the gates'
weights halved in advance, one call of tanh serves all four parts.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ariel_core.coding.arrays import Floats
from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.weights import to_weights
from ariel_core.models.folder import Tensors
from ariel_core.text.vocabulary import END_TOKEN

ToLogits = Callable[
    [Floats], Floats
]  # from hidden states (rows, width) to logits (rows, vocabulary)
_BLOCK = 2**17  # logits at a time, which then stay in the processor's cache while they are rounded


class LstmState(NamedTuple):
    hidden: Floats  # (rows, width)
    cell: Floats


class ExactLstm:
    """An LSTM from tensors under torch's names. With no `head`, it ends in their softmax."""

    end = END_TOKEN

    def __init__(
        self,
        tensors: Tensors,
        max_length: int,
        head: ToLogits | None = None,
        temperature: float = 1.0,
    ) -> None:
        def read(name: str) -> Floats:
            return tensors[name].astype(np.float64)

        self._tensors, self._head, self._temperature = tensors, head, temperature
        self.max_length = max_length
        self.embeddings = read("embed.weight")
        from_input, from_hidden = read("lstm.weight_ih_l0").T, read("lstm.weight_hh_l0").T
        bias = read("lstm.bias_ih_l0") + read("lstm.bias_hh_l0")
        self._scale = np.repeat([0.5, 0.5, 1.0, 0.5], len(from_hidden))  # for i, f, g and o
        self._shift = 1 - self._scale
        self._from_token = self.embeddings @ (from_input * self._scale)
        self._from_token += bias * self._scale
        self._from_hidden = np.ascontiguousarray(from_hidden * self._scale)
        if head is None:
            self._to_logits = np.ascontiguousarray(read("output.weight").T)
            self._logit_bias = read("output.bias")

    def __reduce__(self) -> tuple[type, tuple[Tensors, int, ToLogits | None, float]]:
        """Pickle the stored weights, which are a tenth the size of the tables made from them."""
        return ExactLstm, (self._tensors, self.max_length, self._head, self._temperature)

    def at(self, temperature: float) -> "ExactLstm":
        """Return a copy whose logits are divided by a temperature before they are rounded."""
        other = object.__new__(ExactLstm)  # `copy` would make the tables again, by `__reduce__`
        vars(other).update(vars(self), _temperature=temperature)
        return other

    def start(self) -> tuple[Weights, LstmState]:
        """Take the first step, from a state of zeros and with the end marker as its input."""
        zeros = np.zeros((1, len(self._from_hidden)))
        return self.step(LstmState(zeros, zeros), [0], [END_TOKEN])

    def step(self, state: LstmState, rows: Indexes, tokens: Indexes) -> tuple[Weights, LstmState]:
        state = self.advance(state, rows, tokens)
        size = len(self._from_token)
        weights = np.empty((len(rows), size), dtype=np.int64)
        block = max(64, _BLOCK // size)
        for first in range(0, len(rows), block):
            logits = self.logits(state.hidden[first : first + block])
            to_weights(logits, out=weights[first : first + block])
        return weights, state

    def advance(self, state: LstmState, rows: Indexes, tokens: Indexes) -> LstmState:
        """The state after each chosen row has read its token. Arrays are reused where possible."""
        gates = self._from_token.take(tokens, axis=0)
        if len(state.hidden) < len(rows):  # there are fewer parents than children
            gates += (state.hidden @ self._from_hidden).take(rows, axis=0)
        else:
            gates += state.hidden.take(rows, axis=0) @ self._from_hidden
        np.tanh(gates, out=gates)
        gates *= self._scale
        gates += self._shift
        parts = gates.reshape(len(gates), 4, len(self._from_hidden)).swapaxes(0, 1)
        input_gate, forget_gate, candidate, output_gate = parts
        cell = state.cell.take(rows, axis=0)
        cell *= forget_gate
        cell += input_gate * candidate
        hidden = np.tanh(cell)
        hidden *= output_gate
        return LstmState(hidden, cell)

    def logits(self, hidden: Floats) -> Floats:
        if self._head:
            logits = self._head(hidden)
        else:
            logits = hidden @ self._to_logits
            logits += self._logit_bias
        if self._temperature != 1:
            logits /= self._temperature
        return logits
