"""`ariel plane`."""

from pathlib import Path

import click

import ariel_core
from ariel_core.cli import grammars, options
from ariel_core.cli.compare import open_spaces
from ariel_core.files import PAGE_OR_PICTURE, check_new
from ariel_core.progress import progress_bar


@click.command()
@click.argument("words", metavar="[A B C]", nargs=-1)
@click.option(
    "--model",
    "models",
    metavar="NAME",
    multiple=True,
    help="A shipped name, a folder or hf:NAME. Repeat it, or list several after the sentences.  "
    "[default: toy and its three rivals]",
)
@click.option(
    "--valid", "--grammar", metavar="FILE", help=f"The judge of validity. {grammars.SOURCE}"
)
@options.dim
@click.option("--resolution", type=int, help="Points along a side, from 17 to 513.  [default: 257]")
@options.out("Write the figure: .png, .svg, .pdf or .html.")
@click.option("--width", type=click.IntRange(220, 4000), help="The figure's, in pixels.")
@options.force
def plane(
    words: tuple[str, ...],
    models: tuple[str, ...],
    valid: str | None,
    dim: int | None,
    resolution: int | None,
    out: Path | None,
    width: int | None,
    force: bool,
) -> None:
    """Map the plane through the sentences A, B and C in several spaces, or all of two axes."""
    from ariel_core.comparison.shipped import models_of

    sentences, more_models = words[:3], words[3:]
    if len(sentences) in (1, 2) or (more_models and not models):
        raise click.UsageError("Give three sentences, each in quotes, and --model for each model.")
    if out:
        check_new(out, PAGE_OR_PICTURE, overwrite=force)
    judge, shipped = grammars.judge(valid), models_of("toy", 16)
    spaces = open_spaces(models + more_models or shipped.values(), dim)
    if not models:
        spaces = dict(zip(shipped, spaces.values(), strict=True))
    with progress_bar() as progress:
        result = ariel_core.plane(
            spaces, sentences or None, valid=judge, resolution=resolution, progress=progress
        )
    print(result)
    if out:
        result.save(out, overwrite=force, width=width)
        click.echo(f"Wrote {out}", err=True)
