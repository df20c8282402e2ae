"""`ariel train` and `ariel tune`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

import click

from ariel_core.cli import grammars, options, reading
from ariel_core.corpus.options import Options
from ariel_core.corpus.reader import read_files
from ariel_core.errors import ArielError, quoted
from ariel_core.models.caption import caption_of
from ariel_core.models.folder import ModelFiles, check_free, write
from ariel_core.models.kinds import KINDS
from ariel_core.progress import progress_bar
from ariel_core.spaces.loading import find
from ariel_core.training import grammar_samples

if TYPE_CHECKING:
    from ariel_core.lab.tuning import Tuning
    from ariel_core.training.job import TrainingJob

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
@click.option("--order", type=int, help="The n of an n-gram model, from 1 to 5.  [default: 3]")
@click.option(
    "--keep-case/--no-keep-case",
    default=None,
    help="Keep capitals and spacing, or put the text in lower case.  [default: keep them]",
)
@click.option("--title", help="A title, to show with the map.")
@click.option("--credit", help="A line of credit, to show with the map.")
@_epochs
@_seed
@click.option("--recipe", metavar="NAME", help="Make a shipped model, such as toy, from scratch.")
@click.option("--grammar", metavar="FILE", help=f"The model is this grammar. {grammars.SOURCE}")
@grammars.max_length
def train(
    files: tuple[BinaryIO, ...],
    out: Path,
    how: Options,
    kind: str | None,
    dim: int | None,
    order: int | None,
    keep_case: bool | None,
    title: str | None,
    credit: str | None,
    epochs: float | None,
    seed: int | None,
    recipe: str | None,
    grammar: str | None,
    max_length: int | None,
) -> None:
    """Train a model on text: prose, Word, Markdown, HTML, subtitles, CSV, JSON, Parquet or Excel.

    No FILE means standard input. The same command resumes a run that was stopped. With --grammar
    and the --kind of a network, that network is trained on the grammar's samples.
    """
    from ariel_core.training.own_text import plan_for

    check_free(out)
    caption = caption_of(title, credit)
    if (grammar is not None or recipe is not None) and (keep_case or order is not None):
        raise ArielError("--keep-case and --order are for your own text. Leave them out.")
    if grammar is not None:
        if files or recipe:
            raise ArielError("A grammar makes its own sentences. Leave out FILE and --recipe.")
        rules, space = grammars.opened(grammar, max_length)
        if kind not in (None, "grammar"):
            limit, wanted = space.language.model.max_length, grammar_samples.DEFAULT_SENTENCES
            job = grammar_samples.plan(rules, limit, wanted, kind, dim)
            _run(job.adjusted(epochs, seed).captioned(caption), out)
        elif (dim, epochs, seed) != (None, None, None):
            raise ArielError(
                "A grammar needs no training, and serves every dimension. Leave out --dim, "
                "--epochs and --seed, or add --kind lstm to train a network on its samples."
            )
        else:
            assert space.card is not None
            write(out, ModelFiles(space.card.captioned(caption)))
            click.echo(f"Wrote {out}", err=True)
    elif max_length is not None:
        raise ArielError("--max-length is for a grammar. Leave it out, or add --grammar FILE.")
    elif recipe is None:
        texts = read_files(files or [sys.stdin.buffer], how)
        keeps_case = keep_case is not False
        job, texts = plan_for(texts, kind or "lstm", dim, order=order, keep_case=keeps_case)
        reading.report(texts)
        _run(job.adjusted(epochs, seed).captioned(caption), out)
    elif caption:
        raise ArielError("A recipe makes a shipped model. Leave out --title and --credit.")
    elif kind or dim is not None:
        raise ArielError("A recipe brings its own shape. Leave out --kind and --dim.")
    else:
        _run(_from_recipe(recipe, files, how).adjusted(epochs, seed), out)


def _from_recipe(recipe: str, files: tuple[BinaryIO, ...], how: Options) -> "TrainingJob | Tuning":
    from ariel_core.api.recipes import QUESTION_RECIPES, RECIPES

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


def _run(job: "TrainingJob | Tuning", out: Path) -> None:
    with progress_bar(terminal_only=False) as progress:
        job.run(out, progress)
    click.echo(f"Wrote {out}", err=True)
