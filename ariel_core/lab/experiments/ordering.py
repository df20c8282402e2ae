"""Does training against the beam help? Each test sentence's words are to be put back in order."""

from collections.abc import Sequence
from copy import deepcopy
from statistics import fmean
from typing import Any

import numpy as np
import torch

from ariel_core.evaluation.data import Data
from ariel_core.evaluation.intervals import estimate_mean
from ariel_core.grammars.toy.grammar import is_grammatical
from ariel_core.lab.objectives.ordering import TRAINING_WIDTH, Ordering, Scoring, search
from ariel_core.lab.tuning import LONGEST, open_lstm
from ariel_core.models.card import Card
from ariel_core.models.networks.layers import Batch, TokenLists
from ariel_core.models.networks.lstm import Lstm
from ariel_core.progress import Progress
from ariel_core.spaces.loading import find
from ariel_core.training.loop import fit
from ariel_core.training.schedule import Schedule

WIDTHS = (1, 2, 4, 8)
SCHEDULE = Schedule(steps=1000, batch=32, rate=2e-3)


@torch.no_grad()
def _judge(
    network: Lstm, card: Card, test: TokenLists, width: int, scoring: Scoring
) -> list[float]:
    """Return the percentages that come out exactly right, and that parse as toy sentences."""
    decode, exact, parsed = card.vocabulary.build().decode, [], []
    for batch in Batch.by_length(test):
        *_, beam = search(network, batch, width, scoring)
        exact += (beam.words[:, 0] == batch.targets).all(1).tolist()
        for words, n in zip(beam.words[:, 0].tolist(), batch.lengths.tolist(), strict=True):
            parsed.append(is_grammatical(decode(words[:n])))
    return [100 * fmean(exact), 100 * fmean(parsed)]


@torch.random.fork_rng()
def run(
    model: str,
    data: Data,
    progress: Progress,
    schedule: Schedule = SCHEDULE,
    seeds: Sequence[int] = (0, 1, 2),
) -> dict[str, Any]:
    """Judge the language model as it is, and tuned with each normalisation for as many steps."""
    card, base = open_lstm(find(model))
    pool = sorted(data.train)
    pool = pool[:: max(1, len(pool) // (schedule.steps * schedule.batch))]
    encoded = (map(card.vocabulary.build().encode, part) for part in (pool, data.test[:2000]))
    train, test = ([tokens for tokens in part if len(tokens) <= LONGEST] for part in encoded)

    def tuned(scoring: Scoring, seed: int) -> Lstm:
        network = deepcopy(base)
        fit(Ordering(network, scoring), train, schedule.model_copy(update={"seed": seed}))
        return network

    rows = []
    scorings: tuple[Scoring, ...] = ("language", "local", "global")
    for i, scoring in enumerate(scorings):
        progress(i / len(scorings), scoring)
        networks = [base] if scoring == "language" else [tuned(scoring, seed) for seed in seeds]
        for width in WIDTHS:
            exact, parsed = np.transpose([_judge(n, card, test, width, scoring) for n in networks])
            row = {"exact": [round(x, 2) for x in estimate_mean(exact, limits=(0, 100))]}
            share = round(fmean(parsed), 2) if card.grammar else None
            rows.append({"scoring": scoring, "width": width, **row, "grammatical": share})
    facts = {"sentences": len(test), "seeds": len(seeds), "training_width": TRAINING_WIDTH}
    return facts | {"schedule": schedule.model_dump(), "rows": rows}
