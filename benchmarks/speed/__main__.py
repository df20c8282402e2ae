"""Print the figures of `docs/speed.md`. Run it on a machine that is doing nothing else."""

from pkgutil import resolve_name

import click

from benchmarks.tables import table

# Each part has a function that yields its rows, and the columns that those fill.
PARTS = {
    "coder": ("coder:rows", "cold", "warm"),
    "command": ("whole_runs:command", "time"),
    "reading": ("reading:rows", "time", "memory"),
    "comparing": ("whole_runs:comparing", "time", "memory"),
    "planes": ("planes:rows", "measured"),
    "grammars": ("grammars:rows", "time"),
    "ngrams": ("whole_runs:ngrams", "measured"),
    "recording": ("recording:rows", "measured"),
    "measuring": ("measuring:rows", "error", "width of the bounds", "intervals that hold"),
    "answers": ("answers:rows", "measured"),
    "learning": ("whole_runs:learning", "first frame", "last frame"),
    "browser": ("browser:rows", "questions", "toy"),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for function, *columns in (PARTS[part] for part in parts or PARTS):
        rows = resolve_name(f"benchmarks.speed.{function}")()
        print(table(["work", "beside", *columns], rows), end="\n\n")


main()
