"""Each experiment's result as Markdown, for its page in the app and for `docs/results.md`."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean
from typing import Any

import numpy as np

from ariel_core.bundled import RESULTS
from ariel_core.evaluation.intervals import estimate_mean
from ariel_core.evaluation.published import PERPLEXITY
from ariel_core.lab.experiments.pointing import SPACES, UNSEEN
from ariel_core.lab.verdicts import in_words, mean_gain, of_gain, of_intervals, relative_error

MODELS = ("toy", "questions")


@cache
def stored(experiment: str, model: str = "") -> Any:
    name = f"{experiment}-{model}" if model else experiment
    return json.loads((RESULTS / "lab" / f"{name}.json").read_bytes())


def grouped(rows: Sequence[Any], key: str) -> dict[Any, list[Any]]:
    return {each[key]: [row for row in rows if row[key] == each[key]] for each in rows}


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    first, *others = (f"| {' | '.join(map(str, line))} |" for line in [header, *rows])
    return "\n".join([first, "|---" * len(header) + "|", *others])


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def _marked(estimate: Sequence[float], form: str, is_clear: bool) -> str:
    return f"**{in_words(estimate, form)}**" if is_clear else in_words(estimate, form)


def ordering(result: Any) -> str:
    """Judge training against the beam, at the width of training and without a beam."""
    exact, lines = {(row["scoring"], row["width"]): row["exact"] for row in result["rows"]}, []
    for width in (result["training_width"], 1):
        ours, theirs = exact["global", width], exact["local", width]
        lines.append(
            f"At width {width}, tuning against the beam {of_intervals(ours, theirs)} tuning word "
            f"by word: {in_words(ours, '.1f')} against {in_words(theirs, '.1f')}."
        )
    return _bullets(lines)


def point_set(row: Any) -> str:
    name = row["method"].replace("sobol", "Sobol") + (f", d = {row['d']}" if row["d"] else "")
    return name if row["order"] == "shipped" else f"{name}, words {row['order']}"


def even() -> str:
    """Tabulate each point set's error as a share of σ/√n, in bold if it is clearly less."""
    cells: dict[str, list[str]] = {}
    for result in (stored("even", model) for model in MODELS):
        for row in result["rows"]:
            error = relative_error(row["ratio"], result["margin"], len(result["rows"]))
            cells.setdefault(point_set(row), []).append(_marked(error, ".2f", error.high < 1))
    return table(["points", *MODELS], ([name, *own] for name, own in cells.items()))


def heads(result: Any) -> str:
    rows = []
    for row in result["rows"]:
        name, change = row["head"], row["change"]
        cell = _marked(change, "+.1f", change[2] < 0) if any(change) else "–"
        rows.append([name, f"{row['parameters']:,}", row["perplexity"], cell, PERPLEXITY[name]])
    return table(["head", "parameters", "ours", "change, %", "published, on other data"], rows)


def _at_entropy(sweep: Sequence[Any], entropy: float, values: Sequence[float]) -> float:
    """Interpolate a generator's values to the temperature at which it has this entropy."""
    return float(np.interp(entropy, [row["entropy"] for row in sweep], values))


def gans(result: Any) -> str:
    """Judge each GAN against maximum likelihood, at temperature 1 and at all.

    A temperature counts only if maximum likelihood was measured on both sides of its diversity.
    """
    (first, sweep), *others = grouped(result["rows"], "generator").items()
    curves, lines = list(zip(*(row["quality"] for row in sweep), strict=True)), []
    for name, rows in others:
        pairs = {
            row["temperature"]: (row["quality"], [_at_entropy(sweep, entropy, c) for c in curves])
            for row in rows
            if sweep[0]["entropy"] <= (entropy := row["entropy"]) <= sweep[-1]["entropy"]
        }
        (ours, theirs), found = pairs[1], [of_intervals(*pair) for pair in pairs.values()]
        lines.append(
            f"At temperature 1, {name} {of_intervals(ours, theirs)} {first} at the same diversity: "
            f"{in_words(ours, '.1f')} against {in_words(theirs, '.1f')}. Of {len(found)} "
            f"temperatures, it wins at {found.count('beats')} and loses at "
            f"{found.count('is worse than')}. It has moved {result['moved'][name]:.2f} bits a "
            "sentence from its start."
        )
    return _bullets(lines)


def oracle(result: Any) -> str:
    """Judge each arm of the oracle experiment, and SeqGAN against the control."""
    sweep, scores = result["likelihood"], {}
    curve = {row["temperature"]: row["nats"] for row in sweep}
    lines = [f"Maximum likelihood scores {curve[1]:.2f}, and at temperature 0.4, {curve[0.4]:.2f}."]
    for arm, runs in grouped(result["runs"], "arm").items():
        scores[arm] = nats = np.array([run["nats"] for run in runs])
        level = np.array([_at_entropy(sweep, run["entropy"], [*curve.values()]) for run in runs])
        gain = mean_gain(level - nats, shared_baseline=True)
        lines.append(
            f"{arm[0].upper()}{arm[1:]} {of_gain(*gain[1:])} maximum likelihood at the same "
            f"diversity: it scores {nats.mean():.2f}, a gain of {in_words(gain, '+.2f')}."
        )
    gain = mean_gain(scores["constant reward"] - scores["SeqGAN"])
    verdict = f"SeqGAN {of_gain(*gain[1:])} the constant reward: a gain of {in_words(gain, '+.2f')}"
    return _bullets([*lines, f"By the oracle's score alone, {verdict}."])


def keywords(result: Any) -> str:
    middle, slowest = result["seconds"].values()
    return (
        f"Of {result['runs']} chains, {result['good']} end grammatical and with all their keywords."
        f" The median chain takes {middle} s, and the slowest {slowest} s."
    )


def race(result: Any) -> str:
    """Tabulate one race of the agents. A gain over random search is in bold if it is clear."""
    rows = []
    for row in result["rows"]:
        gain, valid = mean_gain(np.subtract(row["best"], row["random_best"])), fmean(row["sound"])
        cells = f"{fmean(row['best']):.2f}", _marked(gain, "+.3f", gain.low > 0), f"{valid:.0%}"
        rows.append([row["space"], *cells])
    title = f"{result['model']}, {result['goal']}"
    return table([title, "best reward", "gain over random search", "valid tries"], rows)


def pointing(result: Any) -> str:
    """Tabulate each space's best way of learning."""

    def cell(condition: Any) -> str:
        right = condition["ways"][condition["best"]]["unseen"]
        if min(right) == max(right):
            return f"{right[0]} in every run"
        return in_words(estimate_mean(right, limits=(0, UNSEEN)), ".1f")

    rows = [
        [SPACES[name], cell(row["short"]), cell(row["long"]), f"{row['grammatical']:g}%"]
        for name, row in result["rows"].items()
    ]
    header = ["space", "one-word colours", "some two-word colours", "random points that parse"]
    return table(header, rows)
