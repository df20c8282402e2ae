"""AriEL's published language model: an embedding, one LSTM layer, and a linear output."""

import torch
from torch import Tensor, nn

from ariel_core.models.layers import Batch, initialise
from ariel_core.models.shapes import LstmShape


class Lstm(nn.Module):
    def __init__(self, shape: LstmShape, vocabulary_size: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(vocabulary_size, shape.embedding)
        self.lstm = nn.LSTM(shape.embedding, shape.hidden, batch_first=True)
        self.dropout = nn.Dropout(shape.dropout)
        self.output = nn.Linear(shape.hidden, vocabulary_size)
        initialise(self)

    def loss(self, batch: Batch, progress: float) -> Tensor:
        hidden, _ = self.lstm(self.dropout(self.embed(batch.inputs)))
        return batch.nats(self.output(self.dropout(hidden[batch.mask])))

    def step(self, state: Tensor | None, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Read one token a row: logits (rows, vocabulary) and the state (rows, 2, hidden)."""
        before = None if state is None else (state[None, :, 0], state[None, :, 1])
        _, (hidden, cell) = self.lstm(self.embed(tokens)[:, None], before)
        return self.output(hidden[0]), torch.stack([hidden[0], cell[0]], dim=1)
