"""The variational autoencoder (VAE). A sentence's code is the mean of its Gaussian posterior."""

import math

import torch
from torch import Tensor, nn

from ariel_core.models.likelihood import Likelihood
from ariel_core.models.networks.gru import GruAutoencoder, GruShape
from ariel_core.models.networks.layers import Batch, TokenLists

_ACTIVE = 0.01  # a unit is active if its mean varies this much from sentence to sentence


class VaeShape(GruShape):
    kind: str = "vae"

    def build(self, vocabulary_size: int, max_length: int) -> "Vae":
        return Vae(self, vocabulary_size)


class Vae(GruAutoencoder):
    has_prior = True
    beta = 1.0  # the weight that the KL term rises to. At 1 the loss is the evidence lower bound

    def __init__(self, shape: VaeShape, vocabulary_size: int) -> None:
        super().__init__(shape, vocabulary_size)
        nn.init.constant_(self.to_log_variance.bias, -4)

    def extend_encoder(self) -> None:
        self.to_log_variance = nn.Linear(self.upper.hidden_size, self.dim)

    def posterior(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """Return the mean and the log-variance, each (rows, dim)."""
        state = self.read(batch)
        return self.to_code(state), self.to_log_variance(state)

    def loss(self, batch: Batch, progress: float) -> Tensor:
        mean, log_variance = self.posterior(batch)
        codes = mean + (log_variance / 2).exp() * torch.randn_like(mean)
        # Free bits: KL below the allowance costs nothing, so the decoder never stops listening.
        kl = kl_divergence(mean, log_variance).sum(dim=1).mean().clamp(min=self.shape.free_nats)
        weight = self.beta * min(1.0, max(0.0, (progress - 0.1) / 0.4))
        return batch.nats(self.forced_logits(codes, batch)) + weight * kl * len(codes)

    def likelihood(self, sentences: TokenLists) -> Likelihood:
        """Return the evidence lower bound from one code a sentence, the shortest first."""
        generator = torch.Generator().manual_seed(0)
        bits, divergences, means = [], [], []
        for batch in Batch.by_length(sentences):
            mean, log_variance = self.posterior(batch)
            codes = mean + (log_variance / 2).exp() * torch.randn(mean.shape, generator=generator)
            nats = nn.functional.cross_entropy(
                self.forced_logits(codes, batch), batch.targets[batch.mask], reduction="none"
            )
            totals = torch.stack([row.sum() for row in nats.split((batch.lengths + 1).tolist())])
            kl = kl_divergence(mean, log_variance).sum(dim=1)
            bits += ((totals + kl) / math.log(2)).tolist()
            divergences += kl.tolist()
            means.append(mean)
        active = int((torch.cat(means).var(dim=0, correction=0) > _ACTIVE).sum())
        return Likelihood(bits, divergences, active)


def kl_divergence(mean: Tensor, log_variance: Tensor) -> Tensor:
    """Return KL from a diagonal Gaussian to the standard one, unit by unit, in nats."""
    return (mean**2 + log_variance.exp() - 1 - log_variance) / 2
