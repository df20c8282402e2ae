"""`ariel replicate`, and what the commands that take a grammar share."""

from pathlib import Path

import click

from ariel_core.api.grammars import from_grammar
from ariel_core.cli import options
from ariel_core.coding.points import DEFAULT_DIM, check_dim
from ariel_core.errors import ArielError
from ariel_core.files import require_room_for, write_json
from ariel_core.grammars.judge import Judge, judge_of
from ariel_core.grammars.rules import Grammar
from ariel_core.grammars.sources import EXAMPLES, open_grammar
from ariel_core.models.grammar import summary
from ariel_core.models.kinds.grammar import DEFAULT_MAX_LENGTH
from ariel_core.progress import progress_bar
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.training import grammar_samples

RESULTS = "results.json"
SOURCE = f"A file in NLTK's notation, or one of the examples: {', '.join(EXAMPLES)}."
max_length = click.option(
    "--max-length", type=int, help=f"A grammar's limit on words.  [default: {DEFAULT_MAX_LENGTH}]"
)


def judge(source: str | None) -> Judge | None:
    return None if source is None else judge_of(open_grammar(source).text)


def opened(source: str, limit: int | None) -> tuple[Grammar, ArielSpace]:
    """Return a grammar and its space, and say on standard error what was read."""
    grammar = open_grammar(source)
    click.echo(summary.size_in_words(grammar), err=True)
    limit = DEFAULT_MAX_LENGTH if limit is None else limit
    space = from_grammar(grammar.text, 2, limit)
    if (cut_off := space.cut_off or 0) < summary.NOTABLE:  # or else it has been warned of
        click.echo(summary.cut_off_in_words(cut_off, limit), err=True)
    return grammar, space


@click.command(epilog=f"GRAMMAR: {SOURCE}")
@click.argument("grammar")
@options.out(f"The folder for the models, their reports and {RESULTS}.", required=True)
@click.option(
    "--seeds", type=click.IntRange(1, 100), default=1, show_default=True, help="Training runs."
)
@click.option(
    "--sentences",
    default=grammar_samples.DEFAULT_SENTENCES,
    show_default=True,
    help="The most distinct sentences to sample.",
)
@options.dim
@max_length
@click.option("--epochs", type=float, help=f"Passes to make.  [default: {grammar_samples.EPOCHS}]")
def replicate(
    grammar: str,
    out: Path,
    seeds: int,
    sentences: int,
    dim: int | None,
    max_length: int | None,
    epochs: float | None,
) -> None:
    """Run the published experiment on a grammar: train AriEL's LSTM and its rivals, and compare.

    The grammar must give 500 distinct sentences, and a sample that reaches the length limit is left
    out. Training takes at least 600 steps. With several --seeds, the intervals are over training.

    The same command resumes a run that was stopped, and with more --seeds it adds to one.
    """
    from ariel_core.lab.experiments import replication

    if out.exists() and not (out.is_dir() and all(map(_is_ours, out.iterdir()))):
        raise ArielError(f"'{out}' already exists. Choose another folder, or delete it first.")
    require_room_for(out / RESULTS)
    rules, space = opened(grammar, max_length)
    limit, width = space.language.model.max_length, check_dim(DEFAULT_DIM if dim is None else dim)
    setting = replication.Replication(rules, limit, sentences, width, epochs)
    with progress_bar(terminal_only=False) as progress:
        result = replication.run(setting, out, seeds, progress)
    write_json(out / RESULTS, result)
    print(replication.in_words(result))
    click.echo(f"Wrote {out}", err=True)


def _is_ours(path: Path) -> bool:
    """Whether a run of `replicate` may have left this in its folder."""
    is_result = path.name == RESULTS and path.with_name("seed-0").is_dir()
    return is_result or path.name.startswith(("seed-", "."))
