"""`ariel eval`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, BinaryIO

import click

import ariel_core
from ariel_core.cli import options, reading
from ariel_core.cli.output import print_json
from ariel_core.corpus.options import Options
from ariel_core.errors import ArielError
from ariel_core.evaluation.data import Data, data_for, given_data, is_training_text
from ariel_core.files import JSON, check_new, write_json
from ariel_core.models.card import Card
from ariel_core.progress import progress_bar
from ariel_core.spaces.loading import hub_name

_POINTS = {
    "cube": "the whole cube",
    "prior": "the prior",
    "training box": "the box around the codes of training sentences",
    "box": "the box around the codes of test sentences, as published",
}


@click.command("eval")
@options.model
@options.dim
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, not a table.")
@click.option(
    "--samples",
    type=click.IntRange(2, 10**6),
    help="For each seed.  [default: 10000; none for a hub model]",
)
@click.option("--seeds", type=click.IntRange(2, 100), default=5, show_default=True)
@click.option(
    "--data", type=click.File("rb"), multiple=True, help="Test sentences, or the training text."
)
@reading.options
@options.out("Also write the JSON to this file.")
@options.force
def evaluate(
    model: str,
    dim: int | None,
    as_json: bool,
    samples: int | None,
    seeds: int,
    data: tuple[BinaryIO, ...],
    how: Options,
    out: Path | None,
    force: bool,
) -> None:
    """Report how well a model gives sentences back and makes new ones."""
    from ariel_core.evaluation.report import Assessment  # other commands start sooner without it

    is_hub = hub_name(model) is not None
    if is_hub and not data:
        raise ArielError("A hub model has no known test set. Give some sentences with --data.")
    if out:
        check_new(out, JSON, overwrite=force)
    space = ariel_core.load(model, dim=dim)
    if isinstance(space, ariel_core.ArielSpace):
        space.require_whole("An evaluation")
    if samples is None:
        samples = 0 if is_hub else 10_000
    given = reading.sentences(data, how)
    with progress_bar() as progress:
        progress(0, "preparing the data")
        sets, note = _test_set(space.card, given)
        assessment = Assessment(space, sets, samples, seeds, progress)
        parameters = space.card.training.get("parameters") if space.card else None
        report = {"model": model, "parameters": parameters} | assessment.report()
    for remark in filter(None, [note, assessment.refusals_in_words()]):
        click.echo(remark, err=True)
    if as_json:
        print_json(report)
    else:
        print(*_tables(report), sep="\n")
    if out:
        write_json(out, report)


def _test_set(card: Card | None, sentences: list[str]) -> tuple[Data | None, str]:
    """Return the data to evaluate on, and what the user should be told of them."""
    if not sentences:
        data = data_for(card) if card else None
        return data, "" if data else "Without --data, only figures of samples are given."
    if card and is_training_text(card, sentences):
        note = "This is the training text, so its own test set is used."
        if card.shape.kind == "ngram":
            note = "The model was counted from this very text, which flatters it. Try another."
        return data_for(card, sentences), note
    return given_data(card, sentences), ""


def _tables(report: Mapping[str, Any]) -> Iterator[str]:
    from ariel_core.evaluation.report import in_plain_names

    yield f"{report['model']}, d = {report['dim']}, fingerprint {report['fingerprint']}"
    if report["samples"]:
        source = _POINTS[report["points"]]
        yield f"Samples: {report['samples']:,} for each of {report['seeds']} seeds, from {source}."
    yield repr(in_plain_names(report))
    headings = {way: f"With samples from {source}" for way, source in _POINTS.items()}
    for key, heading in (headings | {"teacher_forced": "With teacher forcing"}).items():
        if key in report:
            yield f"\n{heading}:\n{in_plain_names(report[key])!r}"
