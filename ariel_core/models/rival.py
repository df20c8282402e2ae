"""What AriEL's rivals share: they read a sentence into a vector, and write one from a vector."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn

from ariel_core.language.vocabulary import END
from ariel_core.models.layers import Batch

State = list[Tensor]  # a decoder's memory; the first axis of each tensor is the row


class Rival(nn.Module, ABC):
    output: nn.Module  # from the decoder's output to logits
    reach: Tensor  # (2, dim): the corners of a box around the codes of training sentences

    def __init__(self, dim: int) -> None:
        super().__init__()
        self.dim = dim
        self.register_buffer("reach", torch.zeros(2, dim))

    @abstractmethod
    def encode(self, batch: Batch) -> Tensor:
        """Codes (rows, dim)."""

    @abstractmethod
    def begin(self, codes: Tensor) -> State: ...

    @abstractmethod
    def write(self, state: State, inputs: Tensor) -> tuple[Tensor, State]: ...

    def forced_logits(self, codes: Tensor, batch: Batch) -> Tensor:
        """Logits for each unmasked target, given the true words before it."""
        logits: Tensor = self.output(self.write(self.begin(codes), batch.inputs)[0][batch.mask])
        return logits

    def greedy(self, codes: Tensor, max_length: int) -> list[list[int]]:
        """Free-running decoding: the likeliest token each time, fed back in."""
        written = torch.full((len(codes), max_length + 1), END)
        rows = torch.arange(len(codes))
        state, tokens = self.begin(codes), written[:, 0].clone()
        for place in range(max_length):
            outputs, state = self.write(state, tokens[:, None])
            written[rows, place] = tokens = self.output(outputs[:, 0]).argmax(dim=1)
            going = tokens != END
            if not going.any():
                break
            if not going.all():
                rows, tokens, state = rows[going], tokens[going], [part[going] for part in state]
        return [row[: row.index(END)] for row in written.tolist()]
