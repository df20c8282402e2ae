"""A model's files from the hub: its settings, its tokeniser and its safetensors, and no code."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from huggingface_hub import snapshot_download

from ariel_core.errors import ArielError, quoted

_FILES = ["*.json", "*.safetensors", "merges.txt", "tokenizer.model"]
_TEMPLATES = ["*.jinja"]
_OTHER_FOLDERS = "[!0-9]*/*"  # a sentence encoder keeps its later modules in numbered ones


def fetch(name: str) -> Path:
    """A copy in the cache comes first: it needs no network, and it keeps stored points valid."""
    repository, _, revision = name.partition("@")
    download = partial(
        snapshot_download, repository, revision=revision or None, ignore_patterns=_OTHER_FOLDERS
    )

    def cached(patterns: list[str]) -> Path | None:
        with suppress(OSError, ValueError):  # no such copy, or no such name
            folder = Path(download(allow_patterns=patterns, local_files_only=True))
            if any(folder.glob("*.safetensors")):
                return folder
        return None

    try:
        return cached(_FILES + _TEMPLATES) or Path(download(allow_patterns=_FILES + _TEMPLATES))
    except Exception as error:  # each HTTP client that the hub's library may use has its own
        if without_template := cached(_FILES):
            return without_template
        raise ArielError(
            f"{quoted(name, 200)} could not be fetched from huggingface.co "
            f"({type(error).__name__}). Check the name and the network, or give a folder that "
            "holds the model."
        ) from error
