"""The grid of pictures: a column for each model, to hover over, click and draw on."""

from functools import lru_cache
from html import escape
from typing import Any

import numpy as np
import streamlit as st

from ariel_core import ArielError
from ariel_core.analysis.atlas import COMPONENTS, RAW_AXES, Atlas, Axes
from ariel_core.analysis.outlines import DEFAULT_ALPHA, AlphaShape, from_unit, to_unit
from ariel_core.errors import located
from ariel_core.language.vocabulary import split_words
from compare import classes
from compare.lineup import Entry, Lineup, load_space
from scatter import component
from widgets import text

_LINE_POINTS = 12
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
        alpha = st.slider("Alpha (0 is the convex hull)", 0.0, 40.0, DEFAULT_ALPHA, 1.0, width=190)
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
        labels = _classes(atlases[0], row, lineup.is_toy).labels
        _heading(title.format("adjective count" if lineup.is_toy else "first word"), labels)
        for column, entry, atlas, star in zip(
            st.columns(4), lineup.entries, atlases, stars, strict=True
        ):
            with column, text.alerting():
                _panel(entry, atlas, row, axes, alpha, star, lineup.is_toy)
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


@lru_cache(maxsize=32)
def _showing(atlas: Atlas, model: str, dim: int, lines: str) -> Atlas:
    sentences = [line.strip() for line in lines.splitlines() if line.strip()]
    if not sentences:
        return atlas
    if len(sentences) > _MOST_SENTENCES:
        raise ArielError(f"The pictures take {_MOST_SENTENCES} sentences. Shorten the list.")
    normal = [" ".join(split_words(sentence)) for sentence in sentences]
    return atlas.showing(normal, np.array(load_space(model, dim).encode(sentences), dtype=float))


def _place(lineup: Lineup, sentence: str) -> list[Any]:
    """Show each model's reconstruction of the sentence, and return its place in each atlas."""
    stars: list[Any] = []
    for column, entry in zip(st.columns(4), lineup.entries, strict=True):
        stars.append(None)
        with column, text.alerting(), located(entry.name):
            points = entry.space.encode([sentence])
            stars[-1] = entry.atlas.locate(np.array(points, dtype=float))
            (copy,), normal = entry.space.decode(points), " ".join(split_words(sentence))
            text.rows([text.Row("★", copy, "exact" if copy == normal else "✗ differs", normal)])
    return stars


def _heading(title: str, labels: dict[int, str]) -> None:
    keys = "".join(
        f'<span><b style="color:{classes.LOOKS[i].colour}">{classes.LOOKS[i].symbol}</b> '
        f"{escape(label)}</span>"
        for i, label in labels.items()
    )
    st.html(f'<div class="heading"><strong>{title}</strong>{keys}</div>')


@lru_cache(maxsize=128)
def _classes(atlas: Atlas, row: str, is_toy: bool) -> classes.Classes:
    if row == "length":
        return classes.by_length(atlas.sentences)
    if is_toy:
        return classes.by_adjectives(atlas.random_sentences if row == "random" else atlas.sentences)
    if row == "random":
        return classes.by_novelty(atlas.random_known)
    return classes.by_first_word(atlas.sentences)


@lru_cache(maxsize=128)
def _groups(
    atlas: Atlas, row: str, axes: Axes, is_toy: bool
) -> tuple[Any, list[tuple[Any, AlphaShape]]]:
    """The places that set the scale, and each class's dots with its alpha shape, largest first."""
    is_random = row == "random"
    sentences = atlas.random_sentences if is_random else atlas.sentences
    places = atlas.seen(atlas.random_places if is_random else atlas.places, axes).astype(float)
    shares, members = to_unit(places, places), np.array(_classes(atlas, row, is_toy).members)
    groups = []
    for i, look in enumerate(classes.LOOKS):
        rows = np.flatnonzero(members == i)
        dots = {
            "places": shares[rows].round(4).tolist(),
            "sentences": [text.shown(sentences[r]) for r in rows],
        }
        groups.append((look._asdict() | dots, AlphaShape(shares[rows])))
    return places, sorted(groups, key=lambda group: -len(group[0]["places"]))


def _panel(
    entry: Entry, atlas: Atlas, row: str, axes: Axes, alpha: float, star: Any, is_toy: bool
) -> None:
    places, groups = _groups(atlas, row, axes, is_toy)
    picks = st.session_state.setdefault("picks", {})
    key, picture = f"{row}-{entry.name}", (atlas, axes)
    pick = picks[key][1] if key in picks and picks[key][0] == picture else None
    names = [
        f"PC {i + 1} ({atlas.variance[i]:.0%})" if axes.principal else f"axis {i}"
        for i in axes.pair
    ]
    data = {
        "label": f"{entry.name}, {row}",
        "caption": f"{entry.name}: {names[0]} →  {names[1]} ↑",
        "groups": [dots | shape.outline(alpha)._asdict() for dots, shape in groups],
        "pick": pick,
        "star": None
        if star is None
        else to_unit(atlas.seen(star, axes), places)[0].clip(-0.02, 1.02).tolist(),
    }
    component.show(key, data, lambda spots: picks.update({key: (picture, spots)}))
    if pick:
        spots = np.linspace(pick[0], pick[-1], _LINE_POINTS if len(pick) > 1 else 1)
        decoded = entry.space.decode(atlas.codes_at(from_unit(spots, places), axes))
        text.rows(text.along(decoded, judged=is_toy))
