"""Figures that need a look inside a rival: teacher forcing, and a VAE's posterior."""

import math
from collections.abc import Sequence

import torch

from ariel_core.analysis.atlas import Floats
from ariel_core.analysis.intervals import Estimate, of_mean
from ariel_core.language.vocabulary import END
from ariel_core.models.autoencoder import Autoencoder, kl_divergence
from ariel_core.models.layers import Batch
from ariel_core.spaces.rival import CHUNK, RivalSpace

_ACTIVE = 0.01  # a unit is active if its mean varies this much from sentence to sentence


def teacher_forced(space: RivalSpace, sentences: Sequence[str], codes: Floats) -> list[str]:
    """The likeliest token at each place, given the true ones before it, up to the first end."""
    copies = []
    for first in range(0, len(sentences), CHUNK):
        batch = Batch.of([space.tokens(text) for text in sentences[first : first + CHUNK]])
        logits = space.network.forced_logits(torch.from_numpy(codes[first : first + CHUNK]), batch)
        for row in logits.argmax(dim=1).split((batch.lengths + 1).tolist()):
            tokens = [*row.tolist(), END]
            copies.append(space.vocabulary.decode(tokens[: tokens.index(END)]))
    return copies


def posterior(
    network: Autoencoder, sentences: Sequence[Sequence[int]]
) -> tuple[Estimate, Estimate, int]:
    """A VAE's bound on the bits of a sentence, its KL in nats, and its active units."""
    generator = torch.Generator().manual_seed(0)
    bits, kls, means = [], [], []
    for batch in Batch.by_length(sentences):
        mean, log_variance = network.posterior(batch)
        codes = mean + (log_variance / 2).exp() * torch.randn(mean.shape, generator=generator)
        nats = torch.nn.functional.cross_entropy(
            network.forced_logits(codes, batch), batch.targets[batch.mask], reduction="none"
        )
        totals = torch.stack([row.sum() for row in nats.split((batch.lengths + 1).tolist())])
        kl = kl_divergence(mean, log_variance).sum(dim=1)
        bits += ((totals + kl) / math.log(2)).tolist()
        kls += kl.tolist()
        means.append(mean)
    active = int((torch.cat(means).var(dim=0, correction=0) > _ACTIVE).sum())
    return of_mean(bits), of_mean(kls), active
