"""`ariel interpolate`."""

from typing import Any

import click

import ariel_core
from ariel_core.cli import options
from ariel_core.cli.output import one_line, print_json
from ariel_core.spaces.loading import as_space


@click.command()
@click.argument("first")
@click.argument("last")
@click.option("--points", default=11, show_default=True, help="How many, with the two ends.")
@options.dim
@options.cube
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list, with any line breaks.")
def interpolate(
    first: str, last: str, points: int, dim: int | None, as_json: bool, **model: Any
) -> None:
    """Print the sentences at evenly spaced points from the sentence FIRST to the sentence LAST."""
    texts = ariel_core.interpolate(as_space(options.opened(**model), dim), first, last, points)
    if as_json:
        print_json(texts)
    else:
        for text in texts:
            print(one_line(text))
