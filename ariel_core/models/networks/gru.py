"""What the AE and the VAE share: two GRU layers that read a sentence, and two that write it."""

from typing import Annotated

import torch
from pydantic import Field
from torch import Tensor, nn

from ariel_core.models.networks.layers import Batch, initialise
from ariel_core.models.networks.rival import DecoderState, Rival
from ariel_core.models.shapes import Rate, RivalShape, Width


class GruShape(RivalShape):
    """The sizes and training settings of an AE or a VAE. Both kinds' cards hold them all."""

    embedding: Width = 64
    hidden: Width = 128
    word_dropout: Rate = 0.0
    noise: Rate = 0.0  # AE: the noise on a code by the end of training, in deviations of the codes
    free_nats: Annotated[float, Field(ge=0)] = 0.0  # VAE: the KL a sentence may have unpunished


class GruAutoencoder(Rival):
    def __init__(self, shape: GruShape, vocabulary_size: int) -> None:
        super().__init__(shape.dim)
        self.shape = shape
        self.embed = nn.Embedding(vocabulary_size, shape.embedding)
        self.lower = nn.GRU(shape.embedding, shape.hidden, batch_first=True)
        self.upper = nn.GRU(shape.hidden, max(shape.dim, shape.hidden), batch_first=True)
        self.to_code = nn.Linear(self.upper.hidden_size, shape.dim)
        self.extend_encoder()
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

    def extend_encoder(self) -> None:
        """Add any layers that a kind puts beside `to_code`."""

    def read(self, batch: Batch) -> Tensor:
        """Return the encoder's last state. It reads backwards, so the first word is freshest."""
        places = torch.arange(batch.targets.shape[1], device=batch.targets.device)
        backwards = batch.targets.gather(1, (batch.lengths[:, None] - places).clamp(min=0))
        hidden, _ = self.upper(self.lower(self.embed(backwards))[0])
        last = hidden[torch.arange(len(hidden)), batch.lengths]
        return nn.functional.layer_norm(last, last.shape[1:])

    def encode(self, batch: Batch) -> Tensor:
        code: Tensor = self.to_code(self.read(batch))
        return code

    def begin(self, codes: Tensor) -> DecoderState:
        """Return the decoder's first state for each code, with a context that joins every word."""
        context, first = self.from_code(codes).chunk(2, dim=1)
        return [context, first.tanh()[:, None].expand(-1, 2, -1)]

    def write(self, state: DecoderState, inputs: Tensor) -> tuple[Tensor, DecoderState]:
        """Read more tokens (rows, n): the decoder's output after each, and its new state."""
        context, hidden = state
        words = self.embed(inputs)
        if self.training and self.shape.word_dropout:
            words = words.where(torch.rand_like(words[..., :1]) >= self.shape.word_dropout, 0)
        joined = torch.cat([words, context[:, None].expand(-1, inputs.shape[1], -1)], dim=2)
        outputs, hidden = self.decoder(joined, hidden.transpose(0, 1).contiguous())
        return outputs, [context, hidden.transpose(0, 1)]
