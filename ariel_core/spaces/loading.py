"""From a name or a folder to a model."""

import importlib.util
import os
from pathlib import Path

from ariel_core.bundled import PRETRAINED, shipped_names
from ariel_core.coding.points import DEFAULT_DIM
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.errors import ArielError, quoted
from ariel_core.models import folder
from ariel_core.models.lstm import Lstm
from ariel_core.models.shapes import CountsShape
from ariel_core.models.text_model import TextModel, from_counts, from_lstm
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.rival import RivalSpace

Model = str | os.PathLike[str]


def find(model: Model) -> Path:
    """A shipped name wins over a folder of that name, which is then `./toy`."""
    if isinstance(model, str) and model.lower() in shipped_names():
        return PRETRAINED / model.lower()
    if isinstance(model, str | os.PathLike) and model and os.path.isdir(os.path.expanduser(model)):
        return Path(model).expanduser()
    raise ArielError(
        f"{quoted(model, 200)} is neither a model folder nor a shipped model. "
        f"The shipped ones are {', '.join(shipped_names())}."
    )


def hub_name(model: Model) -> str | None:
    """What to ask `transformers` for, if the model is "hf:NAME" or a folder in its format."""
    if isinstance(model, str) and model.startswith("hf:"):
        return model.removeprefix("hf:")
    path = find(model)
    is_theirs = (path / "config.json").exists() and not (path / folder.CARD).exists()
    return str(path) if is_theirs else None


def open_model(
    model: Model, prompt: str = "", stop: bool = False, shaping: Shaping = PLAIN
) -> TextModel | RivalSpace:
    opened = _open(model, prompt, stop)
    if isinstance(opened, TextModel):
        return opened.reshaped(shaping)
    if shaping != PLAIN:
        raise ArielError("Only a language model takes a temperature, top-k or top-p. Try toy.")
    return opened


def _open(model: Model, prompt: str, stop: bool) -> TextModel | RivalSpace:
    name = hub_name(model)
    if name is None:
        if prompt or stop:
            raise ArielError("Only a hub model takes a prompt or stops at a sentence's end.")
        return open_folder(find(model))
    if importlib.util.find_spec("transformers") is None:
        raise ArielError(
            "Hub models need the extra 'hub'. In the project's folder, run "
            'pip install -e ".[hub]" in the same environment, and start again.'
        )
    from ariel_core.models.hub.opening import open_hub

    return open_hub(name, prompt, bool(stop))


def open_folder(path: Path) -> TextModel | RivalSpace:
    card = folder.read_card(path)
    if isinstance(card.shape, CountsShape):
        try:
            return from_counts(card, card.shape.counts)
        except ArielError as error:
            raise folder.damaged(path, str(error).rstrip(".")) from error
    network = folder.read_network(path, card, card.shape)
    return from_lstm(card, network) if isinstance(network, Lstm) else RivalSpace(card, network)


def as_space(opened: TextModel | RivalSpace, dim: int | None) -> ArielSpace | RivalSpace:
    if isinstance(opened, TextModel):
        return ArielSpace(opened, DEFAULT_DIM if dim is None else dim)
    if dim not in (None, opened.dim, opened.width):
        raise ArielError(
            f"This model was trained for dimension {opened.width}, not {quoted(dim)}. "
            "Leave the dimension out; only AriEL takes any."
        )
    return opened


def open_language(model: Model, prompt: str = "", stop: bool = False) -> TextModel:
    opened = open_model(model, prompt, stop)
    if not isinstance(opened, TextModel):
        raise ArielError(f"{quoted(model, 200)} is no language model, so it has no boxes. Try toy.")
    return opened
