"""`ariel probability`, `likeliest` and `contrast`."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

import ariel_core
from ariel_core.cli import options
from ariel_core.cli.output import print_json
from ariel_core.errors import ArielError
from ariel_core.files import PAGE_OR_PICTURE, check_new
from ariel_core.progress import progress_bar
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.rival import RivalSpace

_seed = click.option("--seed", default=0, show_default=True, help="For the estimate.")


def _space(**model: Any) -> ArielSpace:
    language = options.opened(**model)
    if isinstance(language, RivalSpace):
        raise ArielError("Only a language model gives probabilities. Try --model questions.")
    return ArielSpace(language, 2)


@click.command()
@click.option("--starts", metavar="WORDS", multiple=True, help="Repeat it for alternatives.")
@click.option("--contains", metavar="WORDS", multiple=True, help="Repeat it for alternatives.")
@options.cube
@click.option("--steps", default=2000, show_default=True, help="The most that the model takes.")
@_seed
@options.json_lines
def probability(
    starts: tuple[str, ...],
    contains: tuple[str, ...],
    steps: int,
    seed: int,
    as_json: bool,
    **model: Any,
) -> None:
    """Print how likely a text is to start with some words, or to contain them."""
    if bool(starts) == bool(contains):
        raise ArielError('Give either --starts or --contains, as in --contains "the dog".')
    space, event = _space(**model), {"starts": starts or None, "contains": contains or None}
    with progress_bar() as progress:
        found = ariel_core.probability(space, **event, steps=steps, seed=seed, progress=progress)
    for result in found.values():
        print_json(asdict(result)) if as_json else print(result)


@click.command()
@click.argument("n", default=10)
@options.cube
@click.option("--steps", type=int, help="[default: 20,000, or 2,000 of a hub model]")
@options.json_lines
def likeliest(n: int, steps: int | None, as_json: bool, **model: Any) -> None:
    """Print the N likeliest texts, 10 unless told, and how much they cover."""
    found = ariel_core.likeliest(_space(**model), n, steps=steps)
    print_json(asdict(found) | {"covered": found.covered}) if as_json else print(found)


@click.command()
@options.cube
@click.option(
    "--versus",
    metavar="OPTIONS",
    required=True,
    help='The options that differ for the second side, in quotes: "--temperature 0.5".',
)
@click.option("--samples", type=int, help="[default: 200, or 24 of a hub model]")
@_seed
@options.out("Also write the two maps, to a .html, .png, .svg or .pdf file.")
@options.force
@options.json_lines
def contrast(
    versus: str,
    samples: int | None,
    seed: int,
    out: Path | None,
    force: bool,
    as_json: bool,
    **model: Any,
) -> None:
    """Print what changes between two prompts, two models or two settings."""
    other = options.versus(versus, model)
    if out:
        check_new(out, PAGE_OR_PICTURE, overwrite=force)
    pair = ariel_core.contrast(_space(**model), _space(**other), samples=samples, seed=seed)
    if as_json:
        rows = pair.table().replace(math.nan, None).to_dict("records")
        print_json({"distance": pair.distance, "interval": pair.interval, "rows": rows})
    else:
        print(pair)
    if out:
        with progress_bar() as progress:
            pair.save(out, overwrite=force, progress=progress)
