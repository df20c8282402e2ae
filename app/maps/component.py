"""Mounting the viewer. `web/hosts/streamlit.ts` is the other end.

The viewer owns the view and writes it into the address itself. Streamlit's copy of the address
does not follow, so nothing here reads a view.
"""

from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st

from ariel_core.coding.box import Point
from ariel_core.coding.points import as_point
from ariel_core.mapping.window import WHOLE, Plane, Window
from ariel_core.viewer import stage
from maps import models
from widgets import viewer


def whole_map() -> None:
    """The map with all its controls."""
    _mount("map", {})


def staged(
    key: str,
    panes: Sequence[stage.Pane],
    home: Window = WHOLE,
    plane: Plane = stage.SQUARE,
    on_pick: Callable[[Point], None] | None = None,
) -> None:
    """Maps that a page has set up. They go back home whenever the page chooses a new one."""

    def picked() -> None:
        seen: set[str] = st.session_state.setdefault("picks-seen", set())
        for pick in st.session_state[key].get("picks") or []:
            if on_pick and pick["id"] not in seen:
                seen.add(pick["id"])
                on_pick(as_point(pick["point"], len(plane.anchor)))

    data = {"stage": stage.describe(panes, plane, home), "wantsPicks": on_pick is not None}
    _mount(key, data, on_picks_change=picked)


def look_at(window: Window) -> None:
    """Move the maps on this page, as one step that the visitor can undo."""
    st.session_state["map-look"] = {"id": uuid4().hex, "window": stage.write_window(window)}


def follow_address() -> None:
    """Have a map that is on the screen open the address which Python is about to write."""
    st.session_state["map-slide"] = uuid4().hex


def _mount(key: str, data: dict[str, Any], **callbacks: Any) -> None:
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    common = {
        "offers": models.offers(),
        "stage": None,
        "query": urlencode(query, doseq=True),
        "slide": st.session_state.get("map-slide"),
        "look": st.session_state.get("map-look"),
        "wantsPicks": False,
    }
    viewer.mount(key, common | data, **callbacks)
