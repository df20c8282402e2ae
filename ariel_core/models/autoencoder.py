"""The AE and the VAE: two GRU layers that read a sentence into d numbers, and two that write it."""

import torch
from torch import Tensor, nn

from ariel_core.models.layers import Batch, initialise
from ariel_core.models.rival import Rival, State
from ariel_core.models.shapes import AutoencoderShape


class Autoencoder(Rival):
    def __init__(self, shape: AutoencoderShape, vocabulary_size: int) -> None:
        super().__init__(shape.dim)
        self.shape = shape
        self.embed = nn.Embedding(vocabulary_size, shape.embedding)
        self.lower = nn.GRU(shape.embedding, shape.hidden, batch_first=True)
        self.upper = nn.GRU(shape.hidden, max(shape.dim, shape.hidden), batch_first=True)
        self.to_code = nn.Linear(self.upper.hidden_size, shape.dim)
        if shape.kind == "vae":
            self.to_log_variance = nn.Linear(self.upper.hidden_size, shape.dim)
        # Normalising the code's image lets the decoder cope with points far from any sentence.
        self.from_code = nn.Sequential(
            nn.Linear(shape.dim, 2 * shape.hidden), nn.LayerNorm(2 * shape.hidden)
        )
        self.decoder = nn.GRU(shape.embedding + shape.hidden, shape.hidden, 2, batch_first=True)
        self.output = nn.Linear(shape.hidden, vocabulary_size)
        initialise(self)
        for name, bias in self.named_parameters():
            if "bias_hh" in name:  # update gates from quick to slow: some units start with a memory
                gate = bias.data.chunk(3)[1]
                gate.copy_(torch.linspace(-1, 3, len(gate)))
        if shape.kind == "vae":
            nn.init.constant_(self.to_log_variance.bias, -4)

    def _read(self, batch: Batch) -> Tensor:
        """The encoder's last state. It reads backwards, so the first word is freshest."""
        places = torch.arange(batch.targets.shape[1], device=batch.targets.device)
        backwards = batch.targets.gather(1, (batch.lengths[:, None] - places).clamp(min=0))
        hidden, _ = self.upper(self.lower(self.embed(backwards))[0])
        last = hidden[torch.arange(len(hidden)), batch.lengths]
        return nn.functional.layer_norm(last, last.shape[1:])

    def posterior(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """A VAE's mean and log-variance, each (rows, dim)."""
        state = self._read(batch)
        return self.to_code(state), self.to_log_variance(state)

    def encode(self, batch: Batch) -> Tensor:
        code: Tensor = self.to_code(self._read(batch))
        return code

    def begin(self, codes: Tensor) -> State:
        """The code sets the decoder's first state, and a context that joins every word."""
        context, first = self.from_code(codes).chunk(2, dim=1)
        return [context, first.tanh()[:, None].expand(-1, 2, -1)]

    def write(self, state: State, inputs: Tensor) -> tuple[Tensor, State]:
        """Read more tokens (rows, n): the decoder's output after each, and its new state."""
        context, hidden = state
        words = self.embed(inputs)
        if self.training and self.shape.word_dropout:
            words = words * (torch.rand_like(words[..., :1]) >= self.shape.word_dropout)
        joined = torch.cat([words, context[:, None].expand(-1, inputs.shape[1], -1)], dim=2)
        outputs, hidden = self.decoder(joined, hidden.transpose(0, 1).contiguous())
        return outputs, [context, hidden.transpose(0, 1)]

    def loss(self, batch: Batch, progress: float) -> Tensor:
        if self.shape.kind == "ae":
            codes = self.encode(batch)
            if self.training:
                spread = (codes.var(dim=0, correction=0) + 1e-6).sqrt()
                codes = codes + self.shape.noise * progress * spread * torch.randn_like(codes)
            return batch.nats(self.forced_logits(codes, batch))
        mean, log_variance = self.posterior(batch)
        codes = mean + (log_variance / 2).exp() * torch.randn_like(mean)
        # Free bits: KL below the allowance costs nothing, so the decoder never stops listening.
        kl = kl_divergence(mean, log_variance).sum(dim=1).mean().clamp(min=self.shape.free_nats)
        weight = min(1.0, max(0.0, (progress - 0.1) / 0.4))
        return batch.nats(self.forced_logits(codes, batch)) + weight * kl * len(codes)


def kl_divergence(mean: Tensor, log_variance: Tensor) -> Tensor:
    """KL from a diagonal Gaussian to the standard one, unit by unit, in nats."""
    return (mean**2 + log_variance.exp() - 1 - log_variance) / 2
