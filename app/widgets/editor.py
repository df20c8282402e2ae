"""A text area that the page follows while the visitor types."""

from pathlib import Path
from typing import Any

import streamlit as st

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")


def live_text(label: str, key: str, **style: Any) -> str:
    """Show the text area and return its text, which is kept while another page is open."""
    typed = st.text_area(label, key=key, persist_state="session", **style)
    st.components.v2.component("ariel_editor", js=_SCRIPT)(key=f"{key}-script", data=[key])
    return str(typed).encode(errors="replace").decode()  # without any half of a character
