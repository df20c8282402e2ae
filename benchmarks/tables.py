"""Print the tables of `docs/results.md` from the stored results. A test keeps the two in step."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from statistics import fmean
from typing import Any

import numpy as np

from ariel_core.bundled import RESULTS
from ariel_core.comparison import shipped
from ariel_core.evaluation import published
from ariel_core.evaluation.intervals import format_number
from ariel_core.lab import verdicts
from ariel_core.lab.experiments import pointing

LANGUAGES = ("toy", "questions")


def stored(stem: str) -> Any:
    return json.loads((RESULTS / f"{stem}.json").read_bytes())


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 3 if value > 99.99 else 2):g}"
    return "–" if value is None else str(value)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    first, *others = (f"| {' | '.join(map(cell, line))} |" for line in [header, *rows])
    return "\n".join([first, "|---" * len(header) + "|", *others])


def beside(language: str, metrics: Sequence[str], theirs: dict[Any, Any]) -> str:
    rows = []
    for (name, dim), figures in theirs.items():
        ours = shipped.reports(language, dim)[name]
        cells = [f"**{cell(ours[m])}** ({cell(x)})" for m, x in zip(metrics, figures, strict=True)]
        rows.append([f"{name} {dim}", *cells])
    return table(["model", *metrics], rows)


def further() -> str:
    rows = []
    for language, validity in zip(LANGUAGES, ("V", "validity"), strict=True):
        for name, ours in shipped.reports(language, 16).items():
            other = ours.get("box") or ours.get("prior") or {}
            row = [ours.get(key) for key in ("novelty", "bits", "locality")]
            rows.append([f"{language}, {name}", *row, other.get(validity)])
    return table(["model", "novelty", "bits", "locality", "validity, other points"], rows)


def diversity() -> str:
    dims, rivals = (1, 4, 16, 512), list(shipped.KINDS)[1:]
    rows = []
    for language in LANGUAGES:
        for curve in shipped.curves(language):
            ours = [curve.rows_near(d)["AriEL"].value for d in dims]
            theirs = [curve.rows_near(16)[name].value for name in rivals]
            rows.append([language, curve.points, *ours, *theirs])
    header = ["language", "points", *(f"d = {d}" for d in dims), *(f"{name} 16" for name in rivals)]
    return table(header, rows)


def survival() -> str:
    nudges = (0.0001, 0.001, 0.01, 0.1, 1.0)
    rows = [
        [f"{language}, {name} {dim}", *(round(curve[nudge].value, 1) for nudge in nudges)]
        for language, dim in shipped.MODEL_SETS.values()
        for name, curve in shipped.noise_curves(language, dim).items()
    ]
    return table(["model", *(f"{100 * nudge:g}%" for nudge in nudges)], rows)


def over_training() -> str:
    rows = [
        [metric, *(with_interval(*map(format_number, found["mean"])) for found in row.values())]
        for metric, row in stored("replicated-agreement")["metrics"].items()
    ]
    return table(["metric", *shipped.KINDS], rows)


def tables() -> Iterator[str]:
    yield beside("toy", published.METRICS, published.TOY)
    yield beside("questions", published.HUMAN_METRICS, published.GUESS_WHAT)
    yield further()
    yield diversity()
    yield survival()
    yield over_training()


def lab_tables() -> Iterator[str]:
    rows: list[Sequence[object]] = []
    for model, width in product(LANGUAGES, (1, 4)):
        own = [row for row in stored(f"lab/ordering-{model}")["rows"] if row["width"] == width]
        cells = (with_interval(*(f"{x:.1f}" for x in row["exact"])) for row in own)
        rows.append([model, width, *cells])
    yield table(["model", "width", *(row["scoring"] for row in own)], rows)

    results = [stored(f"lab/even-{model}") for model in LANGUAGES]
    rows = [
        [row["method"], row["d"], *(error_cell(each, i) for each in results)]
        for i, row in enumerate(results[0]["rows"])
        if row["order"] == "shipped" and row["d"] in (None, 1, 16)
    ]
    yield table(["points", "d", *LANGUAGES], rows)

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
    middle, slowest = chains["seconds"].values()
    yield (
        f"Of {chains['runs']} chains, {chains['good']} end grammatical and with all their keywords."
        f" The median chain takes {middle} s, and the slowest {slowest} s."
    )

    rows = []
    for model, goal in product(LANGUAGES, ("words", "hidden")):
        race = stored(f"lab/agents-{model}")[goal]
        rows.append([model, goal, *map(race_cell, race["rows"])])
    yield table(["model", "reward", *(row["space"] for row in race["rows"])], rows)

    result, rows = stored("lab/pointing"), []
    yield table(*pointing.table(result))
    for name in ("grammar", "hot"):
        ways = result["rows"][name]["short"]["ways"]
        means = [f"{fmean(ways[way]['unseen']):.1f}" for way in pointing.WAYS]
        rows.append([pointing.SPACES[name], *means])
    yield table(["space", *(title for title, _, _ in pointing.WAYS.values())], rows)


def with_interval(mean: str, low: str, high: str) -> str:
    """Return a mean with its interval over the runs, or alone if the runs show no spread."""
    return mean if low == high else f"{mean} ({low} to {high})"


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
