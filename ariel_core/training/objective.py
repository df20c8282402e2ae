"""What the training loop knows of an objective."""

from abc import ABC, abstractmethod

from torch import Tensor, nn

from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm


class Objective(nn.Module, ABC):
    """A language model with all that is trained beside it, such as a discriminator."""

    def __init__(self, network: Lstm, pace: float = 1.0) -> None:
        super().__init__()
        self.network = network.float().requires_grad_()
        self.network.dropout.p = 0  # it must be scored as the very model that spoke
        self.pace = pace  # the language model's learning rate, as a share of the schedule's

    @abstractmethod
    def loss(self, batch: Batch, progress: float) -> Tensor:
        """Summed over a batch of real sentences. `progress` runs from 0 to 1."""
