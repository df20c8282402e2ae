"""`ariel export`."""

import os
from pathlib import Path

import click

from ariel_core.bundled import shipped_names
from ariel_core.cli import options
from ariel_core.errors import ArielError, quoted
from ariel_core.progress import progress_bar
from ariel_core.spaces.loading import find, open_language


@click.command()
@click.option("--out", type=click.Path(path_type=Path), required=True, help="The site's folder.")
@click.option(
    "--model",
    "models",
    metavar="NAME",
    multiple=True,
    default=("questions", "toy", "abc"),
    show_default=True,
    help="A shipped name or a folder: counts or a plain LSTM. Repeatable; the first opens.",
)
@options.force
def export(out: Path, models: tuple[str, ...], force: bool) -> None:
    """Write the map, the game and the comparisons as a static site, for any file host."""
    from ariel_core.viewer import site

    languages = {name: open_language(folder) for name, folder in _by_name(models).items()}
    with progress_bar() as progress:
        site.export(languages, out, progress, force=force)
    click.echo(f"Wrote {out}. To look at it, run `python -m http.server` in it.", err=True)


def _by_name(models: tuple[str, ...]) -> dict[str, Path]:
    """A link names its model, so a name must mean one model, here and in the app."""
    folders: dict[str, Path] = {}
    for model in models:
        if model.startswith("hf:"):
            raise ArielError(f"{quoted(model)} is a hub model, which needs Python. Leave it out.")
        folder = Path(os.path.abspath(find(model)))
        name = folder.name
        owner = folders.get(name, find(name) if name in shipped_names() else folder)
        if not owner.samefile(folder) or name.startswith("yours-"):
            raise ArielError(f"The name {quoted(name)} is taken on the site. Rename the folder.")
        folders[name] = folder
    return folders
