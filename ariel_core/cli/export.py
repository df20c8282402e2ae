"""`ariel export`."""

import os
from pathlib import Path
from typing import Any

import click

from ariel_core.api.recording import to_record
from ariel_core.bundled import shipped_names
from ariel_core.cli import options
from ariel_core.errors import ArielError, quoted
from ariel_core.models.sources import split_name
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.progress import progress_bar
from ariel_core.recordings.making.recorder import DEFAULT_RECORDED_STEPS, check_steps
from ariel_core.spaces.loading import find, hub_name, open_language


@click.command()
@options.out("The site's folder.", required=True)
@click.option(
    "--model",
    "models",
    metavar="NAME",
    multiple=True,
    default=("questions", "toy", "abc"),
    show_default=True,
    help="A shipped name, a folder or hf:NAME. Repeatable; the first opens.",
)
@options.prompting
@click.option(
    "--steps",
    default=DEFAULT_RECORDED_STEPS,
    show_default=True,
    help="A model that a browser cannot run is recorded, in so many steps.",
)
@options.force
def export(
    out: Path,
    models: tuple[str, ...],
    steps: int,
    force: bool,
    prompt: str,
    chat: bool,
    max_tokens: int | None,
    **hub: Any,
) -> None:
    """Write the map, the gallery, the game and the comparisons as a site, for any file host.

    The prompt and the options that go with it are for the hub models among those given.
    """
    from ariel_core.viewer import site

    sources = _by_name(models)
    given, hub_options = options.prompt_of(prompt, chat), HubOptions.checked(**hub)
    if (given or max_tokens or hub_options.changed) and not any(map(hub_name, sources.values())):
        raise ArielError("A site takes a prompt only for a hub model. Leave those options out.")
    check_steps(steps)
    site.require_place(out, force=force)
    languages = {
        name: to_record(source, given, max_tokens, hub_options)
        if hub_name(source)
        else open_language(source)
        for name, source in sources.items()
    }
    with progress_bar() as progress:
        site.export(languages, out, progress, steps)
    click.echo(f"Wrote {out}. To look at it, run `python -m http.server` in it.", err=True)


def _by_name(models: tuple[str, ...]) -> dict[str, str | Path]:
    """Return the models by their names in a link. A name must mean one model, as in the app."""
    sources: dict[str, str | Path] = {}
    for model in models:
        prefixed = split_name(model)
        source = model if prefixed else Path(os.path.abspath(find(model)))
        name = Path(prefixed[1].partition("@")[0] if prefixed else source).name
        owner = sources.get(name, find(name) if name in shipped_names() else source)
        if os.path.realpath(owner) != os.path.realpath(source) or name.startswith("yours-"):
            raise ArielError(f"The name {quoted(name)} is taken on the site. Rename the folder.")
        sources[name] = source
    return sources
