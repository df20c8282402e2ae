"""One picture of one space: its dots by class, their outlines, and what a click decodes to."""

from html import escape
from typing import Any

import numpy as np
import streamlit as st

from ariel_core.analysis.atlas import Atlas, Axes
from ariel_core.analysis.outlines import AlphaShape, from_unit, to_unit
from compare import classes
from compare.lineup import Entry, load_space
from own import store
from scatter import component
from widgets import text

_LINE_POINTS = 12


def heading(title: str, labels: dict[int, str]) -> None:
    keys = "".join(
        f'<span><b style="color:{classes.LOOKS[i].colour}">{classes.LOOKS[i].symbol}</b> '
        f"{escape(label)}</span>"
        for i, label in labels.items()
    )
    st.html(f'<div class="heading"><strong>{title}</strong>{keys}</div>')


@store.cache(128)
def classes_of(atlas: Atlas, row: str, is_toy: bool) -> classes.Classes:
    if row == "length":
        return classes.by_length(atlas.sentences)
    if is_toy:
        return classes.by_adjectives(atlas.random_sentences if row == "random" else atlas.sentences)
    if row == "random":
        return classes.by_novelty(atlas.random_known)
    return classes.by_first_word(atlas.sentences)


@store.cache(128)
def _groups(
    atlas: Atlas, row: str, axes: Axes, is_toy: bool
) -> tuple[Any, list[tuple[Any, AlphaShape]]]:
    """The places that set the scale, and each class's dots with its alpha shape, largest first."""
    is_random = row == "random"
    sentences = atlas.random_sentences if is_random else atlas.sentences
    places = atlas.seen(atlas.random_places if is_random else atlas.places, axes).astype(float)
    shares, members = to_unit(places, places), np.array(classes_of(atlas, row, is_toy).members)
    groups = []
    for i, look in enumerate(classes.LOOKS):
        rows = np.flatnonzero(members == i)
        dots = {
            "places": shares[rows].round(4).tolist(),
            "sentences": [text.shown(sentences[r]) for r in rows],
        }
        groups.append((look._asdict() | dots, AlphaShape(shares[rows])))
    return places, sorted(groups, key=lambda group: -len(group[0]["places"]))


@store.cache(64)
def _decode(model: str, dim: int, codes: tuple[tuple[float, ...], ...]) -> list[str]:
    return load_space(model, dim).decode(np.array(codes))


def show(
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
    decoded = []
    if pick:
        spots = np.linspace(pick[0], pick[-1], _LINE_POINTS if len(pick) > 1 else 1)
        codes = atlas.codes_at(from_unit(spots, places), axes)
        decoded = _decode(entry.model, entry.dim, tuple(map(tuple, codes.tolist())))
    labels = classes_of(atlas, row, is_toy).labels.items()
    keys = [(f"{classes.LOOKS[i].symbol} {label}", classes.LOOKS[i].colour) for i, label in labels]
    data = {
        "answer": text.shown(decoded[0]) if len(decoded) == 1 else "",
        "label": f"{entry.name}, {row}",
        "caption": f"{entry.name}: → {names[0]}, ↑ {names[1]}",
        "groups": [dots | shape.outline(alpha)._asdict() for dots, shape in groups],
        "keys": keys,
        "pick": pick,
        "star": None
        if star is None
        else to_unit(atlas.seen(star, axes), places)[0].clip(-0.02, 1.02).tolist(),
    }
    component.show(key, data, lambda spots: picks.update({key: (picture, spots)}))
    if decoded:
        text.rows(text.along(decoded, judged=is_toy))
