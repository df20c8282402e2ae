"""The published experiment on any grammar: train the four models on its samples, and compare them.

Every seed has the same sentences and the same random points. So what differs from seed to seed is
the luck of training alone, which the intervals of a single comparison leave out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ariel_core.coding.points import DEFAULT_DIM
from ariel_core.comparison.comparing import compare_spaces
from ariel_core.comparison.result import Comparison
from ariel_core.comparison.shipped import KINDS
from ariel_core.evaluation.intervals import Estimate, estimate_mean
from ariel_core.evaluation.metrics import COMPARED
from ariel_core.grammars.rules import Grammar
from ariel_core.models.archive import models_in
from ariel_core.models.folder import read_card
from ariel_core.progress import Progress, part_of
from ariel_core.spaces.loading import as_space, open_model
from ariel_core.training import grammar_samples
from ariel_core.training.job import TrainingJob, run_with_rivals

SAMPLES = 1000  # random points of each space
_MOST_TESTED = 2000


@dataclass(frozen=True)
class Replication:
    grammar: Grammar
    max_length: int
    sentences: int = grammar_samples.DEFAULT_SENTENCES  # the most to draw
    dim: int = DEFAULT_DIM
    epochs: float | None = None

    def jobs(self, seed: int) -> dict[str, TrainingJob]:
        """Return the jobs of AriEL's LSTM and of its rivals, by name."""
        jobs = {}
        for name, kind in KINDS.items():
            dim = None if name == "AriEL" else self.dim
            job = grammar_samples.plan(self.grammar, self.max_length, self.sentences, kind, dim)
            jobs[name] = job.adjusted(self.epochs, seed)
        return jobs


def run(setting: Replication, out: Path, seeds: int, progress: Progress) -> dict[str, Any]:
    """Train and compare for each seed, in a folder of its own inside `out`. Return the metrics."""
    progress(0, "sampling the sentences")
    sets = grammar_samples.sentences_of(setting.grammar, setting.max_length, setting.sentences)
    test, comparisons = sets.test[:_MOST_TESTED], []
    for seed in range(seeds):
        own = part_of(progress, seed / seeds, 1 / seeds, f"Seed {seed}")
        folder = out / f"seed-{seed}"
        run_with_rivals(setting.jobs(seed), folder, part_of(own, 0, 0.95))
        spaces = {n: as_space(open_model(m), setting.dim) for n, m in models_in(folder).items()}
        last = part_of(own, 0.95, 0.05, "comparing")
        comparisons.append(compare_spaces(spaces, test, [""] * len(test), None, SAMPLES, 0, last))
        comparisons[-1].save(folder / "report.html", overwrite=True)
    return {
        "grammar": setting.grammar.text,
        "max_length": setting.max_length,
        "dim": setting.dim,
        "sentences": {name: len(own) for name, own in sets._asdict().items()},
        "steps": read_card(folder).training["steps"],
        "samples": SAMPLES,
        "seeds": seeds,
        "metrics": _over_seeds(comparisons),
    }


def _over_seeds(comparisons: Sequence[Comparison]) -> dict[str, dict[str, Any]]:
    """Return, by metric and model, each run's value and their mean with its 95% interval.

    The interval is Student's over the runs. A single run has only that of sampling.
    """
    found: dict[str, dict[str, Any]] = {}
    for metric in comparisons[0].metric_names:
        for name in comparisons[0].metrics:
            if runs := [c.metrics[name][metric] for c in comparisons if metric in c.metrics[name]]:
                values = [run.value for run in runs]
                mean = estimate_mean(values, COMPARED[metric].limits) if len(runs) > 1 else runs[0]
                found.setdefault(metric, {})[name] = {
                    "runs": [round(value, 3) for value in values],
                    "mean": [round(value, 3) for value in mean],
                    "sampling": round(max(run.high - run.low for run in runs) / 2, 3),
                }
    return found


def in_words(result: Mapping[str, Any]) -> str:
    """Return `run`'s result as a table for a terminal."""
    import pandas as pd

    cells = {
        metric: {n: Estimate(*own["mean"]).in_words() for n, own in row.items()}
        for metric, row in result["metrics"].items()
    }
    seeds, sizes = result["seeds"], result["sentences"]
    over = f"over {seeds} training runs" if seeds > 1 else "of sampling, and not of training"
    return (
        f"{pd.DataFrame(cells).T.to_string(na_rep='–')}\n"
        f"Trained on {sizes['train']:,} sentences, and tested on "
        f"{min(sizes['test'], _MOST_TESTED):,} others. The brackets hold 95% intervals {over}."
    )
