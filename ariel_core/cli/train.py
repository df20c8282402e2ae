"""`ariel train` and `ariel tune`."""

import sys
from pathlib import Path
from typing import Any, BinaryIO

import click

from ariel_core.cli import grammars, options, reading
from ariel_core.corpus.options import Options
from ariel_core.corpus.reader import read_files
from ariel_core.errors import ArielError, listed, quoted
from ariel_core.models.caption import caption_of
from ariel_core.models.folder import check_free
from ariel_core.models.kinds import KINDS
from ariel_core.progress import progress_bar
from ariel_core.spaces.loading import find
from ariel_core.training import grammar_samples
from ariel_core.training.job import TrainingJob
from ariel_core.training.own_text import plan_for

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
def train(files: tuple[BinaryIO, ...], out: Path, how: Options, **given: Any) -> None:
    """Train a model on text: prose, Word, Markdown, HTML, subtitles, CSV, JSON, Parquet or Excel.

    No FILE means standard input. The same command resumes a run that was stopped. With --grammar
    and the --kind of a network, that network is trained on the grammar's samples.
    """
    check_free(out)
    caption = caption_of(given["title"], given["credit"])
    if given["grammar"] is None:
        _leave_out("A limit on words is for a grammar.", "max_length")
    if given["grammar"] is not None:
        _leave_out("A grammar makes its own sentences.", "files", "recipe", "keep_case", "order")
        job = _from_grammar(given["grammar"], given["max_length"], given["kind"], given["dim"])
    elif given["recipe"] is not None:
        fixed = "kind", "dim", "order", "keep_case", "title", "credit"
        _leave_out("A recipe makes a shipped model, with all its settings.", *fixed)
        job = _from_recipe(given["recipe"], files, how)
    else:
        texts, kind = read_files(files or [sys.stdin.buffer], how), given["kind"] or "lstm"
        keep_case = given["keep_case"] is not False
        job, texts = plan_for(texts, kind, given["dim"], order=given["order"], keep_case=keep_case)
        reading.report(texts)
    _run(job.adjusted(given["epochs"], given["seed"], caption=caption), out)


def _leave_out(reason: str, *names: str) -> None:
    """Refuse those of these parameters that the command was given."""
    values = click.get_current_context().params  # False, as from --no-keep-case, asks for nothing
    if given := [n for n in names if values[n] not in (None, ()) and values[n] is not False]:
        flags = ("FILE" if name == "files" else f"--{name.replace('_', '-')}" for name in given)
        raise ArielError(f"{reason} Leave out {listed(flags)}.")


def _from_grammar(source: str, limit: int | None, kind: str | None, dim: int | None) -> TrainingJob:
    rules, space = grammars.opened(source, limit)
    assert space.card is not None
    if kind in (None, "grammar"):
        reason = "Without --kind lstm, a grammar needs no training and serves every dimension."
        _leave_out(reason, "dim", "epochs", "seed")
        return TrainingJob(space.card)
    wanted = grammar_samples.DEFAULT_SENTENCES
    return grammar_samples.plan(rules, space.card.max_length, wanted, kind, dim)


def _from_recipe(recipe: str, files: tuple[BinaryIO, ...], how: Options) -> TrainingJob:
    from ariel_core.api.recipes import QUESTION_RECIPES, RECIPES

    if recipe in RECIPES:
        _leave_out(f"The recipe {recipe} makes its own data.", "files")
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


def _run(job: TrainingJob, out: Path) -> None:
    with progress_bar(terminal_only=False) as progress:
        job.run(out, progress)
    click.echo(f"Wrote {out}", err=True)
