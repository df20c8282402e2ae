"""The training loop: Adam with clipping, a warm-up, and a rate that falls to zero.

Every random draw of a step follows from the seed and the step's number, so a resumed run ends
with the same weights as one that was never stopped.
"""

import math
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ariel_core.models.networks.layers import Batch, Network, TokenLists
from ariel_core.models.networks.lstm import Lstm
from ariel_core.training.checkpoint import Checkpoint
from ariel_core.training.schedule import History, Schedule

CHECKS = 25  # validations and checkpoints in a run
CLIP = 0.5  # the largest norm of a gradient


class Objective(nn.Module, ABC):
    """A loss other than likelihood for a language model, with any network that it needs."""

    def __init__(self, network: Lstm, rate_factor: float = 1.0) -> None:
        super().__init__()
        self.network = network.float().requires_grad_()
        self.network.dropout.p = 0  # it must be scored as the very model that drew the samples
        self.rate_factor = rate_factor  # the language model's learning rate over the schedule's

    @abstractmethod
    def loss(self, batch: Batch, progress: float) -> Tensor:
        """Return the loss, summed over a batch of real sentences. `progress` runs from 0 to 1."""


def network_of(learner: Network | Objective) -> Network:
    return learner.network if isinstance(learner, Objective) else learner


def fit(learner: Network | Objective, train: TokenLists, schedule: Schedule) -> None:
    """Take all the `training_steps`, with no validation and no checkpoint."""
    deque(training_steps(learner, train, [], schedule), maxlen=0)


def training_steps(
    learner: Network | Objective,
    train: TokenLists,
    validation: TokenLists,
    schedule: Schedule,
    checkpoint: Checkpoint | None = None,
    *,
    is_tiny: bool = False,
) -> Iterator[History]:
    """Train in place, and yield the history before the first step and after each.

    It goes on from the checkpoint if there is one, and uses a GPU if there is one. Runs that take
    turns do not disturb one another. A network that `is_tiny` spends its time on calls and not on
    arithmetic, so it stays on the CPU and takes each batch in one pass.
    """
    device = torch.device("cuda" if torch.cuda.is_available() and not is_tiny else "cpu")
    learner.to(device)
    network = network_of(learner)
    optimiser = torch.optim.AdamW(
        _groups(learner), betas=(0.9, 0.98), weight_decay=schedule.weight_decay, fused=True
    )
    history = checkpoint.restore(learner, optimiser) if checkpoint else History()
    yield history
    for rows in islice(_batches(len(train), schedule), history.step, schedule.steps):
        began = time.monotonic()
        torch.manual_seed(schedule.seed_at(history.step))
        for group in optimiser.param_groups:
            group["lr"] = group["rate_factor"] * schedule.rate_at(history.step)
        optimiser.zero_grad()
        learner.train()
        batch = [train[row] for row in rows]
        for part in [batch] if is_tiny else _split_by_length(batch):
            loss = learner.loss(Batch.of(part, device), history.step / schedule.steps)
            torch.autograd.backward(loss / len(rows))
        torch.nn.utils.clip_grad_norm_(learner.parameters(), CLIP)
        optimiser.step()
        history.step += 1
        network.after_step(history.step, schedule.steps)
        history.seconds += time.monotonic() - began
        if history.step % math.ceil(schedule.steps / CHECKS) == 0 or history.step == schedule.steps:
            if validation:
                history.losses.append((history.step, _bits(network, validation, device)))
            if checkpoint:
                checkpoint.save(learner, optimiser, history)
        yield history
    learner.cpu().eval()


def summary(
    network: Network, schedule: Schedule, sentences: int, history: History
) -> dict[str, Any]:
    """Return what a model's card records of its run."""
    return schedule.model_dump() | {
        "epochs": round(schedule.steps / schedule.steps_per_epoch(sentences), 2),
        "minutes": round(history.seconds / 60, 1),
        "device": "GPU" if torch.cuda.is_available() else "CPU",
        "threads": torch.get_num_threads(),
        "parameters": sum(parameter.numel() for parameter in network.parameters()),
        "validation_bits": {str(step): bits for step, bits in history.losses},
    }


def _groups(learner: Network | Objective) -> list[dict[str, Any]]:
    """Return the optimiser's groups. An objective's language model has a rate of its own."""
    if not isinstance(learner, Objective):
        return [{"params": learner.parameters(), "rate_factor": 1.0}]
    factors = dict.fromkeys(learner.children(), 1.0) | {learner.network: learner.rate_factor}
    return [{"params": part.parameters(), "rate_factor": f} for part, f in factors.items()]


def _batches(size: int, schedule: Schedule) -> Iterator[list[int]]:
    for epoch in count():
        order = np.random.default_rng([schedule.seed, epoch]).permutation(size)
        for part in np.array_split(order, schedule.steps_per_epoch(size)):
            yield part.tolist()


def _split_by_length(sentences: TokenLists) -> list[TokenLists]:
    """Cut a batch in two where that saves the most padding. The gradient stays the same."""
    ordered = sorted(sentences, key=len)
    saved = [(i + 1) * (len(ordered[-1]) - len(tokens)) for i, tokens in enumerate(ordered)]
    cut = saved.index(max(saved)) + 1
    return [ordered[:cut], ordered[cut:]] if max(saved) else [ordered]


@torch.no_grad()
def _bits(network: Network, sentences: TokenLists, device: torch.device) -> float:
    network.eval()
    nats = sum(network.loss(batch, 1.0).item() for batch in Batch.by_length(sentences, device))
    return round(nats / len(sentences) / math.log(2), 4)
