"""The training loop: Adam with clipping, a warm-up, and a rate that falls to zero.

Every random draw of a step follows from the seed and the step's number, so a resumed run ends
with the same weights as one that was never stopped.
"""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from typing import Any, Self

import numpy as np
import torch
from pydantic import BaseModel, Field

from ariel_core.errors import ArielError, check_count, quoted
from ariel_core.models.heads.kerbs import Kerbs
from ariel_core.models.layers import Batch
from ariel_core.models.networks import Network
from ariel_core.models.shapes import Record
from ariel_core.training.checkpoint import Checkpoint
from ariel_core.training.objectives.objective import Objective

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

    def adjusted(self, sentences: int, epochs: float | None, seed: int | None) -> Self:
        changes = {} if seed is None else {"seed": check_count(seed, "The seed", 2**31)}
        if epochs is not None:
            if not isinstance(epochs, int | float) or not 0 < epochs <= 10_000:
                raise ArielError(
                    f"The epochs must be above 0 and up to 10,000, not {quoted(epochs)}."
                )
            changes["steps"] = max(1, round(epochs * self.steps_per_epoch(sentences)))
        return self.model_copy(update=changes)

    def steps_per_epoch(self, sentences: int) -> int:
        return max(1, sentences // self.batch)


class History(BaseModel):
    """How far a run has come. The loss is in bits a sentence, on the validation set."""

    step: int = 0
    seconds: float = 0.0
    losses: list[tuple[int, float]] = []


def fit(
    learner: Network | Objective,
    train: Sentences,
    validation: Sentences,
    schedule: Schedule,
    checkpoint: Checkpoint | None = None,
    report: Callable[[History], None] = lambda _: None,
) -> History:
    """Train in place, from the checkpoint if there is one, and on a GPU if there is one."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    learner.to(device)
    network = learner.network if isinstance(learner, Objective) else learner
    optimiser = torch.optim.AdamW(
        _groups(learner), betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )
    saved = checkpoint.restore(learner, optimiser) if checkpoint else None
    history = History.model_validate_json(saved) if saved else History()
    for rows in islice(_batches(len(train), schedule), history.step, schedule.steps):
        began = time.monotonic()
        torch.manual_seed(schedule.seed * 2**32 + history.step)
        for group in optimiser.param_groups:
            group["lr"] = group["pace"] * schedule.rate_at(history.step)
        optimiser.zero_grad()
        learner.train()
        for part in _split_by_length([train[row] for row in rows]):
            loss = learner.loss(Batch.of(part, device), history.step / schedule.steps)
            torch.autograd.backward(loss / len(rows))
        torch.nn.utils.clip_grad_norm_(learner.parameters(), CLIP)
        optimiser.step()
        history.step += 1
        _reallocate(network, history.step, schedule.steps)
        history.seconds += time.monotonic() - began
        if history.step % math.ceil(schedule.steps / CHECKS) == 0 or history.step == schedule.steps:
            if validation:
                history.losses.append((history.step, _bits(network, validation, device)))
            if checkpoint:
                checkpoint.save(learner, optimiser, history.model_dump_json())
        report(history)
    learner.cpu().eval()
    return history


def summary(
    network: Network, schedule: Schedule, sentences: int, history: History
) -> dict[str, Any]:
    """What a model's card records of its run."""
    return schedule.model_dump() | {
        "epochs": round(schedule.steps / schedule.steps_per_epoch(sentences), 2),
        "minutes": round(history.seconds / 60, 1),
        "device": "GPU" if torch.cuda.is_available() else "CPU",
        "threads": torch.get_num_threads(),
        "parameters": sum(parameter.numel() for parameter in network.parameters()),
        "validation_bits": {str(step): bits for step, bits in history.losses},
    }


def _groups(learner: Network | Objective) -> list[dict[str, Any]]:
    """An objective's language model learns at a pace of its own."""
    if not isinstance(learner, Objective):
        return [{"params": learner.parameters(), "pace": 1.0}]
    return [
        {"params": part.parameters(), "pace": learner.pace if part is learner.network else 1.0}
        for part in learner.children()
    ]


def _reallocate(network: Network, step: int, steps: int) -> None:
    """KerBS moves senses some 30 times, and leaves the last of the run for them to settle."""
    if step % math.ceil(steps / 50) == 0 and 0.05 < step / steps < 0.65:
        for module in network.modules():
            if isinstance(module, Kerbs):
                module.reallocate()


def _batches(size: int, schedule: Schedule) -> Iterator[list[int]]:
    for epoch in count():
        order = np.random.default_rng([schedule.seed, epoch]).permutation(size)
        for part in np.array_split(order, schedule.steps_per_epoch(size)):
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
