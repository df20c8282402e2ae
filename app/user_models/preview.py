"""What was read from a visitor's text, with the choices that change it."""

import io
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from ariel_core.corpus.options import FORMATS, ChoiceNeeded, FileLimits, Options
from ariel_core.corpus.prose import LANGUAGES
from ariel_core.corpus.reader import read_text
from ariel_core.corpus.text import SHOWN, SourceText
from ariel_core.errors import ArielError, Option, worded
from jobs.turns import LONG, in_turn
from widgets import text

LIMITS = FileLimits(megabytes=100, lines=1_000_000)
_SPLITS = {None: "A sentence a line", "sentences": "Running prose"}
_AS_IS = "Take it as it is"
_HEADERS = {None: "Automatic", True: "Names the columns", False: "Is data"}


def as_control(option: Option) -> str:
    """Word an option as what to do on the page. One with no value needs no words."""
    match option:
        case Option("skip_long", True):
            return "tick “Skip long rows”"
        case Option("as_is", True):
            return f"tick “{_AS_IS}”"
        case Option("split", str(split)):
            return f"choose “{_SPLITS[split]}”"
        case Option("header", bool(header)):
            return f"choose “{_HEADERS[header]}” for “First row” under More"
        case Option("format", str(name)):
            return f"choose the format “{name}” under More"
    return "" if option.value is None else f"choose the {option.name} “{option.value}”"


def show(content: bytes, name: str, identity: str) -> SourceText | None:
    """Show a file's sentences and return them, or None. A new `identity` resets the choices."""
    if st.session_state.get("previewed") != identity:
        st.session_state.update(previewed=identity, how=Options(), offered={}, read=None)
    how: Options = st.session_state.how
    if st.session_state.read is None or st.session_state.read[0] != (how, hash(content)):
        st.session_state.read = (how, hash(content)), _read(content, name, how)
    read: SourceText | ArielError = st.session_state.read[1]
    _controls(how, read, identity)
    if isinstance(read, ArielError):
        text.alert(worded(read, as_control))
        return None
    text.block("read", read.summary())
    first = zip(read.numbers, read.sentences[:SHOWN], read.labels, strict=False)
    text.rows(
        text.SentenceRow(str(n), _cut(sentence, 200), _cut(label, 30))
        for n, sentence, label in first
    )
    for remark in read.remarks():
        text.block("notice", worded(remark, as_control))
    return read


def show_pasted(pasted: str) -> SourceText | None:
    """Show pasted text as `show` does. The choices stay for as long as its beginning does."""
    beginning = pasted.strip().partition("\n")[0][:40]
    return show(pasted.encode(errors="replace"), "", str(hash(beginning)))


def _read(content: bytes, name: str, how: Options) -> SourceText | ArielError:
    """Return the text or the error, and offer the columns and sheets that were found."""
    offered = st.session_state.offered
    try:
        read = in_turn(lambda: read_text(io.BytesIO(content), name, how, LIMITS), LONG)
    except ArielError as error:
        if isinstance(error, ChoiceNeeded):
            if error.option == "label":  # "none" is always on offer
                offered["column"] = [name for name in error.choices if name != "none"]
            else:
                offered[error.option] = error.choices
        return error.with_traceback(None)
    every = ["all"] if "all" in offered.get("column", ()) else []
    offered["column"] = [*read.source.columns, *every]
    return read


def _controls(how: Options, read: SourceText | ArielError, identity: str) -> None:
    offered = st.session_state.offered
    columns = offered.get("column", [])
    source = read.source if isinstance(read, SourceText) else None

    def select(label: str, option: str, choices: dict[Any, str], **style: Any) -> None:
        """Draw a select box. Its key changes with its labels, or it may hand back an old one."""
        now = getattr(how, option)
        choices = choices if now in choices else choices | {now: str(now)}
        key = f"how-{option}-{hash((identity, now, *choices.values()))}"
        index = list(choices).index(now)
        st.selectbox(
            label,
            choices,
            index,
            choices.__getitem__,
            key,
            on_change=_set,
            args=(option, key),
            **style,
        )

    def tick(label: str, option: str) -> None:
        key = f"how-{option}-{identity}"
        st.checkbox(label, getattr(how, option), key, on_change=_set, args=(option, key))

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if offered.get("sheet"):
            select("Sheet", "sheet", _named(offered["sheet"], "Choose"))
        if columns:
            found = source and how.column is None and source.column
            select(
                "Text column",
                "column",
                _named(columns, f"Found: {found}" if found else "Automatic"),
            )
            found = source and how.label is None and source.label
            labels = _named([*columns, "none"], f"Found: {found}" if found else "Automatic")
            select("Label column", "label", labels)
        select("Splitting", "split", _SPLITS)
        if how.split:
            others = {code: name for code, name in LANGUAGES.items() if code != "en"}
            select("Language", "language", {None: "English"} | others)
        with st.popover("More"):
            select("Format", "format", _named(FORMATS, "Automatic"))
            select("First row", "header", _HEADERS)
    with st.container(horizontal=True):
        tick("Skip long rows", "skip_long")
        if how.as_is or (isinstance(read, ChoiceNeeded) and _AS_IS in worded(read, as_control)):
            tick(_AS_IS, "as_is")


def _named(names: Sequence[str], default: str) -> dict[str | None, str]:
    return {None: default} | {name: name for name in names[:200]}


def _set(option: str, key: str) -> None:
    change = {option: st.session_state[key]}
    if option in ("sheet", "format", "header"):  # the columns will be others
        change |= {"column": None, "label": None}
        st.session_state.offered.pop("column", None)
    if option == "split":
        change["language"] = None
    st.session_state.how = replace(st.session_state.how, **change)


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[:most]}…"
