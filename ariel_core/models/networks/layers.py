"""What all networks share: padded batches, a base class, and the published initialisation."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import torch
from torch import Tensor, nn

from ariel_core.models.threads import protect_torch_in_forks
from ariel_core.text.vocabulary import END_TOKEN

TokenLists = Sequence[Sequence[int]]

protect_torch_in_forks()


@dataclass(frozen=True)
class Batch:
    """Sentences as rows of tokens, each with its end marker and padded with more of them."""

    targets: Tensor  # (rows, longest + 1)
    lengths: Tensor  # (rows,), without the end marker

    @classmethod
    def of(cls, sentences: TokenLists, device: torch.device | None = None) -> Self:
        width = max(map(len, sentences)) + 1
        rows = [[*tokens, *[END_TOKEN] * (width - len(tokens))] for tokens in sentences]
        lengths = [len(tokens) for tokens in sentences]
        return cls(torch.tensor(rows, device=device), torch.tensor(lengths, device=device))

    @classmethod
    def by_length(cls, sentences: TokenLists, device: torch.device | None = None) -> Iterator[Self]:
        """Yield small batches with little padding, for work in which order does not matter."""
        ordered = sorted(sentences, key=len)
        return (cls.of(ordered[i : i + 128], device) for i in range(0, len(ordered), 128))

    @property
    def inputs(self) -> Tensor:
        """The token before each target. An end marker, rolled round, also starts a sentence."""
        return self.targets.roll(1, dims=1)

    @property
    def mask(self) -> Tensor:
        """True where a target is no padding."""
        places = torch.arange(self.targets.shape[1], device=self.targets.device)
        return places <= self.lengths[:, None]

    def nats(self, logits: Tensor) -> Tensor:
        """Return the summed cross-entropy of logits given for the unmasked targets alone."""
        return nn.functional.cross_entropy(logits, self.targets[self.mask], reduction="sum")


class Network(nn.Module, ABC):
    """All that training and storage know of a network. Most kinds need only `loss`."""

    @abstractmethod
    def loss(self, batch: Batch, progress: float) -> Tensor:
        """Return the batch's summed loss in nats. `progress` runs from 0 to 1 during training."""

    def after_step(self, step: int, steps: int) -> None:
        """Change what gradients cannot."""

    def after_training(self, sentences: TokenLists) -> None:
        """Compute from the training sentences whatever is stored with the weights."""

    def fault(self) -> str:
        """Return what is wrong with weights that were read from a file, or ""."""
        return ""


def initialise(network: nn.Module) -> None:
    """Set Xavier kernels, orthogonal recurrent weights, zero biases, embeddings in [-1, 1]."""
    for module in network.modules():
        if isinstance(module, nn.Embedding):
            nn.init.uniform_(module.weight, -1, 1)
        elif isinstance(module, nn.Linear | nn.RNNBase):
            for name, parameter in module.named_parameters():
                if name.startswith("bias"):
                    nn.init.zeros_(parameter)
                elif name.startswith("weight_hh"):
                    nn.init.orthogonal_(parameter)
                else:
                    nn.init.xavier_uniform_(parameter)
