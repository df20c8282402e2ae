"""The language models that a visitor may choose. A link can name these and nothing else."""

import json
import os
import re
import threading
from collections.abc import Mapping
from functools import cache

import streamlit as st

import visitors
from ariel_core import ArielError
from ariel_core.bundled import shipped_names
from ariel_core.cli.app import hub_encoders, hub_models
from ariel_core.errors import quoted
from ariel_core.models import threads
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import open_language
from own import store

FIRST = "questions"
_TEXT_START = {"prompt": "The best thing about a library is"}
_CHAT_START = {"prompt": "Name a fruit.", "chat": True}
# Whoever runs the server chooses what it may fetch or open; a visitor never does.
_HUB, ENCODERS = hub_models(), hub_encoders()
TEACHERS: dict[str, str] = json.loads(os.environ.get("ARIEL_MODELS", "{}"))  # from `ariel app`

threads.keep_blas_on_one()
# Torch's threads otherwise spin while they wait, and beside a busy job a second becomes minutes.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@cache
def _for_all() -> list[str]:
    """The shipped language models and the teacher's. A bare address opens the first."""
    shipped = [name for name in shipped_names() if not re.search("-(ae|vae|transformer)-", name)]
    return list(dict.fromkeys([FIRST, *TEACHERS, *shipped]))


def offers() -> list[Mapping[str, object]]:
    """What this visitor's viewer may choose from, with any model that a link has brought."""
    own = {about.name: f"yours: {about.title}" for about in store.of(visitors.current())}
    linked = store.find(st.query_params.get("model", ""))
    if linked and linked.name not in own:
        own[linked.name] = "shared by link"
    return [*public_offers(), *({"name": name, "title": title} for name, title in own.items())]


def public_offers() -> list[Mapping[str, object]]:
    hub = ({"name": name, **_start(name)} for name in _HUB)
    return [*({"name": name} for name in _for_all()), *hub]


def _start(name: str) -> Mapping[str, object]:
    """What a hub model opens with. It is not loaded yet, so only its name can tell."""
    return _CHAT_START if re.search("instruct|chat", name, re.IGNORECASE) else _TEXT_START


def is_hub(name: str) -> bool:
    return name in _HUB


def get(name: str, stop: bool = False) -> TextModel:
    """This needs no session: whoever knows the name of a visitor's model may open it."""
    if name in _for_all():
        with _opening:
            return _open_for_all(TEACHERS.get(name, name))
    if is_hub(name):
        with _opening_hub:
            return open_language(_HUB[name], stop=stop)  # the library keeps its network
    if about := store.find(name):
        store.touch(about.folder)
        with _opening:
            return _open_own(about.folder)
    if name.startswith(store.PREFIX):
        raise ArielError(
            f"That visitor's model was deleted, was not opened for {store.DAYS} days, or is on "
            "another server. Load its zip file on the page Your text."
        )
    choices = ", ".join([*_for_all(), *_HUB])
    raise ArielError(f"There is no model {quoted(name)}. Choose from {choices}.")


_open_for_all, _open_own = cache(open_language), store.cache(8)(open_language)
# A class that arrives together must share one copy, and not wait for someone's download.
_opening, _opening_hub = threading.Lock(), threading.Lock()
