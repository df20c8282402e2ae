"""`ariel encode`, `ariel decode` and `ariel sample`. Files stream through in chunks."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, groupby, islice
from typing import Any, BinaryIO, TypeVar

import click

from ariel_core.cli import options
from ariel_core.cli.output import one_line, print_json, read_sentence
from ariel_core.cli.point_rows import PointRow, Provenance, read_rows
from ariel_core.coding.points import check_dim
from ariel_core.errors import ArielError, located
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import as_space, with_borders
from ariel_core.spaces.point_lines import writer
from ariel_core.spaces.protocol import check_seed
from ariel_core.spaces.rival import RivalSpace
from ariel_core.text.lines import read_lines
from ariel_core.text.vocabulary import Vocabulary, check_text, is_canonical

T = TypeVar("T")
_CHUNK, _CHUNK_SIZE = 2**14, 2**23  # rows at a time, and their characters
_JSON_OUT = "Print JSON lines with the text and its tokens. They can carry line breaks."


def _in_chunks(
    work: Callable[[list[Any]], list[T]], rows: Iterable[tuple[int, Any]]
) -> Iterator[T]:
    """Do the work on many numbered rows at a time."""
    chunk, size = [], 0
    try:
        for row in rows:
            chunk.append(row)
            size += len(str(row[1]))
            if len(chunk) == _CHUNK or size > _CHUNK_SIZE:
                full, chunk, size = chunk, [], 0
                yield from _naming_bad_line(work, full)
    except ArielError:
        yield from _naming_bad_line(work, chunk)  # an earlier line may be bad too
        raise
    yield from _naming_bad_line(work, chunk)


def _naming_bad_line(
    work: Callable[[list[Any]], list[T]], rows: list[tuple[int, Any]]
) -> Iterator[T]:
    """Do the work. If it refuses the rows, halve them until the first bad line can be named."""
    try:
        yield from work([item for _, item in rows])
    except ArielError as error:
        if len(rows) == 1:
            raise error.at(f"Line {rows[0][0]}") from None
        yield from _naming_bad_line(work, rows[: len(rows) // 2])
        yield from _naming_bad_line(work, rows[len(rows) // 2 :])


@click.command()
@options.source
@options.dim
@options.cube
@click.option("--json", "as_json", is_flag=True, help='Read JSON lines: strings, or {"text": ...}.')
def encode(file: BinaryIO, dim: int | None, as_json: bool, **model: Any) -> None:
    """Turn sentences, one a line, into points, as JSON lines. No FILE means standard input."""
    opened = options.opened(**model)
    write = writer(opened, dim)
    text_of = _text_of if as_json else partial(read_sentence, opened.vocabulary)
    for record in _in_chunks(lambda lines: write(list(map(text_of, lines))), read_lines(file)):
        print_json(record)


def _text_of(line: str) -> str:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise ArielError(f"This is not JSON ({error}). For plain text, leave out --json.") from None
    return check_text(value.get("text") if isinstance(value, dict) else value)


@click.command()
@options.source
@click.option("--dim", type=int, help="The number of axes.  [default: that of the first point]")
@options.cube
@click.option("--json", "as_json", is_flag=True, help=_JSON_OUT)
def decode(file: BinaryIO, dim: int | None, as_json: bool, borders: int, **model: Any) -> None:
    """Turn points into sentences. A line is JSON from `ariel encode`, or a row of numbers.

    Commas, semicolons, tabs or spaces part the numbers. Decimal commas are read where they cannot
    be misread, as in 0,4;0,5. A title or a header is skipped, with a note.
    """
    opened = options.opened(**model)  # a line of JSON names the version of its own borders
    as_space(opened, dim)  # a wrong --dim is refused before any line is read
    rows = read_rows(read_lines(file))
    first = list(islice(rows, 1))
    if first and dim is None and isinstance(opened, TextModel):
        with located(f"Line {first[0][0]}"):
            dim = check_dim(len(first[0][1].point))

    @cache
    def space_of(origin: Provenance | None) -> ArielSpace | RivalSpace:
        return as_space(_made_by(origin, opened) if origin else with_borders(opened, borders), dim)

    def work(chunk: list[PointRow]) -> list[Sequence[int]]:
        return [
            tokens
            for origin, run in groupby(chunk, lambda row: row.provenance)
            for tokens in space_of(origin).decode_tokens([row.point for row in run])
        ]

    _print(opened.vocabulary, _in_chunks(work, chain(first, rows)), as_json)


def _made_by(origin: Provenance, opened: TextModel | RivalSpace) -> TextModel | RivalSpace:
    """Return the model with the borders that a point was made in, or refuse another's point."""
    for model in (with_borders(opened, origin.borders), opened):
        if origin.matches(model.fingerprint):
            return model
    raise origin.refusal(opened.fingerprint)


@click.command()
@click.option("-n", "n", type=int, default=10, show_default=True, help="How many sentences.")
@options.seed
@click.option(
    "--even",
    type=click.Choice(["lattice", "sobol", "sorted"], case_sensitive=False),
    help="A point set that covers the cube evenly, in place of independent points.",
)
@options.dim
@options.cube
@click.option("--json", "as_json", is_flag=True, help=_JSON_OUT)
def sample(
    n: int, seed: int | None, even: str | None, dim: int | None, as_json: bool, **model: Any
) -> None:
    """Print the sentences at random points."""
    opened = options.opened(**model)
    space = as_space(opened, dim)
    if even is None:
        _print(opened.vocabulary, space.sample_tokens(n, seed), as_json)
    elif isinstance(space, ArielSpace):
        from ariel_core.lab.methods.even_sampling import (
            sample as sample_evenly,  # the lab is slow to import
        )

        routes = sample_evenly(space.language, even, n, space.dim, check_seed(seed))
        _print(opened.vocabulary, routes.sentences(), as_json)
    else:
        raise ArielError("Only a language model samples evenly. Leave out --even, or try toy.")


def _print(vocabulary: Vocabulary, sentences: Iterable[Sequence[int]], as_json: bool) -> None:
    others = broken = 0
    for tokens in sentences:
        text, canonical = vocabulary.decode(tokens), is_canonical(vocabulary, tokens)
        if as_json:
            labels = [vocabulary.labels[token] for token in tokens]
            print_json({"text": text, "tokens": labels, "canonical": canonical})
            continue
        print(line := one_line(text))
        if not canonical or (not text and read_sentence(vocabulary, line)):
            others += 1
        if text and line != text:
            broken += 1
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
