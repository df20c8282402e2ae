"""The language models that a visitor may choose. A link can name these and nothing else."""

import os
import re
import threading
from dataclasses import replace
from functools import cache, lru_cache

import streamlit as st

from ariel_core import ArielError
from ariel_core.analysis import framing
from ariel_core.bundled import shipped_names
from ariel_core.coding.shaping import PLAIN
from ariel_core.errors import quoted
from ariel_core.models import threads
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import open_language
from explorer.view import COLOURINGS, Model

OWN = "yours-"
PROMPT = "The best thing about a library is"
# Whoever runs the server chooses what it may fetch or open; a visitor never does.
_HUB = {
    source.rstrip("/").rpartition("/")[2]: f"hf:{source}"
    for source in os.environ.get("ARIEL_HUB_MODELS", "distilbert/distilgpt2").split(",")
    if source
}


def own() -> dict[str, TextModel]:
    """This visitor's models, which nobody else can name."""
    made: dict[str, TextModel] = st.session_state.setdefault("own-models", {})
    return made


@cache
def _shipped() -> list[str]:
    return [name for name in shipped_names() if not re.search("-(ae|vae|transformer)-", name)]


def names() -> list[str]:
    return [*_shipped(), *_HUB, *own()]


def is_hub(name: str) -> bool:
    return name in _HUB


def chosen(name: str) -> Model:
    """A model with the options that it starts with."""
    return Model(name, PROMPT, stop=True) if is_hub(name) else Model(name)


def get(model: Model) -> TextModel:
    threads.use_all(is_hub(model.name))  # for a small model, waking more costs more than they save
    if model.shaping != PLAIN:
        return _reshaped(get(model._replace(shaping=PLAIN)), model.shaping)
    if model.name in _shipped():
        with _opening:
            return _open_shipped(model.name)
    if is_hub(model.name):
        return _open_hub(model)
    if model.name in own():
        return own()[model.name]
    if model.name.startswith(OWN):
        raise ArielError(
            "That model was made on the page Your text, and is kept only while its visitor stays. "
            "Load its zip file there."
        )
    raise ArielError(f"There is no model {quoted(model.name)}. Choose from {', '.join(names())}.")


_reshaped = lru_cache(maxsize=64)(TextModel.reshaped)
_open_shipped = cache(open_language)
_opening = threading.Lock()  # a class that arrives together must share one copy


@lru_cache(maxsize=64)
def _open_hub(model: Model) -> TextModel:
    with st.spinner("Loading the model. The first time, it is downloaded."):
        language = open_language(_HUB[model.name], model.prompt, model.stop)
        return replace(language, example=framing.example(language))


def colourings(language: TextModel) -> list[str]:
    """Adjectives and grammaticality need a parser."""
    return list(COLOURINGS) if language.grammar else ["probability", "length"]
