"""Print the tables of `docs/results.md` from the stored results. A test keeps the two in step."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ariel_core.analysis import published
from ariel_core.bundled import APP, PRETRAINED, shipped_names
from ariel_core.models.folder import read_card


def stored(stem: str) -> Any:
    return json.loads((APP / "results" / f"{stem}.json").read_bytes())


def report(language: str, name: str, dim: int) -> Any:
    return stored(f"{language}-{dim}" if name == "AriEL" else f"{language}-{name.lower()}-{dim}")


def cell(value: object) -> str:
    return (
        "–"
        if value is None
        else f"{round(value, 3 if value > 99.99 else 2):g}"
        if isinstance(value, float)
        else str(value)
    )


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines)


def beside(language: str, metrics: Sequence[str], theirs: dict[Any, Any]) -> str:
    rows = []
    for (name, dim), figures in theirs.items():
        ours = report(language, name, dim)
        cells = [f"**{cell(ours[m])}** ({cell(x)})" for m, x in zip(metrics, figures, strict=True)]
        rows.append([f"{name} {dim}", *cells])
    return table(["model", *metrics], rows)


def further(language: str, models: Iterable[tuple[str, int]], validity: str) -> str:
    rows = []
    for name, dim in models:
        ours = report(language, name, dim)
        other = ours.get("box") or ours.get("prior") or {}
        row = [ours.get(key) for key in ("novelty", "bits", "locality", "KL", "active_units")]
        rows.append([f"{name} {dim}", *row, other.get(validity)])
    header = ["novelty", "bits", "locality", "KL", "active units", f"{validity}, other points"]
    return table(["model", *header], rows)


def tables() -> Iterator[str]:
    yield beside("toy", published.METRICS, published.TOY)
    yield further("toy", published.TOY, "V")
    yield beside("questions", published.HUMAN_METRICS, published.GUESS_WHAT)
    yield further("questions", published.GUESS_WHAT, "validity")
    curve = [row for row in stored("diversity") if row["model"] == "toy"]
    values = {(row["points"], row["d"]): row["value"] for row in curve}
    dims = (1, 2, 4, 8, 16, 64, 512)
    counts = sorted({points for points, _ in values})
    header = ["points", *(f"d = {d}" for d in dims)]
    yield table(header, [[n, *(values[n, d] for d in dims)] for n in counts])
    facts = ("parameters", "steps", "batch", "rate", "epochs", "minutes")
    runs = {name: read_card(PRETRAINED / name).training for name in shipped_names()}
    rows = [[f"`{name}`", *(str(run[f]) for f in facts)] for name, run in runs.items() if run]
    yield table(["model", *facts], rows)


if __name__ == "__main__":
    print(*tables(), sep="\n\n")
