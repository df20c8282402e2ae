"""The language models that a visitor may choose. A link can name these and nothing else."""

import os
import re
import secrets
import threading
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple
from weakref import WeakValueDictionary

import streamlit as st

from ariel_core import ArielError
from ariel_core.bundled import shipped_names
from ariel_core.errors import quoted
from ariel_core.models import threads
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import open_language

OWN = "yours-"
FIRST = "questions"
_TEXT_START = {"prompt": "The best thing about a library is"}
_CHAT_START = {"prompt": "Name a fruit.", "chat": True}
_USUAL_HUB = "distilbert/distilgpt2,HuggingFaceTB/SmolLM2-135M-Instruct"
# Whoever runs the server chooses what it may fetch or open; a visitor never does.
_HUB = {
    source.rstrip("/").rpartition("/")[2]: f"hf:{source}"
    for source in os.environ.get("ARIEL_HUB_MODELS", _USUAL_HUB).split(",")
    if source
}


class Own(NamedTuple):
    """A visitor's model. Only their session knows its secret, and only that keeps it alive."""

    secret: str
    language: TextModel


threads.keep_blas_on_one()
_by_secret: WeakValueDictionary[str, TextModel] = WeakValueDictionary()


def _own() -> dict[str, Own]:
    made: dict[str, Own] = st.session_state.setdefault("own-models", {})
    return made


def add_own(language: TextModel) -> str:
    """Offer a model to this visitor alone, and give its name."""
    name, secret = f"{OWN}{len(_own()) + 1}", OWN + secrets.token_urlsafe()
    _own()[name] = Own(secret, language)
    _by_secret[secret] = language
    return name


@cache
def _shipped() -> list[str]:
    names = [name for name in shipped_names() if not re.search("-(ae|vae|transformer)-", name)]
    return sorted(names, key=lambda name: name != FIRST)


def offers() -> list[Mapping[str, object]]:
    """What this visitor's viewer may choose from. A bare address opens the first."""
    return [
        *({"name": name} for name in _shipped()),
        *({"name": name, **_start(name)} for name in _HUB),
        *({"name": name, "secret": own.secret} for name, own in _own().items()),
    ]


def _start(name: str) -> Mapping[str, object]:
    """What a hub model opens with. It is not loaded yet, so only its name can tell."""
    return _CHAT_START if re.search("instruct|chat", name, re.IGNORECASE) else _TEXT_START


def is_hub(name: str) -> bool:
    return name in _HUB


def get(name: str, stop: bool = False) -> TextModel:
    """A visitor's own model goes by its secret here, so this needs no session."""
    if name in _shipped():
        with _opening_shipped:
            return _open_shipped(name)
    if is_hub(name):
        with _opening_hub:
            return open_language(_HUB[name], stop=stop)  # the library keeps its network
    if language := _by_secret.get(name):
        return language
    if name.startswith(OWN):
        raise ArielError(
            "That model was made on the page Your text, and is kept only while its visitor stays. "
            "Load its zip file there."
        )
    choices = ", ".join([*_shipped(), *_HUB])
    raise ArielError(f"There is no model {quoted(name)}. Choose from {choices}.")


_open_shipped = cache(open_language)
# A class that arrives together must share one copy, and not wait for someone's download.
_opening_shipped, _opening_hub = threading.Lock(), threading.Lock()
