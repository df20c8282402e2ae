"""What AriEL's rivals share: they read a sentence into a vector, and write one from a vector.

A rival, everywhere in this project, is such a learned latent space: an AE, a VAE or a Transformer.
"""

from abc import abstractmethod
from collections.abc import Iterator
from typing import ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ariel_core.models.likelihood import Likelihood
from ariel_core.models.networks.layers import Batch, Network, TokenLists
from ariel_core.text.vocabulary import END_TOKEN

DecoderState = list[Tensor]  # a decoder's memory; the first axis of each tensor is the row
Codes = NDArray[np.float32]  # (rows, dim)
_CHUNK = 250  # rows in one pass through the network
_REACH_SENTENCES = 4096


class Rival(Network):
    """A learned encoder and decoder. A kind supplies `encode`, `begin`, `write` and `loss`."""

    has_prior: ClassVar[bool] = False  # whether its codes are meant to be standard normal
    output: nn.Module  # from the decoder's output to logits
    reach: Tensor  # (2, dim): the corners of a box around the codes of training sentences

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.dim = dim
        self.register_buffer("reach", torch.zeros(2, dim))

    @abstractmethod
    def encode(self, batch: Batch) -> Tensor:
        """Return codes (rows, dim)."""

    @abstractmethod
    def begin(self, codes: Tensor) -> DecoderState: ...

    @abstractmethod
    def write(self, state: DecoderState, inputs: Tensor) -> tuple[Tensor, DecoderState]: ...

    def likelihood(self, sentences: TokenLists) -> Likelihood | None:
        """Return the sentences' likelihood, or None if this kind gives them no probability."""
        return None

    @torch.no_grad()
    def after_training(self, sentences: TokenLists) -> None:
        batches = Batch.by_length(sentences[:_REACH_SENTENCES])
        self.reach = torch.stack(
            torch.cat([self.encode(batch) for batch in batches]).aminmax(dim=0)
        )

    def codes_of(self, sentences: TokenLists) -> Codes:
        codes = np.empty((len(sentences), self.dim), dtype=np.float32)
        order = sorted(range(len(sentences)), key=lambda i: len(sentences[i]))  # for less padding
        for first in range(0, len(order), _CHUNK):
            rows = order[first : first + _CHUNK]
            codes[rows] = self.encode(Batch.of([sentences[i] for i in rows])).numpy()
        return codes

    def sentences_at(self, codes: Codes, max_length: int) -> Iterator[list[int]]:
        for first in range(0, len(codes), _CHUNK):
            yield from self.greedy(torch.from_numpy(codes[first : first + _CHUNK]), max_length)

    def teacher_forced(self, sentences: TokenLists) -> Iterator[list[int]]:
        """Yield each sentence as predicted from its true tokens so far, up to the first end."""
        codes = torch.from_numpy(self.codes_of(sentences))
        for first in range(0, len(sentences), _CHUNK):
            batch = Batch.of(sentences[first : first + _CHUNK])
            logits = self.forced_logits(codes[first : first + _CHUNK], batch)
            for row in logits.argmax(dim=1).split((batch.lengths + 1).tolist()):
                tokens = [*row.tolist(), END_TOKEN]
                yield tokens[: tokens.index(END_TOKEN)]

    def forced_logits(self, codes: Tensor, batch: Batch) -> Tensor:
        """Return logits for each unmasked target, given the true words before it."""
        logits: Tensor = self.output(self.write(self.begin(codes), batch.inputs)[0][batch.mask])
        return logits

    def greedy(self, codes: Tensor, max_length: int) -> list[list[int]]:
        """Decode each code by feeding its likeliest token back in, until the end marker."""
        written = torch.full((len(codes), max_length + 1), END_TOKEN)
        rows = torch.arange(len(codes))
        state, tokens = self.begin(codes), written[:, 0].clone()
        for place in range(max_length):
            outputs, state = self.write(state, tokens[:, None])
            written[rows, place] = tokens = self.output(outputs[:, 0]).argmax(dim=1)
            going = tokens != END_TOKEN
            if not going.any():
                break
            if not going.all():
                rows, tokens, state = rows[going], tokens[going], [part[going] for part in state]
        return [row[: row.index(END_TOKEN)] for row in written.tolist()]
