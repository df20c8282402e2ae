"""`ariel encode`, `ariel decode` and `ariel sample`. Files stream through in chunks."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, BinaryIO, TypeVar

import click

from ariel_core.cli import options
from ariel_core.cli.point_rows import read_rows
from ariel_core.errors import ArielError, located
from ariel_core.language.lines import read_lines
from ariel_core.language.vocabulary import EMPTY_LABEL, Vocabulary, check_text, is_canonical

T = TypeVar("T")
_CHUNK = 1024
_JSON_OUT = "Print JSON lines with the text and its tokens. They can carry line breaks."


def _in_chunks(
    work: Callable[[list[Any]], list[T]], rows: Iterable[tuple[int, Any]]
) -> Iterator[T]:
    """Do the work on many numbered rows at a time. If it refuses some, name the first such line."""
    rows = iter(rows)
    while chunk := list(islice(rows, _CHUNK)):
        try:
            yield from work([item for _, item in chunk])
        except ArielError:
            for number, item in chunk:
                with located(f"Line {number}"):
                    yield from work([item])


@click.command()
@options.source
@options.model
@options.dim
@options.prompt
@options.stop
@click.option("--json", "as_json", is_flag=True, help='Read JSON lines: strings, or {"text": ...}.')
def encode(
    file: BinaryIO, model: str, dim: int | None, prompt: str, stop: bool, as_json: bool
) -> None:
    """Turn sentences, one a line, into points, as JSON lines. No FILE means standard input."""
    from ariel_core.spaces.loading import open_model
    from ariel_core.spaces.records import writer

    write = writer(open_model(model, prompt, stop), dim)
    work = (lambda lines: write(list(map(_text_of, lines)))) if as_json else write
    for record in _in_chunks(work, read_lines(file)):
        print(json.dumps(record))


def _text_of(line: str) -> str:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ArielError(f"This is not JSON ({error}). For plain text, leave out --json.") from None
    return check_text(value.get("text") if isinstance(value, dict) else value)


@click.command()
@options.source
@options.model
@click.option("--dim", type=int, help="The number of axes.  [default: that of the first point]")
@options.prompt
@options.stop
@click.option("--json", "as_json", is_flag=True, help=_JSON_OUT)
def decode(
    file: BinaryIO, model: str, dim: int | None, prompt: str, stop: bool, as_json: bool
) -> None:
    """Turn points into sentences. A line is JSON from `ariel encode`, or a row of numbers."""
    from ariel_core.models.text_model import TextModel
    from ariel_core.spaces.loading import as_space, open_model

    opened = open_model(model, prompt, stop)
    space = as_space(opened, dim)
    rows = read_rows(read_lines(file), opened.fingerprint)
    first = list(islice(rows, 1))
    if first and dim is None and isinstance(opened, TextModel):
        with located(f"Line {first[0][0]}"):
            space = as_space(opened, len(first[0][1]))
    _print(opened.vocabulary, _in_chunks(space.decode_tokens, chain(first, rows)), as_json)


@click.command()
@click.option("-n", "n", type=int, default=10, show_default=True, help="How many sentences.")
@click.option("--seed", type=int, help="The same seed gives the same sentences.")
@options.model
@options.dim
@options.prompt
@options.stop
@click.option("--json", "as_json", is_flag=True, help=_JSON_OUT)
def sample(
    n: int, seed: int | None, model: str, dim: int | None, prompt: str, stop: bool, as_json: bool
) -> None:
    """Print the sentences at random points."""
    from ariel_core.spaces.loading import as_space, open_model

    opened = open_model(model, prompt, stop)
    _print(opened.vocabulary, as_space(opened, dim).sample_tokens(n, seed), as_json)


def _print(vocabulary: Vocabulary, sentences: Iterable[Sequence[int]], as_json: bool) -> None:
    others = broken = 0
    for tokens in sentences:
        text, canonical = vocabulary.decode(tokens), is_canonical(vocabulary, tokens)
        if as_json:
            labels = [vocabulary.labels[token] for token in tokens]
            print(json.dumps({"text": text, "tokens": labels, "canonical": canonical}))
            continue
        line = text.replace("\n", "\\n").replace("\r", "\\r")
        print(line or EMPTY_LABEL)
        others += not canonical
        broken += line != text
    if broken:
        click.echo(
            f"Line breaks in {broken} of the texts are escaped; --json keeps them.", err=True
        )
    if others:
        click.echo(
            f"{others} of the texts would encode to other tokens, and so to another box; "
            "--json shows which.",
            err=True,
        )
