"""The autoencoder (AE). It is trained with noise on its codes, so that nearby points decode too."""

import torch
from torch import Tensor

from ariel_core.models.networks.gru import GruAutoencoder, GruShape
from ariel_core.models.networks.layers import Batch


class AeShape(GruShape):
    kind: str = "ae"

    def build(self, vocabulary_size: int, max_length: int) -> "Ae":
        return Ae(self, vocabulary_size)


class Ae(GruAutoencoder):
    def loss(self, batch: Batch, progress: float) -> Tensor:
        codes = self.encode(batch)
        if self.training:
            spread = (codes.var(dim=0, correction=0) + 1e-6).sqrt()
            codes = codes + self.shape.noise * progress * spread * torch.randn_like(codes)
        return batch.nats(self.forced_logits(codes, batch))
