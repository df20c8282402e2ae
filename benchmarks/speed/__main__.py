"""Print the tables of `docs/speed.md`. Run it on a machine that is doing nothing else."""

import click

from benchmarks.speed import (
    browser,
    coder,
    command,
    comparing,
    grammars,
    measuring,
    ngrams,
    reading,
    recording,
)
from benchmarks.tables import table

PARTS = {
    "coder": (coder.rows, ["cold", "warm"]),
    "command": (command.rows, ["time"]),
    "reading": (reading.rows, ["time", "memory"]),
    "comparing": (comparing.rows, ["time", "memory"]),
    "grammars": (grammars.rows, ["time"]),
    "ngrams": (ngrams.rows, ["measured"]),
    "recording": (recording.rows, ["measured"]),
    "measuring": (measuring.rows, ["error", "width of the bounds", "intervals that hold"]),
    "browser": (browser.rows, list(browser.MODELS)),
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    for rows, columns in (PARTS[part] for part in parts or PARTS):
        print(table(["work", "beside", "target", *columns], list(rows())), end="\n\n")


main()
