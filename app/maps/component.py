"""Mounting the viewer. `web/hosts/streamlit.tsx` is the other end.

The viewer owns the view and writes it into the address itself. Streamlit's copy of the address
does not follow, so Python learns of a view only when the visitor asks to record it.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import streamlit as st

from ariel_core.engine.engine import ModelSpec, read_as
from ariel_core.engine.game import GAMES
from ariel_core.search.window import WHOLE, CubePlane, Window
from ariel_core.viewer import stage
from ariel_core.viewer.view import ViewReport
from maps import models
from widgets import viewer


def whole_map(growing: str = "", asking: Mapping[str, str] | None = None) -> ViewReport | None:
    """Show the map with all its controls. Return its view, once, if Record was pressed.

    With `asking`, its text box and menu make a query for a hub model, and start with this one.
    """
    _mount("map", {"offers": models.offers(growing), "asking": asking}, _hear)
    view = st.session_state.pop("view_to_record", None)
    return read_as(ViewReport, json.dumps(view)) if view else None


def _hear(message: dict[str, Any]) -> None:
    st.session_state.update(view_to_record=message.get("view"), new_query=message.get("query"))


def pane(model: str, title: str = "", *overlays: stage.Overlay, **shaping: Any) -> stage.Pane:
    return stage.Pane(ModelSpec(name=model, **shaping), title, overlays)


def staged(
    key: str,
    panes: Sequence[stage.Pane],
    home: Window = WHOLE,
    plane: CubePlane = stage.SQUARE,
    shared: str = "",
) -> None:
    """Show maps that a page has set up. They move to `home` whenever that changes.

    `shared` is a query that Share adds to its link, and that is kept out of the address bar.
    """
    _mount(key, {"stage": stage.describe(panes, plane, home) | {"shared": shared}})


def game(names: Sequence[str]) -> None:
    _mount("game", {"games": GAMES, "offers": list(map(models.offer_of, names))})


def whole_square(model: str) -> dict[str, str]:
    """Return the query of an address that opens all of a model's map."""
    return {"model": model, "d": "2", "window": "0_1_0_1"}


def open_on_map(model: str) -> None:
    follow_address()
    st.switch_page("views/map.py", query_params=whole_square(model))


def follow_address() -> None:
    """Have a map that is on the screen open the address which Python is about to write."""
    st.session_state["map-slide"] = uuid4().hex


def _mount(key: str, data: dict[str, Any], hear: Callable[[Any], None] | None = None) -> None:
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    defaults: dict[str, Any] = {"offers": [], "stage": None, "games": None}
    address = {"query": urlencode(query, doseq=True), "slide": st.session_state.get("map-slide")}
    viewer.mount(key, defaults | address | data, hear)
