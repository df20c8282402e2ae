"""`ariel encode`, `ariel decode` and `ariel sample`. Files stream through in chunks."""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO, TypeVar

import click

import ariel_core
from ariel_core.cli import options
from ariel_core.cli.point_rows import read_rows
from ariel_core.errors import ArielError, located
from ariel_core.language.lines import read_lines
from ariel_core.language.vocabulary import EMPTY_LABEL

T = TypeVar("T")
_CHUNK = 1024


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
def encode(file: BinaryIO, model: str, dim: int | None) -> None:
    """Turn sentences, one a line, into points, as JSON lines. No FILE means standard input."""
    from ariel_core.spaces.loading import open_model
    from ariel_core.spaces.records import writer

    for record in _in_chunks(writer(open_model(model), dim), read_lines(file)):
        print(json.dumps(record, ensure_ascii=False))


@click.command()
@options.source
@options.model
@click.option("--dim", type=int, help="The number of axes.  [default: that of the first point]")
def decode(file: BinaryIO, model: str, dim: int | None) -> None:
    """Turn points into sentences. A line is JSON from `ariel encode`, or a row of numbers."""
    from ariel_core.models.text_model import TextModel
    from ariel_core.spaces.loading import as_space, open_model

    opened = open_model(model)
    space = as_space(opened, dim)
    rows = read_rows(read_lines(file), opened.fingerprint)
    first = list(islice(rows, 1))
    if first and dim is None and isinstance(opened, TextModel):
        with located(f"Line {first[0][0]}"):
            space = as_space(opened, len(first[0][1]))
    for text in _in_chunks(space.decode, chain(first, rows)):
        print(text or EMPTY_LABEL)


@click.command()
@click.option("-n", "n", type=int, default=10, show_default=True, help="How many sentences.")
@click.option("--seed", type=int, help="The same seed gives the same sentences.")
@options.model
@options.dim
def sample(n: int, seed: int | None, model: str, dim: int | None) -> None:
    """Print the sentences at random points."""
    for text in ariel_core.load(model, dim=dim).sample(n, seed=seed):
        print(text or EMPTY_LABEL)
