"""A small convolutional network that tells real sentences from generated ones."""

import torch
from torch import Tensor, nn
from torch.nn.functional import softplus

_EMBEDDING, _FILTERS, _WIDTHS = 32, 48, (1, 2, 3, 5)


class Discriminator(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(vocabulary_size, _EMBEDDING)
        self.windows = nn.ModuleList(
            nn.Conv1d(_EMBEDDING, _FILTERS, width, padding=width // 2) for width in _WIDTHS
        )
        self.judge = nn.Sequential(
            nn.ReLU(), nn.Linear(_FILTERS * len(_WIDTHS), 128), nn.ReLU(), nn.Linear(128, 1)
        )

    def forward(self, sentences: Tensor) -> Tensor:
        """The log-odds that each is real. It takes tokens, or weights over the vocabulary."""
        words = sentences @ self.embed.weight if sentences.dim() == 3 else self.embed(sentences)
        features = [window(words.mT).amax(2) for window in self.windows]
        odds: Tensor = self.judge(torch.cat(features, 1))
        return odds[:, 0]

    def loss(self, real: Tensor, generated: Tensor) -> Tensor:
        return softplus(-self(real)).sum() + softplus(self(generated)).sum()
