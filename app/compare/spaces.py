"""The grid of pictures: a column for each model, to hover over, click and draw on."""

from typing import Any

import numpy as np
import streamlit as st

from ariel_core import ArielError
from ariel_core.analysis.atlas import COMPONENTS, RAW_AXES, Atlas, Axes
from ariel_core.analysis.outlines import DEFAULT_ALPHA
from ariel_core.errors import located
from ariel_core.language.normal_form import LATEST
from compare import picture
from compare.lineup import Lineup, load_space
from own import store
from widgets import text

_MOST_SENTENCES = 600
_TITLES = {
    "random": "Random points, by what they decode to",
    "kind": "Encoded sentences, by {}",
    "length": "Encoded sentences, by length",
}


def show(lineup: Lineup) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        typed = st.text_input(
            "Place a sentence ★", placeholder=lineup.entries[0].atlas.sentences[0]
        )
        basis = st.selectbox("Encodings on", ["principal components", "raw axes"], width=200)
        principal = basis != "raw axes"
        components = _pair("Component", range(COMPONENTS), (0, 1), first=1) if principal else None
        raw = _pair("Raw axis", range(RAW_AXES), (3, 4), first=0)
        alpha = st.slider(
            "Alpha (0 is the convex hull)", 0.0, 40.0, DEFAULT_ALPHA, 1.0, "%d", width=190
        )
        with st.popover("Your own list"):
            own = st.text_area(
                "Sentences to project in place of these, one a line", max_chars=100_000
            )
    if raw[0] == raw[1] or (components and components[0] == components[1]):
        raise ArielError("Across and up must be two different axes. Change one of them.")
    atlases = [entry.atlas for entry in lineup.entries]
    with text.alerting():
        atlases = [_showing(entry.atlas, entry.model, entry.dim, own) for entry in lineup.entries]
    stars = _place(lineup, typed) if typed.strip() else [None] * len(atlases)
    for row, title in _TITLES.items():
        axes = Axes(True, components) if components and row != "random" else Axes(False, raw)
        found = [picture.classes_of(atlas, row, lineup.is_toy) for atlas in atlases]
        used = {member for classes in found for member in classes.members}
        labels = {i: label for i, label in found[0].labels.items() if i in used}
        picture.heading(title.format("adjective count" if lineup.is_toy else "first word"), labels)
        for column, entry, atlas, star in zip(
            st.columns(4), lineup.entries, atlases, stars, strict=True
        ):
            with column, text.alerting():
                picture.show(entry, atlas, row, axes, alpha, star, lineup.is_toy)
    source = "test sentences" if lineup.is_toy else "sentences sampled from AriEL's language model"
    text.note(
        f"The encoded ones are {'yours' if own.strip() else source}. "
        "Each axis is scaled to [0, 1]. "
        "A picture shows two directions of many: a click is decoded with all the others at the "
        "sentences' mean, so clicking a dot need not give that dot's sentence."
    )


def _pair(name: str, options: range, default: tuple[int, int], first: int) -> tuple[int, int]:
    across, up = (
        st.selectbox(f"{name} {arrow}", options, index, lambda i: str(i + first), width=105)
        for arrow, index in zip("→↑", default, strict=True)
    )
    return across, up


@store.cache(32)
def _showing(atlas: Atlas, model: str, dim: int, lines: str) -> Atlas:
    sentences = [line.strip() for line in lines.splitlines() if line.strip()]
    if not sentences:
        return atlas
    if len(sentences) > _MOST_SENTENCES:
        raise ArielError(f"The pictures take {_MOST_SENTENCES} sentences. Shorten the list.")
    normal = [LATEST(sentence) for sentence in sentences]
    return atlas.showing(normal, np.array(load_space(model, dim).encode(sentences), dtype=float))


@store.cache(64)
def _round_trip(model: str, dim: int, sentence: str) -> tuple[Any, str]:
    points = load_space(model, dim).encode([sentence])
    return np.array(points, dtype=float), load_space(model, dim).decode(points)[0]


def _place(lineup: Lineup, sentence: str) -> list[Any]:
    """Show each model's reconstruction of the sentence, and return its place in each atlas."""
    stars: list[Any] = []
    for column, entry in zip(st.columns(4), lineup.entries, strict=True):
        stars.append(None)
        with column, text.alerting(), located(entry.name):
            points, copy = _round_trip(entry.model, entry.dim, sentence)
            stars[-1], normal = entry.atlas.locate(points), LATEST(sentence)
            text.rows([text.Row("★", copy, "exact" if copy == normal else "✗ differs", normal)])
    return stars
