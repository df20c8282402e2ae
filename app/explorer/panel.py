"""The panel beside the map: the point being read, the line, and the pins."""

from collections.abc import Iterator

import streamlit as st

from ariel_core.coding.box import Point
from ariel_core.coding.paths import Crossing
from ariel_core.coding.points import decimal_text
from ariel_core.models.text_model import TextModel
from explorer import models, moves, readings
from explorer.session import Session
from widgets import cuts, text
from widgets.download import csv_button


def show(session: Session) -> None:
    tabs = {"Point": _point, "Line": _line, "Pins": _pins}
    st.session_state.tab = session.panel
    st.segmented_control(
        "Panel",
        tabs,
        key="tab",
        required=True,
        on_change=lambda: session.open_panel(st.session_state.tab),
        label_visibility="collapsed",
        width="stretch",
    )
    tabs[session.panel](session, models.get(session.view.model))


def _numbers(point: Point) -> str:
    return ", ".join(map(decimal_text, point))


def _point(session: Session, language: TextModel) -> None:
    point = session.view.point
    if point is None:
        text.note("Click anywhere on the map to read the sentence there.")
        return
    trace = readings.at_point(language, point)
    cuts.show_sentence(trace)
    if not trace.canonical:
        text.block(
            "notice",
            "This text can be cut into tokens in more than one way. Typed in, it would encode to "
            "another box than this one, whose tokens are below.",
        )
    with st.container(horizontal=True, gap="xsmall"):
        if point in session.view.pins:
            st.button("Unpin", on_click=session.do, args=(moves.unpin, point))
        else:
            st.button("Pin", on_click=session.do, args=(moves.pin,))
        with st.popover("Numbers"):
            st.code(_numbers(point), language=None, wrap_lines=True)
        csv_button(
            "decoding",
            ["word", "axis", "slab start", "probability", "point"],
            lambda: [
                (
                    c.chosen.token,
                    c.axis,
                    *map(float, (c.chosen.start, c.chosen.probability, c.position)),
                )
                for c in trace.cuts
            ],
        )
    text.note("Each word cuts an axis; the point ▼ picks a slab.")
    cuts.show_cuts(trace)


def _line(session: Session, language: TextModel) -> None:
    path = session.view.path
    with st.expander("Between two sentences", expanded=path is None), st.form("join", border=False):
        st.text_input("From", key="from", placeholder=language.example)
        st.text_input("To", key="to")
        st.form_submit_button(
            "Draw the line",
            on_click=lambda: session.do(moves.join, st.session_state["from"], st.session_state.to),
        )
    if path is None:
        text.note("Or drag across the map, with Line or Freehand chosen.")
        return
    crossing = readings.along(language, path)
    table = [
        (n, language.vocabulary.decode(s.tokens), float(s.start), float(s.share), round(s.bits, 3))
        for n, s in enumerate(crossing.stretches, 1)
    ]
    text.block("notice", " ".join(_summary(crossing, session.view.plane.holds(path.corners[-1]))))
    with st.container(horizontal=True, gap="xsmall"):
        csv_button("line", ["number", "sentence", "start", "share", "bits"], lambda: table)
        st.button("Remove the line", on_click=session.do, args=(moves.set_line, None))
    before = [None, *(row[1] for row in table)]
    text.rows(
        text.Row(str(n), sentence, text.percent(share), before[n - 1])
        for n, sentence, _, share, _ in table
    )


def _summary(crossing: Crossing, in_plane: bool) -> Iterator[str]:
    sentences = text.count(len(crossing.stretches), "sentence")
    if crossing.selection:
        yield f"This line crosses too many boxes to list. Here is an even selection: {sentences}"
        yield f"on {text.percent(float(crossing.covered))} of it."
    else:
        yield f"{sentences} in order, each with its share of the line."
        if crossing.covered < 1:
            yield f"Slivers too thin to list take {text.percent(float(1 - crossing.covered))}."
    if not in_plane:
        yield "The line leaves this slice: the map shows its shadow."


def _pins(session: Session, language: TextModel) -> None:
    view = session.view
    pins = [
        (name, point, readings.at_point(language, point))
        for name, point in zip(readings.PIN_NAMES, view.pins, strict=False)
    ]
    for name, point, trace in pins:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            text.rows([text.Row(name, trace.text)])
            st.button("Go", key=f"go{name}", on_click=session.do, args=(moves.visit, point))
            st.button("Remove", key=f"drop{name}", on_click=session.do, args=(moves.unpin, point))
    if pins:
        csv_button(
            "pins",
            ["pin", "sentence", "bits", "point"],
            lambda: [(n, t.text, round(t.box.bits, 3), f"[{_numbers(p)}]") for n, p, t in pins],
        )
    else:
        text.note("No pins yet. Click the map and press Pin, or type a point.")
    with st.form("numbers", border=False):
        st.text_area(
            f"A point: {text.count(view.dim, 'number')} from 0 to 1",
            key="typed",
            placeholder=_numbers(view.centre[:32]),
        )
        st.form_submit_button(
            "Go there and pin it",
            on_click=lambda: session.do(
                lambda view: moves.pin(moves.type_point(view, st.session_state.typed))
            ),
        )
