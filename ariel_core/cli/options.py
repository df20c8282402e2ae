"""Options that several commands share."""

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
