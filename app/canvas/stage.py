"""A map that a page has set up to show something. The visitor may still zoom, pan and read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import streamlit as st

from ariel_core.analysis.framing import frame_prefix
from ariel_core.coding.box import HALF, Point
from ariel_core.coding.window import WHOLE, Plane, Window
from ariel_core.models.text_model import TextModel
from canvas import component
from canvas.marks import Mark, Pen
from canvas.scene import scene
from explorer import readings

SQUARE = Plane((HALF, HALF), (0, 1))  # at d = 2 the whole language is in view, and nothing off it


@dataclass
class Camera:
    home: tuple[Plane, Window]
    window: Window
    point: Point | None = None


def camera(key: str, plane: Plane, home: Window) -> Camera:
    """It goes home whenever the page chooses a new one."""
    name = f"{key}-camera"
    if name not in st.session_state or st.session_state[name].home != (plane, home):
        st.session_state[name] = Camera((plane, home), home)
    kept: Camera = st.session_state[name]
    return kept


def draw(
    key: str,
    language: TextModel,
    eye: Camera,
    marks: Callable[[Pen], Sequence[Mark]] = lambda _: (),
    *,
    title: str = "",
    is_faded: bool = True,
    on_click: Callable[[Point], None] = lambda _: None,
) -> None:
    """Several maps may share a camera, and then move together."""
    plane, home = eye.home

    def apply(event: component.Event) -> None:
        eye.window = event.window
        match event.action.get("type"):
            case "click":
                eye.point = plane.point(eye.window, event.action["at"])
                on_click(eye.point)
            case "prefix":
                eye.window = frame_prefix(language.model, plane, eye.window, event.action["length"])
            case "whole":
                eye.window = WHOLE
            case "start":
                eye.window = home

    pen = Pen(plane, eye.window)
    drawn = marks(pen)
    component.show(
        key,
        scene(language, plane, eye.window, "probability", 0),
        marks=[*drawn, *([pen.dot(eye.point)] if eye.point else [])],
        on_event=apply,
        reading=readings.sentence(language, eye.point),
        staging=component.Staging(title, is_faded=is_faded and bool(drawn)),
    )


@st.fragment
def show(
    key: str,
    language: TextModel,
    home: Window,
    marks: Callable[[Pen], Sequence[Mark]],
    plane: Plane = SQUARE,
) -> None:
    """One map, whose gestures leave the rest of the page alone."""
    draw(key, language, camera(key, plane, home), marks)
