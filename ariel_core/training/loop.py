"""The training loop: Adam with clipping, a warm-up, and a rate that falls to zero.

Every random draw of a step follows from the seed and the step's number, so a resumed run ends
with the same weights as one that was never stopped.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

import numpy as np
import torch
from pydantic import BaseModel, Field

from ariel_core.models.layers import Batch
from ariel_core.models.networks import Network
from ariel_core.models.shapes import Record
from ariel_core.training.checkpoint import Checkpoint

Sentences = Sequence[Sequence[int]]
CHECKS = 25  # validations and checkpoints in a run
CLIP = 0.5


class Schedule(Record):
    steps: int = Field(ge=1)
    batch: int = Field(default=256, ge=1)
    rate: float = 3e-3
    weight_decay: float = 0.0
    seed: int = 0

    def rate_at(self, step: int) -> float:
        """Up over the first 3% of the steps, level, and down over the last half."""
        done = (step + 0.5) / self.steps
        return self.rate * min(done / 0.03, 1.0, (1 - done) / 0.5)


class History(BaseModel):
    """How far a run has come. The loss is in bits a sentence, on the validation set."""

    step: int = 0
    seconds: float = 0.0
    losses: list[tuple[int, float]] = []


def fit(
    network: Network,
    train: Sentences,
    validation: Sentences,
    schedule: Schedule,
    checkpoint: Checkpoint,
    report: Callable[[History], None],
) -> History:
    """Train in place, from the checkpoint if there is one, and on a GPU if there is one."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    network.to(device)
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )
    saved = checkpoint.restore(network, optimiser)
    history = History.model_validate_json(saved) if saved else History()
    for rows in islice(_batches(len(train), schedule), history.step, schedule.steps):
        began = time.monotonic()
        torch.manual_seed(schedule.seed * 2**32 + history.step)
        optimiser.param_groups[0]["lr"] = schedule.rate_at(history.step)
        optimiser.zero_grad()
        network.train()
        for part in _split_by_length([train[row] for row in rows]):
            loss = network.loss(Batch.of(part, device), history.step / schedule.steps)
            torch.autograd.backward(loss / len(rows))
        torch.nn.utils.clip_grad_norm_(network.parameters(), CLIP)
        optimiser.step()
        history.step += 1
        history.seconds += time.monotonic() - began
        if history.step % math.ceil(schedule.steps / CHECKS) == 0 or history.step == schedule.steps:
            history.losses.append((history.step, _bits(network, validation, device)))
            checkpoint.save(network, optimiser, history.model_dump_json())
        report(history)
    network.cpu().eval()
    return history


def _batches(size: int, schedule: Schedule) -> Iterator[list[int]]:
    for epoch in count():
        order = np.random.default_rng([schedule.seed, epoch]).permutation(size)
        for part in np.array_split(order, max(1, size // schedule.batch)):
            yield part.tolist()


def _split_by_length(sentences: Sentences) -> list[Sentences]:
    """Cut a batch in two where that saves the most padding. The gradient stays the same."""
    ordered = sorted(sentences, key=len)
    saved = [(i + 1) * (len(ordered[-1]) - len(tokens)) for i, tokens in enumerate(ordered)]
    cut = saved.index(max(saved)) + 1
    return [ordered[:cut], ordered[cut:]] if max(saved) else [ordered]


@torch.no_grad()
def _bits(network: Network, sentences: Sentences, device: torch.device) -> float:
    network.eval()
    nats = sum(network.loss(batch, 1.0).item() for batch in Batch.by_length(sentences, device))
    return round(nats / len(sentences) / math.log(2), 4)
