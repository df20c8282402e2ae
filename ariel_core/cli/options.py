"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

model = click.option(
    "--model", default="toy", show_default=True, help="A shipped name, a folder, or hf:NAME."
)
dim = click.option("--dim", type=int, help="The number of axes, from 1 to 1024.  [default: 16]")
source = click.argument("file", type=click.File("rb"), default="-")
column = click.option("--column", help="The name or number of the text column, if not obvious.")
force = click.option("--force", is_flag=True, help="Replace the output if it exists.")
prompt = click.option("--prompt", default="", help="Hub models: the text to be continued.")
stop = click.option(
    "--stop-at-sentence-end", "stop", is_flag=True, help="Hub models: end at . ! ? or a line break."
)
seed = click.option("--seed", type=int, help="The same seed gives the same result.")


def shaping(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in (
        click.option("--top-p", default=1.0, help="Keep the fewest tokens that hold this share."),
        click.option("--top-k", type=int, help="Keep so many of the likeliest tokens at each cut."),
        click.option("--temperature", default=1.0, help="Below 1, large boxes grow; above, small."),
    ):
        command = option(command)
    return command
