"""Print the tables of `docs/results.md` from the stored results. A test keeps the two in step."""

import json
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any

from ariel_core.bundled import RESULTS
from ariel_core.comparison import shipped
from ariel_core.evaluation import published
from ariel_core.evaluation.intervals import format_number
from ariel_core.lab import reports
from ariel_core.lab.experiments import pointing
from ariel_core.lab.reports import stored

LANGUAGES = ("toy", "questions")


def cell(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 3 if value > 99.99 else 2):g}"
    return "–" if value is None else str(value)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return reports.table(header, (list(map(cell, row)) for row in rows))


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
    rows = []
    result = json.loads((RESULTS / "replicated-agreement.json").read_bytes())
    for metric, row in result["metrics"].items():
        means = (map(format_number, found["mean"]) for found in row.values())
        cells = (x if low == high else f"{x} ({low} to {high})" for x, low, high in means)
        rows.append([metric, *cells])
    return table(["metric", *shipped.KINDS], rows)


def tables() -> Iterator[str]:
    yield beside("toy", published.METRICS, published.TOY)
    yield beside("questions", published.HUMAN_METRICS, published.GUESS_WHAT)
    yield further()
    yield diversity()
    yield survival()
    yield over_training()


def lab_tables() -> Iterator[str]:
    yield from (reports.ordering(stored("ordering", model)) for model in LANGUAGES)
    yield reports.even()
    for name in ("heads", "gans", "oracle", "keywords", "pointing"):
        yield getattr(reports, name)(stored(name))
    for model in LANGUAGES:
        yield from (reports.race(stored("agents", model)[goal]) for goal in ("words", "hidden"))
    rows = []
    for name in ("grammar", "hot"):
        ways = stored("pointing")["rows"][name]["short"]["ways"]
        means = [f"{fmean(ways[way]['unseen']):.1f}" for way in pointing.WAYS]
        rows.append([pointing.SPACES[name], *means])
    yield table(["space", *(title for title, _, _ in pointing.WAYS.values())], rows)


if __name__ == "__main__":
    print(*tables(), *lab_tables(), sep="\n\n")
