"""Controls whose value lives in the page's address, so that what is on screen is a link."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

import streamlit as st

from ariel_core.errors import quoted
from widgets import text

T = TypeVar("T")
N = TypeVar("N", int, float)
MAX_LENGTH = 60_000  # characters of a query; the server turns a request of 64 KB away
_LONGEST = 300  # characters of text


def _linked(key: str, default: T, parse: Callable[[str], T | None], expected: str) -> Any:
    """Widget arguments. A value that the control cannot take gives a message and the default."""
    given = st.query_params.get(key)
    value = default if given is None else parse(given)
    if value is None:
        text.alert(f"The link's '{key}' must be {expected}, not {quoted(given)}. It is left out.")
        del st.query_params[key]
    name = f"linked-{key}"
    st.session_state[name] = default if value is None else value
    st.session_state.defaults[key] = default
    return {"key": name, "on_change": _write}


def begin_page() -> None:
    st.session_state.defaults = {}


def _write() -> None:
    """Write every control: a quick visitor's change can arrive with the address before the last."""
    defaults = st.session_state.defaults
    values = {key: st.session_state.get(f"linked-{key}", defaults[key]) for key in defaults}
    _change({key: None if value == defaults[key] else value for key, value in values.items()})


def _change(values: Mapping[str, object]) -> None:
    """Set some parts of the address, or remove them with None, as one entry of the history.

    Streamlit's copy of a map's window and point is stale, so they go. The map adds its own again.
    """
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    for key, value in {**values, "window": None, "point": None}.items():
        query[key] = [] if value is None else [str(value)]
    st.query_params.from_dict({key: texts for key, texts in query.items() if texts})


def choice(label: str, key: str, options: Collection[str], default: int = 0, **style: Any) -> str:
    known = {option.lower(): option for option in options}
    expected = f"one of {', '.join(options)}"
    linked = _linked(key, list(options)[default], lambda given: known.get(given.lower()), expected)
    return str(st.segmented_control(label, list(options), required=True, **linked, **style))


def number(
    label: str, key: str, default: N, low: N, high: N, widget: Any = st.number_input, **style: Any
) -> N:
    def parse(given: str) -> N | None:
        try:
            value = type(default)(given)
        except ValueError:
            return None
        return value if low <= value <= high else None

    kind = "a whole number" if isinstance(default, int) else "a number"
    linked = _linked(key, default, parse, f"{kind} from {low} to {high}")
    chosen: N = widget(label, low, high, **linked, **style)
    return chosen


def words(label: str, key: str, default: str, **style: Any) -> str:
    expected = f"at most {_LONGEST} characters"
    linked = _linked(
        key, default, lambda given: given if len(given) <= _LONGEST else None, expected
    )
    return str(st.text_input(label, max_chars=_LONGEST, **linked, **style))


def example(label: str, **values: object) -> None:
    """A button that sets the controls."""
    st.button(label, on_click=_change, args=(values,))
