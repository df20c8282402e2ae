"""The language models that a visitor may choose. A link can name these and nothing else."""

import os
import re
import threading
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import streamlit as st
from cachetools import cached

from ariel_core import ArielError
from ariel_core.bundled import GALLERY, gallery
from ariel_core.cli.app import hub_encoders, hub_models
from ariel_core.errors import quoted
from ariel_core.models import threads
from ariel_core.models.text_model import TextModel
from ariel_core.recordings.making.growing import model_to_grow
from ariel_core.spaces.loading import open_language
from ariel_core.viewer.page import SUMMARIES, gallery_offers
from maps import drafts, libraries
from storage import store, visitors
from storage.places import TEACHERS

FIRST = "questions"
_TEXT_START = {"prompt": "The best thing about a library is"}
_CHAT_START = {"prompt": "Name a fruit.", "chat": True}
# Whoever runs the server chooses what it may fetch or open; a visitor never does.
HUB, ENCODERS = hub_models(), hub_encoders()
_opening_hub = threading.Lock()  # so that a class which arrives together shares one download
_model_to_grow = store.cache(256)(model_to_grow)

threads.keep_blas_on_one()
# Torch's threads otherwise spin while they wait, and beside a busy job a second becomes minutes.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")


@cache
def _for_all() -> list[str]:
    """Return the names of the shipped language models and the teacher's, the default first."""
    return list(dict.fromkeys([FIRST, *TEACHERS, *SUMMARIES]))


def offers(growing: str = "") -> list[Mapping[str, object]]:
    """Return what this visitor's viewer may choose from, with any model that a link has brought.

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
        {**offer, "canGrow": True} if recorder_of(str(offer["name"])) else offer
        for offer in [*public_offers(), *visitors_offers]
    ]


def public_offers() -> list[Mapping[str, object]]:
    hub = ({"name": name, "summary": "run live from the hub", **start_of(name)} for name in HUB)
    shipped = (offer for offer in gallery_offers() if offer["name"] not in TEACHERS)
    return [*map(offer_of, _for_all()), *hub, *shipped]


def offer_of(name: str) -> Mapping[str, object]:
    """Return a shipped model or a teacher's as an `Offer` of `web/view/view.ts`."""
    return {"name": name, "summary": "" if name in TEACHERS else SUMMARIES[name]}


def folder_of(name: str) -> Path | None:
    """Return the folder of a teacher's model, a shipped recording or a visitor's model."""
    if name in TEACHERS:
        return Path(TEACHERS[name])
    if name in gallery():
        return GALLERY / name
    return about.folder if (about := store.find(name)) else None


def recorder_of(name: str) -> str | None:
    """Return the hub model that could take a recording further, if that model is on offer."""
    folder = folder_of(name)
    wanted = (_model_to_grow(folder) or "").rpartition("/")[2] if folder else None
    return next((offered for offered in HUB if offered.partition("@")[0] == wanted), None)


def start_of(name: str) -> Mapping[str, object]:
    """Return the prompt that a hub model opens with. Only its name can tell whether it chats."""
    return _CHAT_START if re.search("instruct|chat", name, re.IGNORECASE) else _TEXT_START


def is_hub(name: str) -> bool:
    return name in HUB


def get(name: str, stop: bool = False) -> TextModel:
    """Open a model by its name. Whoever knows the name of a visitor's model may open it."""
    if name in _for_all() or name in gallery():
        return _open_for_all(name)
    if is_hub(name):
        libraries.load()
        with _opening_hub:
            return open_language(HUB[name], stop=stop)  # the library keeps its network
    if name.startswith(drafts.PREFIX):
        return drafts.get(name).language
    if about := store.find(name):
        store.touch(about.folder)
        return _open_folder(about.folder, about.edition)
    if name.startswith(store.PREFIX):
        raise ArielError(
            f"That visitor's model was deleted, was not opened for {store.DAYS} days, or is on "
            "another server. Load its zip file on the page Your text."
        )
    choices = ", ".join([*_for_all(), *HUB])
    raise ArielError(f"There is no model {quoted(name)}. Choose from {choices}.")


@cached({}, condition=threading.Condition())
def _open_for_all(name: str) -> TextModel:
    if name in TEACHERS:
        return _open_folder(Path(TEACHERS[name]), 0)
    with libraries.lock:  # a shipped model opens quickly, and the first map waits for no import
        return open_language(folder_of(name) or name)


@store.cache(8)
def _open_folder(folder: Path, edition: int) -> TextModel:
    """Open a user's model, which may take seconds. A new `edition` is opened afresh."""
    libraries.load()
    return open_language(folder)
