"""`ariel app`."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import click

from ariel_core.bundled import APP, shipped_names
from ariel_core.errors import ArielError, quoted
from ariel_core.models.folder import read_fields
from ariel_core.spaces.loading import open_language

_SOCKET = "unix://"
_DEFAULT_HUB = "distilbert/distilgpt2,HuggingFaceTB/SmolLM2-135M-Instruct"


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
    settings = environment | _as_variables(streamlit_options)
    if (address := settings.get("STREAMLIT_SERVER_ADDRESS", "")).startswith(_SOCKET):
        command, environment = _on_a_socket(address), settings
    if os.name == "posix":
        os.execve(sys.executable, command, environment)  # so that a signal reaches the server
    sys.exit(subprocess.call(command, env=environment))


def _on_a_socket(address: str) -> list[str]:
    """Return the command that serves the app on a Unix socket. With routes, only Uvicorn can."""
    path = Path(address.removeprefix(_SOCKET)).expanduser()
    if not path.parent.is_dir() or (path.exists() and not path.is_socket()):
        raise ArielError(f"'{path}' must name a socket, or nothing yet, in a folder that exists.")
    options = ["--app-dir", str(APP), "--uds", str(path), "--no-access-log"]
    return [sys.executable, "-P", "-m", "uvicorn", *options, "main:app"]


def _as_variables(options: Sequence[str]) -> dict[str, str]:
    """Return Streamlit's options as the environment variables that mean the same.

    >>> _as_variables(["--server.baseUrlPath", "a", "--theme.base=dark"])
    {'STREAMLIT_SERVER_BASE_URL_PATH': 'a', 'STREAMLIT_THEME_BASE': 'dark'}
    """
    words = [word for o in options for word in (o.split("=", 1) if o.startswith("--") else [o])]
    return {
        "STREAMLIT_" + re.sub(r"\.|(?<=[a-z])(?=[A-Z])", "_", flag[2:]).upper(): value
        for flag, value in pairwise(words)
        if flag.startswith("--")
    }


def hub_models() -> dict[str, str]:
    return _on_offer("ARIEL_HUB_MODELS", _DEFAULT_HUB)


def hub_encoders() -> dict[str, str]:
    return _on_offer("ARIEL_HUB_ENCODERS", "sentence-transformers/all-MiniLM-L6-v2")


def _on_offer(variable: str, default: str) -> dict[str, str]:
    """Return the hub models that an environment variable lists, by their names in the app."""
    sources = filter(None, os.environ.get(variable, default).split(","))
    return {source.rstrip("/").rpartition("/")[2]: f"hf:{source}" for source in sources}


def _by_name(folders: Iterable[Path]) -> dict[str, str]:
    """Return the folders by their names. Each is opened now, so a fault shows before the class."""
    models: dict[str, str] = {}
    for folder in dict.fromkeys(Path(os.path.abspath(each)) for each in folders):
        name = folder.name
        if name in [*shipped_names(), *hub_models(), *models] or name.startswith("yours-"):
            raise ArielError(f"The name {quoted(name)} is taken in the app. Rename the folder.")
        read_fields(folder)  # which refuses a folder that has no card, as a hub model's
        open_language(folder)
        models[name] = str(folder)
    return models
