"""An LSTM that ends in a mixture of softmaxes (MoS)."""

from typing import Annotated

from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.networks.lstm import Head, Lstm


class MosShape(LstmShape):
    kind: str = "mos"
    parts: Annotated[int, Field(ge=1, le=16)] = 3

    def build(self, vocabulary_size: int, max_length: int) -> Lstm:
        return Lstm(
            self, vocabulary_size, lambda: Mixture(self.hidden, vocabulary_size, self.parts)
        )


class Mixture(Head):
    """Σₖ πₖ(h) softmax(W tanh(Uₖ h)). Unlike a softmax's, its logits can have any rank."""

    def __init__(self, hidden: int, vocabulary_size: int, parts: int) -> None:
        super().__init__()
        self.shares = nn.Linear(hidden, parts)
        self.views = nn.Linear(hidden, parts * hidden)
        self.words = nn.Linear(hidden, vocabulary_size)

    def _parts(self, hidden: Tensor) -> tuple[Tensor, Tensor]:
        """log π of shape (rows, parts), and each part's logits: (rows, parts, vocabulary)."""
        views = self.views(hidden).tanh().unflatten(1, (-1, hidden.shape[1]))
        return self.shares(hidden).log_softmax(1), self.words(views)

    def forward(self, hidden: Tensor) -> Tensor:
        shares, logits = self._parts(hidden)
        return (shares.exp()[:, None] @ logits.softmax(2))[:, 0].log()

    def nats(self, hidden: Tensor, targets: Tensor) -> Tensor:
        shares, logits = self._parts(hidden)
        repeated = targets.repeat_interleave(shares.shape[1])
        costs = cross_entropy(logits.flatten(0, 1), repeated, reduction="none").view_as(shares)
        return -(shares - costs).logsumexp(1).sum()
