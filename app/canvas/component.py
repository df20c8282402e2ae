"""Mounting the canvas, and reading its events.

The browser only ever sees places relative to the window, from 0 to 1. It sends one event at a
time and waits for that event's id to come back, because Streamlit keeps only the last of several.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from ariel_core.coding.box import ONE, ZERO
from ariel_core.coding.window import Plane, Window
from canvas.marks import Mark
from canvas.scene import Scene

_HERE = Path(__file__).parent
_SCRIPTS = ("../widgets/save", "camera", "labels", "paint", "picture", "gestures", "map")
_SOURCE: dict[str, Any] = {
    "html": (_HERE / "map.html").read_text("utf-8"),
    "css": (_HERE / "map.css").read_text("utf-8"),
    "js": "\n".join((_HERE / f"{name}.js").read_text("utf-8") for name in _SCRIPTS),
}
_REMEMBERED = 8  # windows that an event may still refer to


@dataclass(frozen=True)
class Event:
    window: Window  # what the visitor was looking at
    moved: bool  # whether they had zoomed or panned to get there
    gesture: str
    action: dict[str, Any]


@dataclass(frozen=True)
class Staging:
    """For a map that a page has set up, on which a visitor draws nothing."""

    title: str
    is_faded: bool  # so that the marks stand out


@dataclass
class _Sent:
    """The latest windows sent to one canvas, by frame number."""

    windows: dict[int, Window]
    plane: Plane | None = None
    answered: str | None = None
    has: str | None = None  # the scene that the canvas held when it sent the event being answered


def show(
    key: str,
    scene: Scene,
    *,
    marks: Sequence[Mark],
    on_event: Callable[[Event], None],
    reading: str | None,
    can_undo: bool = False,
    staging: Staging | None = None,
) -> None:
    """`reading` is the sentence at the chosen point."""
    sent: _Sent = st.session_state.setdefault(f"{key}-sent", _Sent({0: scene.window}))
    frame = max(sent.windows)
    before = sent.windows[frame]
    if before != scene.window or sent.plane != scene.plane:
        frame += 1
        sent.windows[frame] = scene.window
        sent.windows.pop(frame - _REMEMBERED, None)
    sent.plane = scene.plane

    def received() -> None:
        event = st.session_state[key]["event"]
        if not event or event["id"] == sent.answered:
            return
        sent.answered, sent.has = event["id"], event["has"]
        if window := sent.windows.get(event["frame"]):
            x0, x1, y0, y1 = event["camera"]
            if moved := event["camera"] != [0, 1, 0, 1]:
                window = window[0].part(x0, x1), window[1].part(y0, y1)
            on_event(Event(window, moved, event["gesture"], event["action"] or {}))

    data = scene.data | {
        "frame": frame,
        "answered": sent.answered,
        "before": [
            now.share(x) for now, old in zip(scene.window, before, strict=True) for x in old
        ],
        "cube": [reach.share(x) for reach in scene.window for x in (ZERO, ONE)],
        "marks": list(marks),
        "canUndo": can_undo,
        "reading": reading,
        "staging": staging and {"title": staging.title, "isFaded": staging.is_faded},
    }
    regions, sent.has = None if sent.has == data["scene"] else scene.regions, None
    mount = st.components.v2.component("ariel_map", **_SOURCE)
    mount(key=key, data=[data, regions], on_event_change=received)
