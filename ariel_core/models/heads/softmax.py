"""The softmax, and the mixture of softmaxes (MoS)."""

from torch import Tensor, nn
from torch.nn.functional import cross_entropy


class Softmax(nn.Linear):
    """One vector a word. The logits of all contexts together have no more rank than `hidden`."""

    def nats(self, hidden: Tensor, targets: Tensor) -> Tensor:
        return cross_entropy(self(hidden), targets, reduction="sum")


class Mixture(nn.Module):
    """Σₖ πₖ(h) softmax(W tanh(Uₖ h)). The logarithm of a sum has no such limit on its rank."""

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
