"""`ariel train` and `ariel tune`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from ariel_core.cli import options, reading
from ariel_core.errors import ArielError, quoted
from ariel_core.language.corpus.options import Options
from ariel_core.language.corpus.reader import read_files
from ariel_core.models.folder import check_free
from ariel_core.models.kinds import KINDS
from ariel_core.progress import progress_bar
from ariel_core.spaces.loading import find

if TYPE_CHECKING:
    from ariel_core.lab.tuning import Tuning
    from ariel_core.training.job import Job

_out = options.out("The folder to make.", required=True)
_epochs = click.option(
    "--epochs", type=click.FloatRange(0, 10_000, min_open=True), help="Passes to make."
)
_seed = click.option("--seed", type=click.IntRange(0, 2**31), help="[default: 0]")


@click.command()
@options.files
@_out
@reading.options
@click.option("--kind", type=click.Choice(KINDS, case_sensitive=False), help="[default: lstm]")
@click.option("--dim", type=int, help="The width of an AE, VAE or Transformer.  [default: 16]")
@_epochs
@_seed
@click.option("--recipe", metavar="NAME", help="Make a shipped model, such as toy, from scratch.")
def train(
    files: tuple[BinaryIO, ...],
    out: Path,
    how: Options,
    kind: str | None,
    dim: int | None,
    epochs: float | None,
    seed: int | None,
    recipe: str | None,
) -> None:
    """Train a model on text: lines, prose, CSV, TSV, JSON, Parquet or Excel, packed or not.

    No FILE means standard input. The same command resumes a run that was stopped.
    """
    from ariel_core.training.own_text import plan_for

    check_free(out)
    if recipe is None:
        job, texts = plan_for(read_files(files or [sys.stdin.buffer], how), kind or "lstm", dim)
        reading.report(texts)
        _run(job.adjusted(epochs, seed), out)
    elif kind or dim is not None:
        raise ArielError("A recipe brings its own shape. Leave out --kind and --dim.")
    else:
        _run(_from_recipe(recipe, files, how).adjusted(epochs, seed), out)


def _from_recipe(recipe: str, files: tuple[BinaryIO, ...], how: Options) -> "Job | Tuning":
    from ariel_core.interface.recipes import QUESTION_RECIPES, RECIPES

    if recipe in RECIPES:
        if files:
            raise ArielError(f"The recipe {recipe} makes its own data. Leave out FILE.")
        return RECIPES[recipe]()
    if recipe in QUESTION_RECIPES:
        if not files:
            raise ArielError(f"The recipe {recipe} needs VQA's question files. Give them as FILE.")
        return QUESTION_RECIPES[recipe](reading.sentences(files, how))
    names = ", ".join(RECIPES | QUESTION_RECIPES)
    raise ArielError(f"There is no recipe {quoted(recipe)}. Choose from {names}.")


@click.command()
@click.argument("method", type=click.Choice(["seqgan", "gumbel"], case_sensitive=False))
@options.files
@options.model
@_out
@reading.options
@_epochs
@_seed
def tune(
    method: str,
    files: tuple[BinaryIO, ...],
    model: str,
    out: Path,
    how: Options,
    epochs: float | None,
    seed: int | None,
) -> None:
    """Tune an LSTM as a GAN. FILE holds the real sentences; a toy model needs none."""
    from ariel_core.lab.tuning import plan

    check_free(out)
    _run(plan(find(model), method, reading.sentences(files, how)).adjusted(epochs, seed), out)


def _run(job: "Job | Tuning", out: Path) -> None:
    with progress_bar(terminal_only=False) as progress:
        job.run(out, progress)
    click.echo(f"Wrote {out}", err=True)
