"""Print the figures of `docs/speed.md`. Run it on a machine that is doing nothing else."""

from importlib import import_module

import click

from benchmarks.tables import table

# Each part is a module with a function `rows`. These are the columns that it fills.
PARTS = {
    "coder": ["cold", "warm"],
    "command": ["time"],
    "reading": ["time", "memory"],
    "comparing": ["time", "memory"],
    "planes": ["measured"],
    "grammars": ["time"],
    "ngrams": ["measured"],
    "recording": ["measured"],
    "measuring": ["error", "width of the bounds", "intervals that hold"],
    "answers": ["measured", "has an answer", "samples in that time", "intervals that hold"],
    "learning": ["first frame", "last frame"],
    "browser": ["questions", "toy"],
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for part in parts or PARTS:
        rows = import_module(f"benchmarks.speed.{part}").rows()
        print(table(["work", "beside", *PARTS[part]], rows), end="\n\n")


main()
