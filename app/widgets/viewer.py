"""The viewer's bundle as a Streamlit component, and the figures that it draws."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ariel_core.viewer import BUNDLE
from widgets import address

_SOURCE = BUNDLE.read_text("utf-8")


def mount(key: str, data: Mapping[str, Any], hear: Callable[[Any], object] | None = None) -> None:
    """Show the viewer. `hear` gets each message from it once, before the page runs again.

    The data goes in a list. Streamlit would import pandas to search a dict for DataFrames.
    """
    heard = f"{key}-heard"

    def listen() -> None:
        message = st.session_state[key].get("message")
        if hear and message and message["id"] != st.session_state.get(heard):  # a page repeats it
            st.session_state[heard] = message["id"]
            hear(message)

    sent = [{**data, "heard": st.session_state.get(heard)}]
    st.components.v2.component("ariel_viewer", js=_SOURCE)(
        key=key, data=sent, on_message_change=listen
    )


def figure(key: str, data: Mapping[str, Any], choices: Mapping[str, str]) -> None:
    """Show a figure by `web/hosts/streamlit.tsx`. `choices` are parts of the address."""

    def chosen(message: Any) -> None:
        address.carry({name: str(message["choices"].get(name, "")) for name in choices})

    mount(key, {"figure": data, "choices": dict(choices)}, chosen)
