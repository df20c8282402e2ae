"""Slides in the app. `web/hosts/streamlit-slides.tsx` is the other end.

The viewer reads the list, draws the bar above every page, and goes to a slide's address. That
holds the step and the list, so a reload goes on with the show. They are also kept here, since
choosing a page from the menu clears the address.
"""

from pathlib import Path

import streamlit as st

from layout import menu
from maps import component
from widgets import address, text, viewer

TOUR = Path(__file__).with_name("tour.txt").read_text("utf-8")


def mount(key: str, playing: dict[str, object] | None = None) -> None:
    """Mount the bar of a show that is playing, or else the page on which one is started."""
    data = {"tour": TOUR, "pages": list(menu.by_path()), "longestAddress": address.MAX_LENGTH}
    viewer.mount(
        key,
        data | {"show": playing, "query": st.query_params.to_dict()},
        lambda message: st.session_state.update(end_of_show=message),
    )


def show() -> None:
    """Play the step that the address names. Its page is opened if the address holds no view."""
    if ending := st.session_state.pop("end_of_show", None):
        st.session_state.show = None
        address.remove("step", "slides")
        if problem := ending.get("problem"):
            text.alert(problem)
    named = {"list": st.query_params.get("slides", ""), "step": st.query_params.get("step")}
    is_due = False
    if named["step"] is not None and named != st.session_state.get("show"):
        st.session_state.show = named
        component.follow_address()
        is_due = set(st.query_params) <= {"step", "slides", "large"}
    if playing := st.session_state.get("show"):
        mount("slide", playing | {"isDue": is_due})
    if is_due:
        st.stop()
