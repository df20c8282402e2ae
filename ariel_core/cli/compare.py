"""`ariel compare`."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

import click

import ariel_core
from ariel_core.api.comparing import Spaces
from ariel_core.cli import grammars, options, reading
from ariel_core.comparison.colouring import check_chosen
from ariel_core.corpus.options import Options
from ariel_core.corpus.reader import read_files
from ariel_core.files import HTML, check_new
from ariel_core.models.text_model import TextModel
from ariel_core.progress import progress_bar
from ariel_core.spaces.loading import as_space, open_encoder, open_model

_DEFAULT_MODELS = ("questions", "questions-ae-16", "questions-vae-16", "questions-transformer-16")


@click.command()
@click.argument("file", type=click.File("rb"))
@click.argument("more_models", metavar="", nargs=-1)
@click.option(
    "--model",
    "models",
    metavar="NAME...",
    multiple=True,
    help="Shipped names, folders or hf:NAME, which may be a sentence encoder.  "
    "[default: questions and its three rivals]",
)
@click.option("--grammar", metavar="FILE", help=f"The judge of validity. {grammars.SOURCE}")
@options.dim
@reading.options
@options.out("Write a report, as one HTML file.")
@click.option(
    "--class",
    "classes",
    metavar="LABEL",
    multiple=True,
    help="A class to colour in the report; repeat it for up to 8.  [default: the commonest]",
)
@options.force
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=0, show_default=True)
def compare(
    file: BinaryIO,
    more_models: tuple[str, ...],
    models: tuple[str, ...],
    grammar: str | None,
    dim: int | None,
    how: Options,
    out: Path | None,
    classes: tuple[str, ...],
    force: bool,
    seed: int,
) -> None:
    """Evaluate and draw several latent spaces on the sentences of FILE, and on its labels."""
    if more_models and not models:
        raise click.UsageError("Give one FILE, and the models after --model.")
    if classes and not out:
        raise click.UsageError("--class chooses the colours of the report. Add --out FILE.")
    if out:
        check_new(out, HTML, overwrite=force)
    valid = grammars.judge(grammar)
    (text,) = read_files([file], how)
    reading.report([text])
    check_chosen(classes, set(text.labels) - {""})  # before the long work
    spaces = open_spaces(models + more_models or _DEFAULT_MODELS, dim)
    with progress_bar() as progress:
        result = ariel_core.compare(
            spaces, text.sentences, text.labels, valid=valid, seed=seed, progress=progress
        )
    print(result)
    if out:
        result.save(out, overwrite=force, classes=classes)
        click.echo(f"Wrote {out}", err=True)


def open_spaces(names: Iterable[str], dim: int | None) -> Spaces:
    """Open each model once, under the last part of its name, unless two share that.

    `dim` is for language models alone.
    """
    models = list(dict.fromkeys(names))
    short = [Path(model.removeprefix("hf:")).name or model for model in models]
    counts, spaces = Counter(short), {}
    for model, name in zip(models, short, strict=True):
        opened = open_encoder(model) or open_model(model)
        space = as_space(opened, dim) if isinstance(opened, TextModel) else opened
        spaces[name if counts[name] == 1 else model] = space
    return spaces
