"""The row of controls above the map. The view is the truth; each control only mirrors it."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import streamlit as st

from ariel_core.analysis.framing import axis_roles
from ariel_core.coding.box import Point
from ariel_core.coding.points import MAX_DIM
from ariel_core.coding.shaping import PLAIN
from ariel_core.models.text_model import TextModel
from explorer import models, moves
from explorer.session import Session
from explorer.view import COLOURINGS, View
from widgets import text

_SLIDERS = 24
_SLOW_LOOK_AHEAD = 16  # tokens that a slow model decodes to label the axes


def bound(session: Session, key: str, value: object, move: Callable[..., View], *args: Any) -> Any:
    """Widget arguments that show `value`, and make the move with whatever the visitor picks."""

    def changed() -> None:
        if st.session_state[key] is not None:
            session.do(move, *args, st.session_state[key])

    st.session_state[key] = value
    return {"key": key, "on_change": changed}


def show(session: Session, *, is_brief: bool) -> None:
    """A brief row, for a lecture or a phone, folds the settings into a menu."""
    view = session.view
    language = models.get(view.model)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="controls"):
        _sentence_form(session, language)
        if is_brief:
            if (settings := _menu("Settings")).open:
                with settings, st.container(horizontal=True, width=380):
                    _settings(session, language)
        else:
            _settings(session, language)
        shaping = view.model.shaping
        if (menu := _menu("Reshape", "secondary" if shaping == PLAIN else "primary")).open:
            with menu, st.container(width=270):
                _shaping(session)
        if view.dim > 2 and (menu := _menu("Other axes")).open:
            with menu, st.container(width=290, gap=None):
                _other_axes(session, _describe_axes(language, view.plane.anchor))
    if models.is_hub(view.model.name):
        _hub_options(session)


def _menu(label: str, look: Any = "secondary") -> Any:
    """It says whether it is open, so that a closed one costs nothing."""
    return st.popover(label, type=look, key=f"menu-{label}", on_change="rerun")


def _settings(session: Session, language: TextModel) -> None:
    view = session.view
    roles = _describe_axes(language, view.plane.anchor)
    choice = bound(session, "model", view.model.name, moves.set_model)
    st.selectbox("Model", models.names(), width=150, **choice)
    st.number_input("d", 1, MAX_DIM, width=60, **bound(session, "d", view.dim, moves.set_dim))
    for side, (label, axis) in enumerate(zip(("Across", "Up"), view.plane.axes, strict=False)):
        choice = bound(session, label, axis, moves.set_axis, side)
        st.selectbox(label, range(view.dim), format_func=roles.__getitem__, width=190, **choice)
    choice = bound(session, "colour", view.colour, moves.set_colour)
    options = models.colourings(language)
    st.selectbox("Colour by", options, format_func=COLOURINGS.__getitem__, width=125, **choice)


def _shaping(session: Session) -> None:
    def mirroring(option: str, value: float) -> Any:
        return bound(session, option, value, moves.set_shaping, option)

    temperature, top_k, top_p = session.view.model.shaping
    low, high = min(0.1, temperature), max(3.0, temperature)
    st.slider("Temperature", low, high, step=0.05, **mirroring("temperature", temperature))
    st.number_input("Top-k (0 keeps all)", 0, 10**9, **mirroring("top_k", top_k or 0))
    st.slider("Top-p", min(0.05, top_p), 1.0, step=0.01, **mirroring("top_p", top_p))


def _hub_options(session: Session) -> None:
    model = session.view.model
    with st.container(horizontal=True, vertical_alignment="center", key="hub"):
        st.markdown("The cube holds all that can follow", width="content")
        choice = bound(session, "prompt", model.prompt, moves.set_option, "prompt")
        st.text_input("Prompt", placeholder="no prompt", label_visibility="collapsed", **choice)
        choice = bound(session, "stop", model.stop, moves.set_option, "stop")
        st.toggle("Stop at a sentence's end", **choice)
        st.caption("Text is taken as typed: a new word needs its space.", width="content")


def _sentence_form(session: Session, language: TextModel) -> None:
    with (
        st.form("fly", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", wrap=False),
    ):
        st.text_input("Type a sentence", key="sentence", placeholder=language.example)
        st.form_submit_button(
            "Fly",
            type="primary",
            on_click=lambda: session.do(moves.fly, st.session_state.sentence),
        )


def _other_axes(session: Session, roles: list[str]) -> None:
    plane = session.view.plane
    text.note(
        "The map is a slice of the cube. These coordinates say where it is cut. "
        "To set them all exactly, type a point under Pins."
    )
    hidden = [axis for axis in range(len(plane.anchor)) if axis not in plane.axes]
    for axis in hidden[:_SLIDERS]:
        text.block("", f"Axis {roles[axis]}")
        choice = bound(
            session, f"axis{axis}", float(plane.anchor[axis]), moves.set_coordinate, axis
        )
        st.slider(
            f"Axis {axis}",
            0.0,
            1.0,
            step=0.001,
            format="%.3f",
            label_visibility="collapsed",
            **choice,
        )


@lru_cache(maxsize=64)
def _describe_axes(language: TextModel, anchor: Point) -> list[str]:
    """For each axis, the words that it decides at the anchor and how much choice it has."""
    labels, length = [], _SLOW_LOOK_AHEAD if language.is_slow else None
    for axis, role in enumerate(axis_roles(language.model, anchor, length)):
        words = " ".join(language.vocabulary.labels[token] for token in role.tokens[:4])
        if not words:
            labels.append(
                f"{axis}: further on" if length and axis >= length else f"{axis}: unused here"
            )
        elif role.bits < 0.5:
            labels.append(f"{axis}: “{words}”, little choice")
        elif role.bits < 20:
            labels.append(f"{axis}: “{words}”, 1 of ~{round(max(2, 2**role.bits)):,}")
        else:
            labels.append(f"{axis}: “{words}”, {role.bits:.0f} bits of choice")
    return labels
