"""From a name or a folder to a model."""

import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ariel_core.bundled import GALLERY, PRETRAINED, gallery, shipped_names
from ariel_core.coding.points import DEFAULT_DIM
from ariel_core.coding.shaping import LABELS, PLAIN, Shaping
from ariel_core.errors import ArielError, check_count, quoted, require_extra
from ariel_core.models import folder
from ariel_core.models.sources import SOURCES, split_name
from ariel_core.models.sources.hub import open_hub
from ariel_core.models.sources.hub.options import DEFAULT_OPTIONS, HubOptions
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.recordings.files import RecordingFiles
from ariel_core.recordings.text_model import open_recording
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.rival import RivalSpace

Model = str | os.PathLike[str]
M = TypeVar("M", bound=TextModel | RivalSpace)


def find(model: Model) -> Path:
    """Return the folder of a name or a path.

    A shipped model wins over a folder of its name, which is then `./toy`. A recording does not.
    """
    if isinstance(model, str) and model.lower() in shipped_names():
        return PRETRAINED / model.lower()
    if isinstance(model, str | os.PathLike) and model and os.path.isdir(os.path.expanduser(model)):
        return Path(model).expanduser()
    if isinstance(model, str) and model.lower() in gallery():
        return GALLERY / model.lower()
    raise ArielError(
        f"{quoted(model, 200)} is neither a model folder nor a shipped model. "
        f"The shipped ones are {', '.join([*shipped_names(), *gallery()])}. "
        f"For another, write {' or '.join(f'{prefix}:NAME' for prefix in SOURCES)}."
    )


def shipped_name(files: folder.Files) -> str | None:
    """Return the name of the shipped model or recording that has these files, if any has."""
    of_a_copy = {"dim", "format"}  # `save` changes these
    own = files.card.model_dump(exclude=of_a_copy)
    for path in [*map(PRETRAINED.joinpath, shipped_names()), *map(GALLERY.joinpath, gallery())]:
        fields = folder.read_fields(path)
        if fields.get("kind") == own.get("kind"):
            card = folder.validated(type(files.card), fields, path)
            if card.model_dump(exclude=of_a_copy) == own:
                return path.name
    return None


def hub_name(model: Model) -> str | None:
    """Return the name or folder to give `transformers`, or None if this is no hub model."""
    if named := split_name(model):
        return named[1] if named[0] == "hf" else None
    path = find(model)
    is_theirs = (path / "config.json").exists() and not (path / folder.CARD).exists()
    return str(path) if is_theirs else None


def open_model(
    model: Model,
    prompt: Prompt = "",
    hub: HubOptions = DEFAULT_OPTIONS,
    shaping: Shaping = PLAIN,
    max_tokens: int | None = None,
    borders: int = 2,
) -> TextModel | RivalSpace:
    """Return the model of a name or a folder, under the options of `load`."""
    opened = _open(model)
    if isinstance(opened, TextModel):
        language = opened.with_options(hub).given(prompt, max_tokens)
        return with_borders(language.reshaped(shaping), borders)
    hub.require_defaults()
    if not isinstance(prompt, str) or prompt or max_tokens is not None:
        raise ArielError("Only a language model takes a prompt or a limit on tokens. Try toy.")
    if shaping != PLAIN:
        *others, last = LABELS.values()
        raise ArielError(f"Only a language model takes a {', '.join(others)} or {last}. Try toy.")
    return opened


def _open(model: Model) -> TextModel | RivalSpace:
    if named := split_name(model):
        prefix, name = named
        return SOURCES[prefix](name)
    return open_hub(path) if (path := hub_name(model)) else open_folder(find(model))


def with_borders(opened: M, version: object) -> M | TextModel:
    """Return the model with this version of its borders, or else with the latest that it has."""
    version = check_count(version, "The version of the borders", 2, least=1)
    if not isinstance(opened, TextModel) or opened.borders <= version:
        return opened
    from ariel_core.models.sources.hub.first_borders import with_first_borders

    return with_first_borders(opened)


def open_encoder(model: Model) -> Callable[[list[str]], object] | None:
    """Return the model as a sentence encoder, or None if it is not one."""
    if (name := hub_name(model)) is None:
        return None
    require_extra("hub", "sentence_transformers", "Hub models")
    from ariel_core.models.sources.hub.encoder import is_encoder, load_encoder

    return load_encoder(name) if is_encoder(name) else None


def open_folder(path: Path) -> TextModel | RivalSpace:
    fields = folder.read_fields(path)
    if fields.get("kind") == "recording":
        recording = RecordingFiles.read(path)
        with folder.blamed(path):
            return open_recording(recording)
    files = folder.read(path, fields)
    with folder.blamed(path):
        opened = open_files(files)
    return replace(opened, name=path.resolve().name) if isinstance(opened, TextModel) else opened


def open_files(files: folder.ModelFiles) -> TextModel | RivalSpace:
    is_rival = files.card.family == "rival"
    return RivalSpace(files) if is_rival else files.card.shape.open_language(files)


def as_space(opened: TextModel | RivalSpace, dim: int | None) -> ArielSpace | RivalSpace:
    if isinstance(opened, TextModel):
        files = opened.saved_files
        default = (files.card.dim if files else None) or DEFAULT_DIM
        return ArielSpace(opened, default if dim is None else dim)
    if dim not in (None, opened.dim, opened.width):
        raise ArielError(
            f"This model was trained for dimension {opened.width}, not {quoted(dim)}. "
            "Leave the dimension out; only AriEL takes any."
        )
    return opened


def open_language(model: Model, prompt: Prompt = "", stop: bool = False) -> TextModel:
    opened = open_model(model, prompt, HubOptions(stop))
    if not isinstance(opened, TextModel):
        raise ArielError(f"{quoted(model, 200)} is no language model, so it has no boxes. Try toy.")
    return opened
