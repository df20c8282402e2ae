"""Does training against the beam help? Each test sentence's words are to be put back in order."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from statistics import fmean
from typing import Any

import torch

from ariel_core.evaluation.data import Data
from ariel_core.evaluation.intervals import of_mean
from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.lab.objectives.ordering import TRAINING_WIDTH, Ordering, Scoring, search
from ariel_core.lab.tuning import open_lstm, short_ones
from ariel_core.models.card import Card
from ariel_core.models.networks.layers import Batch, Sentences
from ariel_core.models.networks.lstm import Lstm
from ariel_core.progress import Progress
from ariel_core.training.loop import fit
from ariel_core.training.schedule import Schedule

WIDTHS = (1, 2, 4, 8)
SCHEDULE = Schedule(steps=1000, batch=32, rate=2e-3)


@torch.no_grad()
def _judge(network: Lstm, card: Card, test: Sentences, width: int, scoring: Scoring) -> list[float]:
    """The percentages that come out exactly right, and that parse as toy sentences."""
    decode, exact, parsed = card.vocabulary.build().decode, [], []
    for batch in Batch.by_length(test):
        *_, beam = search(network, batch, width, scoring)
        exact += (beam.words[:, 0] == batch.targets).all(1).tolist()
        for words, n in zip(beam.words[:, 0].tolist(), batch.lengths.tolist(), strict=True):
            parsed.append(adjective_count(decode(words[:n]).split()) is not None)
    return [100 * fmean(exact), 100 * fmean(parsed)]


@torch.random.fork_rng()
def run(
    folder: Path,
    data: Data,
    progress: Progress,
    schedule: Schedule = SCHEDULE,
    seeds: Sequence[int] = (0, 1, 2),
) -> dict[str, Any]:
    """The language model as it is, and tuned on the task with each normalisation for as long."""
    card, base = open_lstm(folder)
    pool = sorted(data.train)
    train = short_ones(card, pool[:: max(1, len(pool) // (schedule.steps * schedule.batch))])
    test = short_ones(card, data.test[:2000])
    rows = []
    scorings: tuple[Scoring, ...] = ("language", "local", "global")
    for i, scoring in enumerate(scorings):
        progress(i / len(scorings), scoring)
        networks = [base] if scoring == "language" else [deepcopy(base) for _ in seeds]
        for network, seed in zip(networks, seeds, strict=False):
            if scoring != "language":
                fit(
                    Ordering(network, scoring),
                    train,
                    [],
                    schedule.model_copy(update={"seed": seed}),
                )
        for width in WIDTHS:
            exact, parsed = zip(
                *(_judge(n, card, test, width, scoring) for n in networks), strict=True
            )
            rows.append(
                {"scoring": scoring, "width": width}
                | {"exact": [round(x, 2) for x in of_mean(exact, most=100)]}
                | {"grammatical": round(fmean(parsed), 2) if card.grammar else None}
            )
    facts = {"sentences": len(test), "seeds": len(seeds), "training_width": TRAINING_WIDTH}
    return facts | {"schedule": schedule.model_dump(), "rows": rows}
