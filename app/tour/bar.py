"""The bar above every page while slides are playing."""

import re
from dataclasses import dataclass
from html import escape

import streamlit as st

import menu
from ariel_core.errors import quoted
from maps import component
from tour import presenter, slides
from widgets import text

_NOT_OURS = re.compile("step$|embed", re.IGNORECASE)  # Streamlit lets no script set its `embed`


@dataclass
class Show:
    slides: list[slides.Slide]
    index: int = 0
    is_due: bool = True  # the slide's page is yet to be opened

    @property
    def is_tour(self) -> bool:
        return self.slides is slides.tour()

    def go(self, by: int) -> None:
        self.index, self.is_due = min(max(self.index + by, 0), len(self.slides) - 1), True


def play(some: list[slides.Slide]) -> None:
    st.session_state.show = Show(some)


def is_playing() -> bool:
    return st.session_state.get("show") is not None


def _end() -> None:
    st.session_state.show = None
    st.query_params.pop("step", None)


def _follow_address() -> None:
    """`step` names a step of the tour. An address with more than that is left as it is."""
    asked, playing = st.query_params.get("step"), st.session_state.get("show")
    if asked is None or (playing and playing.is_due):
        return
    steps = [str(n + 1) for n in range(len(slides.tour()))]
    if asked not in steps:
        text.alert(f"The tour has steps 1 to {len(steps)}, and no step {quoted(asked)}.")
        del st.query_params["step"]
    elif not (playing and playing.is_tour and playing.index == steps.index(asked)):
        is_bare = set(st.query_params) <= {"step", "large"}
        st.session_state.show = Show(slides.tour(), steps.index(asked), is_due=is_bare)


def show() -> None:
    _follow_address()
    if not is_playing():
        return
    playing: Show = st.session_state.show
    slide, number, total = playing.slides[playing.index], playing.index + 1, len(playing.slides)
    if playing.is_due:
        playing.is_due = False
        query = {name: value for name, value in slide.query.items() if not _NOT_OURS.match(name)}
        query |= {"step": [str(number)]} if playing.is_tour else {}
        query |= {"large": ["1"]} if presenter.is_on() else {}
        component.follow_address()
        st.switch_page(menu.by_path()[slide.page], query_params=query)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="slide"):
        st.html(
            f'<div role="status"><span class="note">{number}/{total}</span> '
            f"<b>{escape(slide.title)}</b> {escape(slide.words)}</div>"
        )
        st.button("Back", on_click=playing.go, args=(-1,), disabled=number == 1, shortcut="PageUp")
        st.button(
            "Next",
            on_click=playing.go,
            args=(1,),
            disabled=number == total,
            shortcut="PageDown",
            type="primary",
        )
        st.button("End", on_click=_end)
