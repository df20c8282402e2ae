"""AriEL's published language model: an embedding, one LSTM layer, and an output head."""

import torch
from torch import Tensor, nn

from ariel_core.models.heads.kerbs import Kerbs
from ariel_core.models.heads.softmax import Mixture, Softmax
from ariel_core.models.layers import Batch, initialise
from ariel_core.models.shapes import KerbsShape, LanguageShape, LstmShape, MosShape


def _head(shape: LanguageShape, size: int) -> Softmax | Mixture | Kerbs:
    match shape:
        case LstmShape():
            return Softmax(shape.hidden, size)
        case MosShape():
            return Mixture(shape.hidden, size, shape.parts)
        case KerbsShape():
            return Kerbs(shape.hidden, size, int(shape.spare * size))


class Lstm(nn.Module):
    def __init__(self, shape: LanguageShape, vocabulary_size: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(vocabulary_size, shape.embedding)
        self.lstm = nn.LSTM(shape.embedding, shape.hidden, batch_first=True)
        self.dropout = nn.Dropout(shape.dropout)
        self.output = _head(shape, vocabulary_size)
        initialise(self)

    def read(self, batch: Batch) -> Tensor:
        """The hidden state before each target that is no padding: (targets, hidden)."""
        hidden, _ = self.lstm(self.dropout(self.embed(batch.inputs)))
        kept: Tensor = self.dropout(hidden[batch.mask])
        return kept

    def loss(self, batch: Batch, progress: float) -> Tensor:
        return self.output.nats(self.read(batch), batch.targets[batch.mask])

    def advance(self, state: Tensor | None, tokens: Tensor) -> Tensor:
        """Read one token a row. The state is (rows, 2, hidden): the hidden state, then the cell."""
        before = None if state is None else (state[None, :, 0], state[None, :, 1])
        _, (hidden, cell) = self.lstm(self.embed(tokens)[:, None], before)
        return torch.stack([hidden[0], cell[0]], dim=1)

    def step(self, state: Tensor | None, tokens: Tensor) -> tuple[Tensor, Tensor]:
        """Logits (rows, vocabulary) for what follows the tokens, and the state."""
        state = self.advance(state, tokens)
        return self.output(state[:, 0]), state
