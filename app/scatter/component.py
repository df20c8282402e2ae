"""Mounting the scatter plot. All places are shares of its square, from the lower left."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

_HERE = Path(__file__).parent
_SOURCE: dict[str, Any] = {
    part: (_HERE / f"scatter.{part}").read_text("utf-8") for part in ("html", "css", "js")
}
_SOURCE["js"] += (_HERE.parent / "widgets" / "save.js").read_text("utf-8")


def show(key: str, data: dict[str, Any], on_pick: Callable[[list[list[float]]], None]) -> None:
    """`on_pick` gets one place for a click, and two for a line."""

    def picked() -> None:
        if places := st.session_state[key]["pick"]:
            on_pick(places)

    mount = st.components.v2.component("ariel_scatter", **_SOURCE)
    mount(key=key, data=data, on_pick_change=picked)
