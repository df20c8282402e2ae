"""Print the tables of `docs/results.md` from the stored results. A test keeps the two in step."""

import json
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from ariel_core.bundled import PRETRAINED, RESULTS, shipped_names
from ariel_core.comparison import shipped
from ariel_core.evaluation import noise, published
from ariel_core.evaluation.intervals import format_number
from ariel_core.lab import verdicts
from ariel_core.lab.experiments import pointing
from ariel_core.models.folder import read_card

LANGUAGES = ("toy", "questions")


def stored(stem: str) -> Any:
    return json.loads((RESULTS / f"{stem}.json").read_bytes())


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 3 if value > 99.99 else 2):g}"
    return "–" if value is None else str(value)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def beside(language: str, metrics: Sequence[str], theirs: dict[Any, Any]) -> str:
    rows = []
    for (name, dim), figures in theirs.items():
        ours = shipped.reports(language, dim)[name]
        cells = [f"**{cell(ours[m])}** ({cell(x)})" for m, x in zip(metrics, figures, strict=True)]
        rows.append([f"{name} {dim}", *cells])
    return table(["model", *metrics], rows)


def further(language: str, models: Iterable[tuple[str, int]], validity: str) -> str:
    rows = []
    for name, dim in models:
        ours = shipped.reports(language, dim)[name]
        other = ours.get("box") or ours.get("prior") or {}
        row = [ours.get(key) for key in ("novelty", "bits", "locality", "KL", "active_units")]
        rows.append([f"{name} {dim}", *row, other.get(validity)])
    header = ["novelty", "bits", "locality", "KL", "active units", f"{validity}, other points"]
    return table(["model", *header], rows)


def diversity() -> str:
    dims, rivals = (1, 2, 4, 8, 16, 64, 512), list(shipped.KINDS)[1:]
    rows = []
    for language in LANGUAGES:
        for curve in shipped.curves(language):
            ours = [curve.rows_near(d)["AriEL"].value for d in dims]
            theirs = [curve.rows_near(16)[name].value for name in rivals]
            rows.append([language, curve.points, *ours, *theirs])
    header = ["language", "points", *(f"d = {d}" for d in dims), *(f"{name} 16" for name in rivals)]
    return table(header, rows)


def survival() -> str:
    rows = [
        [f"{language}, {name} {dim}", *(round(estimate.value, 1) for estimate in curve.values())]
        for language, dim in shipped.MODEL_SETS.values()
        for name, curve in shipped.noise_curves(language, dim).items()
    ]
    return table(["model", *(f"{100 * nudge:g}%" for nudge in noise.NUDGES)], rows)


def over_training() -> str:
    def spread(found: Any) -> str:
        mean, low, high = map(format_number, found["mean"])
        return f"**{mean}** ({low} to {high}); {', '.join(map(format_number, found['runs']))}"

    metrics = stored("replicated-agreement")["metrics"]
    rows = [[metric, *map(spread, row.values())] for metric, row in metrics.items()]
    return table(["metric", *shipped.KINDS], rows)


def tables() -> Iterator[str]:
    yield beside("toy", published.METRICS, published.TOY)
    yield further("toy", published.TOY, "V")
    yield beside("questions", published.HUMAN_METRICS, published.GUESS_WHAT)
    yield further("questions", published.GUESS_WHAT, "validity")
    yield diversity()
    yield survival()
    yield over_training()
    facts = ("parameters", "steps", "batch", "rate", "epochs", "minutes")
    runs = {name: read_card(PRETRAINED / name).training for name in shipped_names()}
    rows = [[f"`{name}`", *(str(run[f]) for f in facts)] for name, run in runs.items() if run]
    yield table(["model", *facts], rows)


def lab_tables() -> Iterator[str]:
    rows: list[Sequence[object]] = []
    for model in LANGUAGES:
        found = stored(f"lab/ordering-{model}")["rows"]
        for scoring in ("language", "local", "global"):
            own = [row for row in found if row["scoring"] == scoring]
            rows.append([model, scoring, *(row["exact"][0] for row in own)])
    yield table(["model", "scoring", *(f"width {row['width']}" for row in own)], rows)
    yield bullets(
        f"`{model}`: {finding}"
        for model in LANGUAGES
        for finding in verdicts.ordering_findings(stored(f"lab/ordering-{model}"))
    )

    results = [stored(f"lab/even-{model}") for model in LANGUAGES]
    rows = [
        [row["method"], row["d"], row["order"], *(error_cell(each, i) for each in results)]
        for i, row in enumerate(results[0]["rows"])
    ]
    yield table(["points", "d", "word order", *LANGUAGES], rows)

    rows = []
    for row in stored("lab/heads")["rows"]:
        change = verdicts.in_words(row["change"], "+.1f") if any(row["change"]) else None
        rows.append([row["head"], row["perplexity"], change, published.PERPLEXITY[row["head"]]])
    yield table(["head", "perplexity", "change, %", "published, on other data"], rows)

    yield bullets(verdicts.gan_findings(stored("lab/gans")))
    oracle = stored("lab/oracle")
    nats = {row["temperature"]: row["nats"] for row in oracle["likelihood"]}
    plain = f"Maximum likelihood scores {nats[1]:.2f}, and at temperature 0.4, {nats[0.4]:.2f}."
    yield bullets([plain, *verdicts.oracle_findings(oracle)])

    chains = stored("lab/keywords")
    times = chains["seconds"].values()
    yield table(
        ["runs", "good", "median s", "slowest s"], [[chains["runs"], chains["good"], *times]]
    )

    rows = []
    for model in LANGUAGES:
        for goal, race in stored(f"lab/agents-{model}").items():
            rows.append([model, goal, *map(race_cell, race["rows"])])
    yield table(["model", "reward", *(row["space"] for row in race["rows"])], rows)

    result, rows = stored("lab/pointing"), []
    yield table(*pointing.table(result))
    for name, row in result["rows"].items():
        means = {way: f"{fmean(runs['unseen']):.1f}" for way, runs in row["short"]["ways"].items()}
        means[row["short"]["best"]] += " (chosen)"
        rows.append([pointing.SPACES[name], *map(means.get, pointing.WAYS)])
    yield table(["space", *(title for title, _, _ in pointing.WAYS.values())], rows)


def error_cell(result: Any, row: int) -> str:
    ratio, rows = result["rows"][row]["ratio"], len(result["rows"])
    error = verdicts.relative_error(ratio, result["margin"], rows)
    return bold_if(error.high < 1, verdicts.in_words(error, ".2f"))


def race_cell(row: Any) -> str:
    gain = verdicts.mean_gain(np.subtract(row["best"], row["random_best"]))
    best, random, sound = (fmean(row[key]) for key in ("best", "random_best", "sound"))
    return f"{bold_if(gain.low > 0, f'{best:.2f}')} ({random:.2f}), {sound:.0%}"


def bold_if(is_clear: bool, words: str) -> str:
    return f"**{words}**" if is_clear else words


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


if __name__ == "__main__":
    print(*tables(), *lab_tables(), sep="\n\n")
