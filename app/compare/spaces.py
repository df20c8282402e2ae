"""The linked pictures, one for each space."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ariel_core import ArielError, Comparison
from ariel_core.comparison.atlas import COMPONENTS, Axes
from ariel_core.comparison.captions import of_own_axes
from ariel_core.comparison.colouring import LOOKS
from ariel_core.comparison.pictures import MOST_ALPHA, Pictures
from ariel_core.comparison.shipped import VIEWS
from ariel_core.errors import listed
from ariel_core.evaluation.geometry import AnyFloats, floats
from ariel_core.viewer import figures
from compare import summary
from compare.model_set import ModelSet
from jobs.turns import in_turn
from storage import store
from widgets import address, text, viewer

_LINE_POINTS = 12
_NUMBER = r"(-?\d(?:\.\d{1,6})?)"
_PICK = re.compile(rf"(.*):{_NUMBER}_{_NUMBER}(?:_{_NUMBER}_{_NUMBER})?", re.DOTALL)


def show(compared: ModelSet) -> None:
    comparison = compared.comparison
    hidden: dict[str, Any] = {"label_visibility": "collapsed"}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        resets = ("colour", "basis", "across", "up", "lasso")
        view = address.choice("Dots", "view", VIEWS, resets=resets, **hidden)
        is_random = view == "random"
        offered = {by: f"Colour: {by}" for by in comparison.colourings(is_random=is_random)}
        colour = address.select("Colour", "colour", offered, width=190, **hidden)
        classes = _classes(comparison) if colour == "label" else ()
        typed = address.words(
            "Place a sentence", "sentence", "", placeholder="Place a sentence ★", **hidden
        )
        with st.popover("Axes and outlines"):
            axes = _axes(comparison, is_random)
            pictures = _pictures(comparison, colour, axes, is_random, classes)
            label = "Alpha (0 is the convex hull)"
            alpha = address.number(label, "alpha", pictures.default_alpha, 0, MOST_ALPHA, st.slider)
    choices = address.carried("only", "full", "pick", "lasso", "lassoed")
    if choices["only"] == "(other)" and "(other)" not in comparison.all_labels:
        # Released links call the grey class by this name.
        choices["only"] = min(pictures.grey, default="(other)")
    above, picture = st.container(gap="xsmall"), st.container()
    with above:
        text.block("finding", comparison.finding(pictures, colour))
        if not axes.principal and "AriEL" in pictures.panels:
            text.note(of_own_axes(pictures.panels["AriEL"]))
        answer = _answer(compared, pictures, choices["pick"])
    stars = _place(compared, typed, above) if typed.strip() else {}
    drawn = figures.panels(pictures, alpha, stars)
    drawn["lassoed"] = _lassoed(comparison, colour, is_random, choices)
    with picture:
        viewer.figure("panels", drawn | {"answer": answer, "axes": axes.name}, choices)
    remarks = [
        f"{comparison.describe_dots(compared.source, is_random=is_random)}. {pictures.remark}",
        "A class that is spread among the others has a faint outline; press it in the legend to "
        "see it alone. A picture shows two directions of many. A click is decoded with all the "
        "others at the sentences' mean, so it need not give the sentence of the dot below it.",
    ]
    if any(panel.cube for panel in pictures.panels.values()):
        remarks.append(
            "Any grey area lies outside AriEL's cube, and a click there is brought inside."
        )
    text.note(" ".join(remarks))
    summary.show(comparison)


def _classes(comparison: Comparison) -> tuple[str, ...]:
    """Ask which labels to colour, if there are more of them than colours."""
    names = sorted(comparison.all_labels, key=lambda name: (name.casefold(), name))
    if len(names) <= len(LOOKS):
        return ()
    chosen = address.several(
        "Classes to colour",
        "class",
        names,
        len(LOOKS),
        resets=("only",),
        placeholder=f"Search {len(names):,} classes, and choose up to {len(LOOKS)}",
        filter_mode="contains",
        label_visibility="collapsed",
    )
    return tuple(chosen)


def _axes(comparison: Comparison, is_random: bool) -> Axes:
    default = comparison.default_axes(is_random=is_random)
    bases, keys = {"principal": "principal components", "raw": "raw axes"}, ("across", "up")
    resets: dict[str, int | None] = dict.fromkeys(keys)
    if default.principal and not st.query_params.get("basis", "").lower().startswith("raw"):
        # Raw axes open where the sentences differ. A link that names none has always meant 0 and 1.
        varied = min(
            next(iter(comparison.atlases.values())).first_varied_axis, comparison.raw_axes - 2
        )
        resets = {"across": varied, "up": varied + 1}
    basis = address.choice("Axes", "basis", bases, 0 if default.principal else 1, resets=resets)
    principal = basis == "principal"
    first, count = (1, COMPONENTS) if principal else (0, comparison.raw_axes)
    pair = [i + first for i in ((0, 1) if principal else default.pair)]
    with st.container(horizontal=True):
        across, up = address.two_numbers(keys, pair, first, count + first - 1, width=130)
    return Axes(principal, (across - first, up - first))


def _lassoed(
    comparison: Comparison, colour: str, is_random: bool, choices: Mapping[str, str]
) -> dict[str, Any] | None:
    """Return where the dots lay when the lasso was drawn, so it holds them on other axes too."""
    axes, space = Axes.named(choices["lassoed"]), choices["lasso"].rpartition(":")[0]
    panel = axes and _pictures(comparison, colour, axes, is_random).panels.get(space)
    return {"axes": choices["lassoed"], "places": figures.places(panel)} if panel else None


@store.cache(64)
def _pictures(
    comparison: Comparison, colour: str, axes: Axes, is_random: bool, classes: tuple[str, ...] = ()
) -> Pictures:
    return comparison.pictures(colour, axes, is_random=is_random, classes=classes)


def _answer(compared: ModelSet, pictures: Pictures, pick: str) -> dict[str, Any]:
    """Decode a click or a line, which the viewer writes as "AE:0.25_0.5"."""
    found, sentences = _PICK.fullmatch(pick), list[str]()
    panel = found and pictures.panels.get(found[1])
    if found and panel and panel.atlas.can_decode:
        ends = np.array([float(x) for x in found.groups()[1:] if x]).reshape(-1, 2)
        places = np.linspace(ends[0], ends[-1], _LINE_POINTS if len(ends) > 1 else 1)
        with text.alerting():
            decoded = in_turn(lambda: compared.space(found[1]).decode(panel.codes_at(places)))
            sentences = [row.sentence for row in text.along(decoded)]
    return {"pick": pick, "sentences": sentences}


@store.cache(64)
def _round_trip(compared: ModelSet, name: str, sentence: str) -> tuple[AnyFloats, text.SentenceRow]:
    space = compared.space(name)
    points, normal = in_turn(lambda: space.encode([sentence])), space.normal_form(sentence)
    if not compared.comparison.atlases[name].can_decode:
        return floats(points), text.SentenceRow("★", sentence, "it cannot decode")
    (copy,) = space.decode(points)
    return floats(points), text.reconstruction(normal, copy, "★")


def _place(compared: ModelSet, sentence: str, messages: DeltaGenerator) -> dict[str, AnyFloats]:
    """Show each space's reconstruction of the sentence, and return its code in each."""
    stars, names = {}, list(compared.comparison.atlases)
    refusals = defaultdict[str, list[str]](list)  # the spaces that give each
    for column, name in zip(st.columns(len(names)), names, strict=True):
        try:
            stars[name], row = _round_trip(compared, name, sentence)
        except ArielError as error:
            refusals[str(error)].append(name)
            continue
        with column:
            text.rows([row])
    with messages:
        for message, spaces in refusals.items():
            text.alert(f"{listed(spaces)}: {message}")
    return stars
