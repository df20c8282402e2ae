"""`ariel experiment` and `ariel senses`."""

from pathlib import Path
from typing import BinaryIO

import click

import ariel_core
from ariel_core.cli import options, reading
from ariel_core.cli.output import print_json
from ariel_core.files import JSON, check_new, write_json
from ariel_core.lab.experiments import catalogue
from ariel_core.progress import progress_bar
from ariel_core.spaces.loading import open_language


@click.command()
@click.argument("name", type=click.Choice(list(catalogue.EXPERIMENTS), case_sensitive=False))
@options.files
@click.option("--model", type=click.Choice(["toy", "questions"], case_sensitive=False))
@options.out("Write the JSON here, and not print it.")
@options.force
def experiment(
    name: str, files: tuple[BinaryIO, ...], model: str | None, out: Path | None, force: bool
) -> None:
    """Run an experiment of the decoding lab. FILE is VQA's questions, where they are needed."""
    if out:
        check_new(out, JSON, overwrite=force)
    sentences = reading.sentences(files)
    with progress_bar() as progress:
        result = catalogue.experiment(name, model, sentences=sentences, progress=progress)
    if out:
        write_json(out, result)
    else:
        print_json(result)


@click.command()
@click.option("--model", default="questions-kerbs", show_default=True, help="A KerBS model.")
def senses(model: str) -> None:
    """Print the words that use several senses, with contexts, as JSON lines."""
    space = ariel_core.ArielSpace(open_language(model), 2)
    for word, used in ariel_core.lab.senses(space).items():
        print_json({"word": word, "senses": [sense._asdict() for sense in used]})
