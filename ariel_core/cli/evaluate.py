"""`ariel eval`."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import click

from ariel_core.cli import options
from ariel_core.cli.progress import progress_bar
from ariel_core.errors import ArielError
from ariel_core.files import require_writable, write_json
from ariel_core.language.corpus.reader import read_files


@click.command("eval")
@options.model
@options.dim
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, not a table.")
@click.option("--samples", type=click.IntRange(2, 10**6), default=10_000, show_default=True)
@click.option("--seeds", type=click.IntRange(2, 100), default=5, show_default=True)
@click.option("--data", type=click.File("rb"), multiple=True, help="The text it was trained on.")
@options.column
@click.option("--out", type=click.Path(path_type=Path), help="Also write the JSON to this file.")
@options.force
def evaluate(
    model: str,
    dim: int | None,
    as_json: bool,
    samples: int,
    seeds: int,
    data: tuple[BinaryIO, ...],
    column: str | None,
    out: Path | None,
    force: bool,
) -> None:
    """Measure how well a model gives sentences back and makes new ones."""
    from ariel_core.analysis.data import data_for
    from ariel_core.analysis.evaluation import Evaluation
    from ariel_core.models.folder import read_card
    from ariel_core.spaces.loading import as_space, find, hub_name, open_model

    if hub_name(model) is not None:
        raise ArielError("A hub model has no known test set to be judged on. Try `ariel sample`.")
    card, opened = read_card(find(model)), open_model(model)
    as_space(opened, dim)  # refuse bad options before the slow part
    if out:
        require_writable(out, force=force)
    with progress_bar() as progress:
        progress(0, "preparing the data")
        sets = data_for(card, read_files(data, column))
        evaluation = Evaluation(opened, dim, sets, samples, seeds, progress)
        report = {"model": model, "parameters": card.training.get("parameters")}
        report |= evaluation.report()
    if sets is None:
        click.echo("Without --data, only the figures that need no test set are given.", err=True)
    click.echo(json.dumps(report) if as_json else "\n".join(_table(report)))
    if out:
        write_json(out, report)


def _table(report: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    for name, value in report.items():
        if name in report["intervals"]:
            low, high = report["intervals"][name]
            yield f"{indent}{name:<16}{value:>8.2f}   (95%: {low:.2f} to {high:.2f})"
        elif isinstance(value, dict) and name != "intervals":
            yield f"{name}:"
            yield from _table(value, "  ")
        elif name != "intervals":
            yield f"{indent}{name:<16}{'n/a' if value is None else value:>8}"
