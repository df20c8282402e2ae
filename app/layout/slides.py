"""Slides in the app. `web/hosts/streamlit-slides.tsx` is the other end.

The viewer reads the list, draws the bar above every page and asks for a slide's page, which is
opened here. The address holds the step and the list, so that a reload goes on with the show.
"""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, urlencode

import streamlit as st

from layout import large_type, menu
from maps import component
from widgets import address, text, viewer

TOUR = Path(__file__).with_name("tour.txt").read_text("utf-8")


class Show(NamedTuple):
    links: str  # a lecturer's own list, or empty for the tour
    step: str
    is_due: bool = False  # the viewer is yet to ask for the step's page


def mount(key: str, playing: Show | None = None) -> None:
    """Mount the bar of a show that is playing, or else the page on which one is started."""
    state = playing and {"list": playing.links, "step": playing.step, "isDue": playing.is_due}
    data = {"tour": TOUR, "pages": list(menu.by_path()), "longestAddress": address.MAX_LENGTH}
    viewer.mount(
        key,
        data | {"show": state, "query": st.query_params.to_dict()},
        lambda asked: st.session_state.update(slide_request=asked),
    )


def show() -> None:
    if request := st.session_state.pop("slide_request", None):
        if request.get("page") in menu.by_path():
            _open(Show(request["list"], request["step"]), request["page"], request["query"])
        _end(request.get("problem"))
    _follow_address()
    if playing := st.session_state.get("show"):
        mount("slide", playing)
        if playing.is_due:
            st.stop()


def _open(slide: Show, page: str, view: str) -> None:
    query = parse_qs(view) | ({"large": ["1"]} if large_type.is_on() else {})
    place = {"step": [slide.step]} | ({"slides": [slide.links]} if slide.links else {})
    if len(urlencode(query | place, doseq=True)) < address.MAX_LENGTH:
        query |= place
    st.session_state.show = slide
    component.follow_address()
    st.switch_page(menu.by_path()[page], query_params=query)


def _end(problem: str | None) -> None:
    st.session_state.show = None
    address.remove("step", "slides")
    if problem:
        text.alert(problem)


def _follow_address() -> None:
    """Play the step that the address names. Its page is opened if the address holds no view."""
    step, links = st.query_params.get("step"), st.query_params.get("slides", "")
    playing = st.session_state.get("show")
    if step is not None and not (playing and (playing.links, playing.step) == (links, step)):
        is_bare = set(st.query_params) <= {"step", "slides", "large"}
        st.session_state.show = Show(links, step, is_due=is_bare)
