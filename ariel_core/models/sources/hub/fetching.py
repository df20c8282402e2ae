"""A model's files from the hub: its settings, its tokeniser and its safetensors, and no code."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from huggingface_hub import snapshot_download

from ariel_core.errors import ArielError, quoted

_FILES = ["*.json", "*.safetensors", "merges.txt", "tokenizer.model"]
_TEMPLATES = ["*.jinja"]
_COMMON_TOKENISERS = ["tokenizer.json", "vocab.json", "tokenizer.model"]
_OTHER_TOKENISERS = ["vocab.txt", "*.model"]
_OTHER_FOLDERS = "[!0-9]*/*"  # a sentence encoder keeps its later modules in numbered ones


def fetch(name: str) -> Path:
    """Return a model's folder: `name` itself if that is one, or else its copy from the hub.

    A copy in the cache comes first: it needs no network, and it keeps stored points valid.

    For that reason the rarer files of a tokeniser are asked for only where there are no others,
    and from the same revision.
    """
    if Path(name).is_dir():
        return Path(name).absolute()
    folder = _fetch(name, _FILES, ["*.safetensors"])
    if any((folder / file).exists() for file in _COMMON_TOKENISERS):
        return folder
    pinned = f"{name.partition('@')[0]}@{folder.name}"
    return _fetch(pinned, _FILES + _OTHER_TOKENISERS, _OTHER_TOKENISERS)


def _fetch(name: str, files: list[str], needed: list[str]) -> Path:
    """Return a cached copy that has one of the `needed` files, or else download `files`."""
    repository, _, revision = name.partition("@")
    download = partial(
        snapshot_download, repository, revision=revision or None, ignore_patterns=_OTHER_FOLDERS
    )

    def cached(patterns: list[str]) -> Path | None:
        with suppress(OSError, ValueError):  # no such copy, or no such name
            folder = Path(download(allow_patterns=patterns, local_files_only=True))
            if any(any(folder.glob(pattern)) for pattern in needed):
                return folder
        return None

    try:
        return cached(files + _TEMPLATES) or Path(download(allow_patterns=files + _TEMPLATES))
    except Exception as error:  # each HTTP client that the hub's library may use has its own
        if without_template := cached(files):
            return without_template
        raise ArielError(
            f"{quoted(name, 200)} could not be fetched from huggingface.co "
            f"({type(error).__name__}). Check the name and the network, or give a folder that "
            "holds the model."
        ) from error
