"""Controls that keep what a visitor has typed over a reload, and without putting it in a link.

It lies in the server's memory under the visitor's name, and is never written to disk.
"""

import sys
import threading
from pathlib import Path
from typing import Any

import streamlit as st
from cachetools import TTLCache

from storage import visitors

_SCRIPT = Path(__file__).with_suffix(".js").read_text("utf-8")
_MOST_BYTES = 5_000_000  # of one value, so that one long paste cannot push out all the others
_DAY = 24 * 3600
_values: TTLCache[tuple[str, str], Any] = TTLCache(20 * _MOST_BYTES, _DAY, getsizeof=sys.getsizeof)
_lock = threading.Lock()


def kept(key: str, default: object = "") -> dict[str, Any]:
    """Return the arguments of a widget that opens with the value that this visitor gave it."""
    with _lock:
        st.session_state.setdefault(key, _values.get((visitors.current(), key), default))
    return {"key": key, "on_change": _keep, "args": (key,), "persist_state": "session"}


def _keep(key: str) -> None:
    with _lock:
        _values.pop((visitors.current(), key), None)
        if sys.getsizeof(st.session_state[key]) <= _MOST_BYTES:
            _values[visitors.current(), key] = st.session_state[key]


def put(key: str, value: object) -> None:
    """For a callback: give a kept widget a value, as if the visitor had."""
    st.session_state[key] = value
    _keep(key)


def live_text(label: str, key: str, default: str = "", **style: Any) -> str:
    """Show a kept text area that the page follows while the visitor types, and return its text."""
    with st.container(gap=None):
        typed = st.text_area(label, **kept(key, default), **style)
        st.components.v2.component("ariel_editor", js=_SCRIPT)(key=f"{key}-script", data=[key])
    return str(typed).encode(errors="replace").decode()  # without any half of a character
