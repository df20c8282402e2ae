"""`ariel app`."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from ariel_core.bundled import APP, shipped_names
from ariel_core.errors import ArielError, quoted
from ariel_core.models.folder import read_fields
from ariel_core.spaces.loading import open_language

_USUAL_HUB = "distilbert/distilgpt2,HuggingFaceTB/SmolLM2-135M-Instruct"


@click.command(context_settings={"ignore_unknown_options": True})
@click.option(
    "--model",
    "folders",
    metavar="FOLDER",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Offer this model to every visitor, under its folder's name. Repeatable.",
)
@click.argument("streamlit_options", nargs=-1, type=click.UNPROCESSED)
def app(folders: tuple[Path, ...], streamlit_options: tuple[str, ...]) -> None:
    """Open the explorer. Options such as --server.port 8080 are passed on to Streamlit."""
    environment = os.environ | {"ARIEL_MODELS": json.dumps(_by_name(folders))}
    command = [sys.executable, "-P", "-m", "streamlit", "run", str(APP / "main.py")]
    command += streamlit_options
    if os.name == "posix":
        os.execve(sys.executable, command, environment)  # so that a signal reaches the server
    sys.exit(subprocess.call(command, env=environment))


def hub_models() -> dict[str, str]:
    return _on_offer("ARIEL_HUB_MODELS", _USUAL_HUB)


def hub_encoders() -> dict[str, str]:
    return _on_offer("ARIEL_HUB_ENCODERS", "sentence-transformers/all-MiniLM-L6-v2")


def _on_offer(variable: str, default: str) -> dict[str, str]:
    """By the names that they have in the app."""
    sources = filter(None, os.environ.get(variable, default).split(","))
    return {source.rstrip("/").rpartition("/")[2]: f"hf:{source}" for source in sources}


def _by_name(folders: Iterable[Path]) -> dict[str, str]:
    """Each is opened now, so that a fault shows to the teacher and not to the room."""
    models: dict[str, str] = {}
    for folder in dict.fromkeys(Path(os.path.abspath(each)) for each in folders):
        name = folder.name
        if name in [*shipped_names(), *hub_models(), *models] or name.startswith("yours-"):
            raise ArielError(f"The name {quoted(name)} is taken in the app. Rename the folder.")
        read_fields(folder)  # which refuses a folder that has no card, as a hub model's
        open_language(folder)
        models[name] = str(folder)
    return models
