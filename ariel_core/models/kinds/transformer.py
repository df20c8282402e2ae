"""The Transformer rival. Its code is the encoder's output: one vector a place, zero after the end.

Torch's own layers tie the key size to the width, and the published shape does not (64 at a width
of 16), so the layers are written out.
"""

from typing import Annotated, cast

import torch
from pydantic import Field
from torch import Tensor, nn

from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.rival import DecoderState, Rival
from ariel_core.models.shapes import Rate, RivalShape, Width


class TransformerShape(RivalShape):
    kind: str = "transformer"
    layers: Annotated[int, Field(ge=1, le=12)] = 2
    heads: Annotated[int, Field(ge=1, le=64)] = 8
    key_size: Width = 64
    feed_forward: Width = 256
    dropout: Rate = 0.0
    scramble: Rate = 0.0  # the share of training codes that have places replaced by noise
    matched_noise: bool = False  # whether that noise is as large as the codes, or of variance 1

    def build(self, vocabulary_size: int, max_length: int) -> "Transformer":
        return Transformer(self, vocabulary_size, max_length)


class Attention(nn.Module):
    def __init__(self, shape: TransformerShape) -> None:
        super().__init__()
        self.heads = shape.heads
        inner = shape.heads * shape.key_size
        self.norm = nn.LayerNorm(shape.dim)
        self.query = nn.Linear(shape.dim, inner)
        self.key = nn.Linear(shape.dim, inner)
        self.value = nn.Linear(shape.dim, inner)
        self.mix = nn.Linear(inner, shape.dim)

    def _split(self, x: Tensor) -> Tensor:
        return torch.unflatten(x, 2, (self.heads, -1)).transpose(1, 2)

    def keys_and_values(self, source: Tensor) -> DecoderState:
        """Return keys and values, each (rows, heads, places, key size)."""
        return [self._split(self.key(source)), self._split(self.value(source))]

    def forward(self, x: Tensor, memory: DecoderState, allowed: Tensor | None) -> Tensor:
        query = self._split(self.query(x))
        attended = nn.functional.scaled_dot_product_attention(query, memory[0], memory[1], allowed)
        mixed: Tensor = self.mix(attended.transpose(1, 2).flatten(2))
        return mixed


class Layer(nn.Module):
    """Attention to its own places, then in a decoder to the code, then a feed-forward block."""

    def __init__(self, shape: TransformerShape, *, decoder: bool) -> None:
        super().__init__()
        self.own = Attention(shape)
        if decoder:
            self.cross = Attention(shape)
        self.feed = nn.Sequential(
            nn.LayerNorm(shape.dim),
            nn.Linear(shape.dim, shape.feed_forward),
            nn.ReLU(),
            nn.Linear(shape.feed_forward, shape.dim),
        )
        self.dropout = nn.Dropout(shape.dropout)

    def forward(
        self, x: Tensor, allowed: Tensor, state: DecoderState
    ) -> tuple[Tensor, DecoderState]:
        """Return the output and the new state: the keys and values of the code, then its own."""
        code, past = state[:2], state[2:]
        normed = self.own.norm(x)
        memory = self.own.keys_and_values(normed)
        if past:
            memory = [torch.cat(pair, dim=2) for pair in zip(past, memory, strict=True)]
        x = x + self.dropout(self.own(normed, memory, allowed))
        if code:
            x = x + self.dropout(self.cross(self.cross.norm(x), code, None))
        return x + self.dropout(self.feed(x)), code + memory


class Transformer(Rival):
    def __init__(self, shape: TransformerShape, vocabulary_size: int, max_length: int) -> None:
        super().__init__((max_length + 1) * shape.dim)
        self.scramble, self.matched_noise = shape.scramble, shape.matched_noise
        self.places = max_length + 1
        self.embed = nn.Embedding(vocabulary_size, shape.dim)
        self.place = nn.Embedding(self.places, shape.dim)
        self.encoder = nn.ModuleList(Layer(shape, decoder=False) for _ in range(shape.layers))
        self.encoder_norm = nn.LayerNorm(shape.dim)
        self.decoder = nn.ModuleList(Layer(shape, decoder=True) for _ in range(shape.layers))
        self.output = nn.Sequential(nn.LayerNorm(shape.dim), nn.Linear(shape.dim, vocabulary_size))

    def encode(self, batch: Batch) -> Tensor:
        x = self.embed(batch.targets) + self.place.weight[: batch.targets.shape[1]]
        for layer in self.encoder:
            x, _ = layer(x, batch.mask[:, None, None], [])
        x = self.encoder_norm(x).where(batch.mask[..., None], 0)
        return nn.functional.pad(x, (0, 0, 0, self.places - x.shape[1])).flatten(1)

    def begin(self, codes: Tensor) -> DecoderState:
        # The decoder adds the places again, so that it finds its way round a random code too.
        memory = codes.unflatten(1, (self.places, -1)) + self.place.weight
        state: DecoderState = []
        for layer in self.decoder:
            keys, values = cast(Layer, layer).cross.keys_and_values(memory)
            state += [keys, values, keys[:, :, :0], values[:, :, :0]]
        return state

    def write(self, state: DecoderState, inputs: Tensor) -> tuple[Tensor, DecoderState]:
        """Read more tokens (rows, n): the decoder's output after each, and its new state."""
        done = state[2].shape[2]
        places = torch.arange(done + inputs.shape[1], device=inputs.device)
        x = self.embed(inputs) + self.place(places[done:])
        after: DecoderState = []
        for i, layer in enumerate(self.decoder):
            x, kept = layer(x, places <= places[done:, None], state[4 * i : 4 * i + 4])
            after += kept
        return x, after

    def loss(self, batch: Batch, progress: float) -> Tensor:
        codes = self.encode(batch)
        if self.training:
            codes = self._scramble(codes.unflatten(1, (self.places, -1))).flatten(1)
        return batch.nats(self.forced_logits(codes, batch))

    def _scramble(self, codes: Tensor) -> Tensor:
        """Put noise in some places of some codes. A decoder that only copies learns no grammar.

        The encoder learns to outgrow noise of a fixed size, and the decoder then takes any large
        vector for a word. Matched noise fills the box around the batch's codes, and grows with it.
        """
        chosen = torch.rand_like(codes[:, :1, :1]) < self.scramble
        lost = torch.rand_like(codes[:, :, :1]) < torch.rand_like(codes[:, :1, :1])
        if self.matched_noise:
            low, high = codes.detach().flatten(0, 1).aminmax(dim=0)
            noise = low + (high - low) * torch.rand_like(codes)
        else:
            noise = torch.randn_like(codes)
        return torch.where(chosen & lost, noise, codes)
