"""The viewer's bundle as a Streamlit component, and the figures that it draws."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from ariel_core.viewer import BUNDLE
from widgets import address

_SOURCE = BUNDLE.read_text("utf-8")


def mount(key: str, data: Mapping[str, Any], **callbacks: Any) -> None:
    """The data goes in a list. Streamlit would import pandas to search a dict for DataFrames."""
    st.components.v2.component("ariel_viewer", js=_SOURCE)(key=key, data=[data], **callbacks)


def figure(key: str, data: Mapping[str, Any], choices: Mapping[str, str]) -> None:
    """`choices` are parts of the address. `web/hosts/streamlit-figure.tsx` is the other end."""

    def chosen() -> None:
        if message := st.session_state[key].get("chosen"):
            st.session_state[f"{key}-heard"] = message["id"]
            address.carry({name: str(message["choices"].get(name, "")) for name in choices})

    heard = st.session_state.get(f"{key}-heard")
    mount(key, {"figure": data, "choices": dict(choices), "heard": heard}, on_chosen_change=chosen)
