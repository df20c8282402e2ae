"""The bar above every page while slides are playing.

The address holds the step and a lecturer's own list, so that a reload goes on with the show.
"""

import re
from dataclasses import dataclass
from html import escape
from urllib.parse import urlencode

import streamlit as st

from ariel_core import ArielError
from ariel_core.errors import quoted
from frame import large_type, menu, slide_reader
from maps import component
from widgets import address, text, viewer

_NOT_OURS = re.compile("step$|slides$|embed", re.I)  # Streamlit lets no script set its `embed`


@dataclass
class Show:
    links: str  # a lecturer's own list, or empty for the tour
    step: int = 1
    is_due: bool = True  # the step's page is yet to be opened

    def __post_init__(self) -> None:
        self.slides = (
            slide_reader.read(self.links, menu.by_path()) if self.links else slide_reader.tour()
        )

    def go(self, step: int) -> None:
        self.step, self.is_due = min(max(step, 1), len(self.slides)), True

    def turn(self, by: int) -> None:
        self.go(self.step + by)


def play(links: str = "") -> None:
    st.session_state.show = Show(links)


def _end() -> None:
    st.session_state.show = None
    address.remove("step", "slides")


def _follow_address() -> None:
    """An address with only the show's own parts opens the step. Any other is left as it is."""
    asked, playing = st.query_params.get("step"), st.session_state.get("show")
    if asked is None or (playing and playing.is_due):
        return
    links = st.query_params.get("slides", "")
    if playing and (playing.links, str(playing.step)) == (links, asked):
        return
    try:
        wanted = Show(links, is_due=set(st.query_params) <= {"step", "slides", "large"})
        wanted.step = _step_named(asked, len(wanted.slides))
    except ArielError as error:
        text.alert(str(error))
        del st.query_params["step"]
        return
    st.session_state.show = wanted
    st.session_state.setdefault("slides", links)


def _step_named(asked: str, steps: int) -> int:
    if asked not in map(str, range(1, steps + 1)):
        raise ArielError(f"The slides have steps 1 to {steps}, and no step {quoted(asked)}.")
    return int(asked)


def _open_step(playing: Show) -> None:
    slide = playing.slides[playing.step - 1]
    query = {name: value for name, value in slide.query.items() if not _NOT_OURS.match(name)}
    query |= {"large": ["1"]} if large_type.is_on() else {}
    place = {"step": [str(playing.step)]} | ({"slides": [playing.links]} if playing.links else {})
    if len(urlencode(query | place, doseq=True)) < address.MAX_LENGTH:
        query |= place
    playing.is_due = False
    component.follow_address()
    st.switch_page(menu.by_path()[slide.page], query_params=query)


def show() -> None:
    _follow_address()
    playing: Show | None = st.session_state.get("show")
    if playing is None:
        return
    if playing.is_due:
        _open_step(playing)
    step, steps = playing.step, len(playing.slides)
    slide = playing.slides[step - 1]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="slide"):
        st.html(
            f'<div role="status"><span class="note">{step}/{steps}</span> '
            f"<b>{escape(slide.title)}</b> {escape(slide.words)}</div>"
        )
        st.button("Back", on_click=playing.turn, args=(-1,), disabled=step == 1)
        st.button("Next", on_click=playing.turn, args=(1,), disabled=step == steps, type="primary")
        st.button("End", on_click=_end)
        viewer.clicker(step, steps, playing.go)
