"""Options that several commands share."""

import click

model = click.option(
    "--model", default="toy", show_default=True, help="A shipped model's name, or a model folder."
)
dim = click.option("--dim", type=int, help="The number of axes, from 1 to 1024.  [default: 16]")
source = click.argument("file", type=click.File("rb"), default="-")
column = click.option("--column", help="The name or number of the text column, if not obvious.")
force = click.option("--force", is_flag=True, help="Replace the output if it exists.")
