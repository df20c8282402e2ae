"""The plane through three sentences, as a map in each space."""

from contextlib import suppress

import streamlit as st

from ariel_core import ArielError
from ariel_core.comparison import shipped
from ariel_core.comparison.planes.slices import ANCHORS, LETTERS
from ariel_core.errors import listed
from ariel_core.viewer import figures
from compare.model_set import ModelSet
from jobs.turns import shared
from maps.planes import Planes, slices_of
from widgets import address, text, viewer

KEYS = ("from", "to", "third")  # of the three sentences, in a link
_TRIED = 60  # sentences, in the search for a model's example


def follow_released_link(compared: ModelSet) -> None:
    """Turn a link to the former section Line into one to Planes, with that line drawn."""
    if st.query_params.get("section", "").lower() == "line":
        for key, end in zip(KEYS, compared.comparison.sentences[:2], strict=False):
            st.query_params.setdefault(key, end[: address.LONGEST])
        st.query_params.update(section="planes", read="_".join(map(str, ANCHORS[0] + ANCHORS[1])))


def show(compared: ModelSet) -> None:
    example = shipped.PLANES.get(compared.name) or shared(_example, compared)
    with st.container(horizontal=True, key="three"):
        typed = [
            address.words(letter, key, sentence, resets=("zoom",))
            for letter, key, sentence in zip(LETTERS, KEYS, example, strict=True)
        ]
    choices = address.carried("full", "drag", "zoom", "read")
    if not all(map(str.strip, typed)):
        text.alert("A plane goes through three sentences. Type one in each field.")
        return
    drawn = figures.planes(typed, dict.fromkeys(compared.models))
    viewer.figure("planes", drawn | {"models": compared.name}, choices)
    if compared.encoders:
        text.note(f"{listed(compared.encoders)} cannot decode, and so has no map.")


def _example(compared: ModelSet) -> tuple[str, ...]:
    """Return three of a model's sentences, from short to long, that span a plane if any do."""
    pool = [text for text in compared.comparison.sentences if 0 < len(text) <= address.LONGEST]
    pool = sorted(pool[:_TRIED], key=len)
    third = len(pool) // 3
    for first in range(third):
        a, b, c = pool[first::third][:3]
        with suppress(ArielError):
            slices_of(Planes(models=compared.name, sentences=(a, b, c)))
            return a, b, c
    return (*pool, "", "", "")[:3]
