"""Controls whose value lives in the page's address, so that what is on screen is a link."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from ariel_core.errors import quoted
from widgets import text

T = TypeVar("T")
N = TypeVar("N", int, float)
_Resets = Sequence[str] | dict[str, object]
MAX_LENGTH = 60_000  # characters of a query; the server turns a request of 64 KB away
LARGE_TYPE = 1.25  # times the normal size, as in `style.css`
LONGEST = 300  # characters of a line of text
MOST_TEXT = 5000  # and of a longer one. In an address, each may take twelve


def _linked(
    key: str,
    default: T,
    parse: Callable[[str], T | None],
    expected: str,
    style: Mapping[str, Any],
) -> Any:
    """Return the arguments of a widget that shows the address's value for this key.

    A value that `parse` refuses, with None, gives a message and the default.
    """
    given = st.query_params.get(key)
    value = default if given is None else parse(given)
    if value is None:
        text.alert(f"The link's '{key}' must be {expected}, not {quoted(given)}. It is left out.")
        del st.query_params[key]
    return _holding(key, default if value is None else value, default, **style)


def _holding(key: str, value: T, default: T, resets: _Resets = (), **style: Any) -> Any:
    """Return the arguments of a widget that shows a value, and writes any change to the address.

    A change also removes the values that it `resets`, or sets them if that is a mapping.
    """
    name = f"linked-{key}"
    st.session_state[name] = value
    st.session_state.defaults[key] = default
    if "width" in style and st.session_state.get("large"):
        style["width"] = round(LARGE_TYPE * style["width"])  # or a field would lose its − and +
    return {"key": name, "on_change": _write, "args": (resets,), **style}


def begin_page() -> None:
    st.session_state.defaults = {}


def _write(resets: _Resets = ()) -> None:
    """Write every control: a quick visitor's change can arrive with the address before the last."""
    defaults = st.session_state.defaults
    values = {key: st.session_state.get(f"linked-{key}", defaults[key]) for key in defaults}
    values |= {k: int(v) for k, v in values.items() if type(defaults[k]) is int and v == int(v)}
    changed = {key: None if value == defaults[key] else value for key, value in values.items()}
    _change(changed | (resets if isinstance(resets, dict) else dict.fromkeys(resets)))


def _change(values: Mapping[str, object]) -> None:
    """Set some parts of the address, or remove them with None, as one entry of the history.

    Streamlit's copy of a map's window and point is stale, so they go. The map adds its own again.
    """
    query = {key: st.query_params.get_all(key) for key in st.query_params}
    for key, value in {**values, "window": None, "point": None}.items():
        query[key] = value if isinstance(value, list) else [] if value is None else [str(value)]
    st.query_params.from_dict({key: texts for key, texts in query.items() if texts})


def remove(*keys: str) -> None:
    _change(dict.fromkeys(keys))


def choice(label: str, key: str, options: Collection[str], default: int = 0, **style: Any) -> str:
    """Show a row of buttons. Its options are Markdown, and so none may be a user's text."""
    return select(label, key, options, default, widget=st.segmented_control, required=True, **style)


def select(
    label: str,
    key: str,
    options: Collection[str],
    default: int = 0,
    *,
    widget: Any = st.selectbox,
    **style: Any,
) -> str:
    """Show a drop-down list. A link holds the chosen option; a mapping gives each a label.

    A link may also hold a label, as those of earlier releases do, and either in any letter case.
    """
    labels = options if isinstance(options, Mapping) else {option: option for option in options}
    known = {name.lower(): option for option in options for name in (labels[option], option)}

    def parse(given: str) -> str | None:
        return given if given in options else known.get(given.lower())

    expected = f"one of {', '.join(list(options)[:12])}{' …' if len(options) > 12 else ''}"
    linked = _linked(key, list(options)[default], parse, expected, style)
    return str(widget(label, list(options), format_func=labels.get, **linked))


def several(label: str, key: str, options: Sequence[str], most: int, **style: Any) -> list[str]:
    """Show a list that can be searched. A link holds the key once for each choice, in order."""
    given = list(dict.fromkeys(st.query_params.get_all(key)))
    chosen = [option for option in given if option in options][:most]
    if lost := [option for option in given if option not in chosen]:
        more = f", as are {len(lost) - 1:,} more" if len(lost) > 1 else ""
        rule = f"The link's '{key}' must be up to {most} of those on offer here."
        text.alert(f"{rule} {quoted(lost[0])} is left out{more}.")
        st.query_params[key] = chosen
    linked = _holding(key, chosen, [], **style)
    return st.multiselect(label, options, max_selections=most, select_all=False, **linked)


def toggle(label: str, key: str, **style: Any) -> bool:
    known = {"true": True, "1": True, "false": False, "0": False}
    linked = _linked(key, False, lambda given: known.get(given.lower()), "true or false", style)
    return st.toggle(label, **linked)


def _whole_field(label: str, low: int, high: int, key: str, on_change: Any, **style: Any) -> int:
    """Ask in a field of floats. One of integers reads "1e3" as 1, "2.7" as 2 and "abc" as `low`."""

    def changed(*args: object) -> None:
        if st.session_state[key].is_integer():
            on_change(*args)
        else:
            st.toast(f"{label} must be a whole number, not {st.session_state[key]}.")

    st.session_state[key] = float(st.session_state[key])
    style |= {"key": key, "on_change": changed, "required": True}
    return int(st.number_input(label, float(low), float(high), None, 1.0, "%g", **style) or 0)


def number(
    label: str, key: str, default: N, low: N, high: N, widget: Any = _whole_field, **style: Any
) -> N:
    """Ask for a number. Other controls set the last of one that `is_step`, so more means that."""
    is_step = style.pop("is_step", False)

    def parse(given: str) -> N | None:
        try:
            value = type(default)(given)
        except ValueError:
            return None
        return min(value, high) if low <= value and (value <= high or is_step) else None

    kind = "a whole number" if isinstance(default, int) else "a number"
    linked = _linked(key, min(default, high), parse, f"{kind} from {low} to {high}", style)
    chosen: N = widget(label, low, high, **linked)
    return chosen


def two_numbers(
    keys: Sequence[str], defaults: Sequence[int], low: int, high: int, **style: Any
) -> list[int]:
    """Ask for two numbers that differ. If one is given the other's value, they change places."""
    default = dict(zip(keys, map(str, defaults), strict=True))
    memory = f"before-{keys}-{low}"
    before = st.session_state.get(memory, default)
    first, second = (st.query_params.get(key, default[key]) for key in keys)
    if first == second:
        kept, changed = keys if before[keys[0]] == first else reversed(keys)
        st.query_params[kept] = before[changed]
    values = [number(key.title(), key, int(default[key]), low, high, **style) for key in keys]
    st.session_state[memory] = dict(zip(keys, map(str, values), strict=True))
    return values


def words(label: str, key: str, default: str, **style: Any) -> str:
    return str(st.text_input(label, max_chars=LONGEST, **_text(key, default, LONGEST, **style)))


def lines(label: str, key: str, **style: Any) -> str:
    return str(st.text_area(label, max_chars=MOST_TEXT, **_text(key, "", MOST_TEXT, **style)))


def _text(key: str, default: str, most: int, **style: Any) -> Any:
    expected = f"at most {most:,} characters"
    return _linked(key, default, lambda text: text if len(text) <= most else None, expected, style)


def carried(*keys: str) -> dict[str, str]:
    """Return values that have no widget, as those of a figure's controls. `carry` sets them."""
    return {key: st.session_state[_text(key, "", MOST_TEXT)["key"]] for key in keys}


def carry(values: Mapping[str, object]) -> None:
    """For a callback: set some controls of this page, as if the visitor had."""
    st.session_state.update({f"linked-{key}": value for key, value in values.items()})
    _write()


def example(label: str, **values: object) -> None:
    """Show a button that sets the controls."""
    st.button(label, on_click=_change, args=(values,))
