"""`ariel record`."""

import warnings
from pathlib import Path
from typing import Any

import click

import ariel_core
from ariel_core.api.recording import StoppedEarly
from ariel_core.bundled import gallery
from ariel_core.cli import options
from ariel_core.errors import ArielError, quoted
from ariel_core.progress import progress_bar
from ariel_core.recordings.making.recorder import DEFAULT_RECORDED_STEPS


@click.command()
@click.option("--model", help="hf:NAME, a shipped name or a folder; with --server, its name there.")
@options.out("The new folder.", required=True)
@options.prompting
@click.option(
    "--steps", default=DEFAULT_RECORDED_STEPS, show_default=True, help="Cuts to ask the model for."
)
@click.option("--seed", default=0, show_default=True, help="Of the evenly spread points.")
@click.option("--exact", is_flag=True, help="Run a hub model in float64, with the borders of load.")
@options.server
@click.option("--recipe", metavar="NAME", help="Make a recording of the gallery again.")
def record(
    model: str | None, out: Path, recipe: str | None, exact: bool, chat: bool, **given: Any
) -> None:
    """Write down a part of a model's map, so that it opens anywhere without the model.

    Stop it at any time. The same command goes on from the folder, and more --steps go further.
    """
    if bool(model) == bool(recipe):
        raise ArielError("Give either --model, such as hf:distilbert/distilgpt2, or --recipe.")
    if recipe:
        model, chat, given = _recipe(recipe, given)
    given["prompt"] = options.prompt_of(given["prompt"], chat)
    if exact and given["server"]:
        raise ArielError("A server has no exact borders. Leave out --exact.")
    loading = ("prompt", "max_tokens", "stop_at_sentence_end", "start_token", "template_options")
    source: Any = (
        ariel_core.load(str(model), dim=2, **{k: given.pop(k) for k in loading}) if exact else model
    )
    with progress_bar() as progress, warnings.catch_warnings(action="error", category=StoppedEarly):
        try:
            made = ariel_core.record(source, out=out, progress=progress, **given).recording
        except StoppedEarly as stop:
            raise ArielError(str(stop)) from None
    assert made is not None
    click.echo(
        f"Wrote {out} after {made.steps:,} steps of {quoted(made.model, 200)}. Of its map, "
        f"{made.finished:.1%} holds finished texts, "
        f"{made.cut_off:.1%} was cut off at {made.max_tokens} tokens, and "
        f"{made.unexplored:.1%} is unexplored.",
        err=True,
    )


def _recipe(name: str, given: dict[str, Any]) -> tuple[str, bool, dict[str, Any]]:
    """Return a recipe's model, whether it chats, and the options with the recipe's put in."""
    if name not in gallery():
        raise ArielError(f"There is no recipe {quoted(name)}. Choose from {', '.join(gallery())}.")
    recipe = gallery()[name]
    settings = {key: recipe[key] for key in ("prompt", "max_tokens", "steps")}
    return f"hf:{recipe['model']}", True, given | settings
