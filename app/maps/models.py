"""The language models that a visitor may choose. A link can name these and nothing else."""

import os
import re
import threading
from collections.abc import Mapping
from contextlib import nullcontext
from functools import cache
from pathlib import Path

import streamlit as st

from ariel_core import ArielError
from ariel_core.bundled import GALLERY, gallery, shipped_names
from ariel_core.cli.app import hub_encoders, hub_models
from ariel_core.engine.locks import Locks
from ariel_core.errors import quoted
from ariel_core.models import threads
from ariel_core.models.folder import read_fields
from ariel_core.models.text_model import TextModel
from ariel_core.recordings.card import Origin
from ariel_core.recordings.files import RecordingFiles, is_recording
from ariel_core.spaces.loading import find, open_language
from ariel_core.viewer.page import gallery_offers
from maps import drafts, libraries
from storage import store, visitors
from storage.places import TEACHERS

FIRST = "questions"
_TEXT_START = {"prompt": "The best thing about a library is"}
_CHAT_START = {"prompt": "Name a fruit.", "chat": True}
# Whoever runs the server chooses what it may fetch or open; a visitor never does.
HUB, ENCODERS = hub_models(), hub_encoders()

threads.keep_blas_on_one()
# Torch's threads otherwise spin while they wait, and beside a busy job a second becomes minutes.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@cache
def _for_all() -> list[str]:
    """The shipped language models and the teacher's. A bare address opens the first."""
    shipped = [name for name in shipped_names() if not re.search("-(ae|vae|transformer)-", name)]
    return list(dict.fromkeys([FIRST, *TEACHERS, *shipped]))


def offers(growing: str = "") -> list[Mapping[str, object]]:
    """What this visitor's viewer may choose from, with any model that a link has brought.

    `growing` names the recording that a job of theirs is adding to.
    """
    own = [(about, about.label) for about in store.of(visitors.current())]
    linked = store.find(st.query_params.get("model", ""))
    if linked and linked.owner != visitors.current():
        own.append((linked, "shared by link"))
    visitors_offers = (
        {"name": a.name, "title": title, "edition": a.edition, "isGrowing": a.name == growing}
        for a, title in own
    )
    return [
        {**offer, "canGrow": True} if can_grow(str(offer["name"])) else offer
        for offer in [*public_offers(), *visitors_offers]
    ]


def public_offers() -> list[Mapping[str, object]]:
    hub = ({"name": name, **start_of(name)} for name in HUB)
    shipped = (offer for offer in gallery_offers() if offer["name"] not in TEACHERS)
    return [*({"name": name} for name in _for_all()), *hub, *shipped]


def folder_of(name: str) -> Path | None:
    """That of a teacher's model, a shipped recording or a visitor's model."""
    if name in TEACHERS:
        return Path(TEACHERS[name])
    if name in gallery():
        return GALLERY / name
    return about.folder if (about := store.find(name)) else None


def can_grow(name: str) -> bool:
    """Whether this is a recording of a hub model that is on offer."""
    folder = folder_of(name)
    return folder is not None and is_recording(folder) and _maker(folder) is not None


@store.cache(256)
def _maker(folder: Path) -> str | None:
    return maker_of(RecordingFiles.read(folder).card.origin)


def maker_of(origin: Origin) -> str | None:
    """The hub model that could take a recording further. Its card can name no other."""
    name = origin.model.rpartition("/")[2]
    makers = (offered for offered in HUB if offered.partition("@")[0] == name)
    return None if origin.source == "server" else next(makers, None)


def start_of(name: str) -> Mapping[str, object]:
    """What a hub model opens with. It is not loaded yet, so only its name can tell."""
    return _CHAT_START if re.search("instruct|chat", name, re.IGNORECASE) else _TEXT_START


def is_hub(name: str) -> bool:
    return name in HUB


def get(name: str, stop: bool = False) -> TextModel:
    """This needs no session: whoever knows the name of a visitor's model may open it."""
    if name in _for_all():
        with _opening.of(name):
            return _open_for_all(TEACHERS.get(name, name))
    if name in gallery():
        with _opening.of(name):
            return _open_for_all(GALLERY / name)
    if is_hub(name):
        libraries.load()
        with _opening_hub:
            return open_language(HUB[name], stop=stop)  # the library keeps its network
    if name.startswith(drafts.PREFIX):
        return drafts.get(name).language
    if about := store.find(name):
        store.touch(about.folder)
        with _opening.of(name):
            return _open_own(about.folder, about.edition)
    if name.startswith(store.PREFIX):
        raise ArielError(
            f"That visitor's model was deleted, was not opened for {store.DAYS} days, or is on "
            "another server. Load its zip file on the page Your text."
        )
    choices = ", ".join([*_for_all(), *HUB])
    raise ArielError(f"There is no model {quoted(name)}. Choose from {choices}.")


@store.cache(8)
def _open_own(folder: Path, edition: int) -> TextModel:
    return _open(folder)


def _open(model: str | Path) -> TextModel:
    """A grammar can take seconds to open. It imports nothing, so nobody else need wait for it."""
    shape = read_fields(find(model)).get("shape")
    is_grammar = isinstance(shape, dict) and shape.get("kind") == "grammar"
    with nullcontext() if is_grammar else libraries.lock:
        return open_language(model)


_open_for_all = cache(_open)
# Under a lock, a class that arrives together shares one copy. It waits for nobody's download.
_opening, _opening_hub = Locks(), threading.Lock()
