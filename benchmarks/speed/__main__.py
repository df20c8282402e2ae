"""Print the table of `docs/speed.md`. Run it on a machine that is doing nothing else."""

import click

from benchmarks.speed import browser, coder, command
from benchmarks.tables import table

PARTS = {"coder": coder.rows, "command": command.rows, "browser": browser.rows}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    rows = [row for part in parts or PARTS for row in PARTS[part]()]
    print(table(["work", "beside", "target", "cold", "warm"], rows))


main()
