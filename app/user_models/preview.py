"""What was read from a visitor's text, with the choices that change it."""

import io
from dataclasses import fields
from functools import partial
from typing import Any

import streamlit as st
from streamlit.typing import UploadedFile

from ariel_core.corpus.options import FORMATS, ChoiceNeeded, FileLimits, Options
from ariel_core.corpus.prose import LANGUAGES
from ariel_core.corpus.reader import read_text
from ariel_core.corpus.text import SHOWN, SourceText
from ariel_core.errors import ArielError, Option, worded
from jobs.turns import LONG, in_turn
from widgets import text

LIMITS = FileLimits(megabytes=100, lines=1_000_000)
_SPLITS = {"": "A sentence a line", "sentences": "Running prose"}
_AS_IS = "Take it as it is"
_HEADERS = {True: "Names the columns", False: "Is data"}
_OF_A_TABLE = ("sheet", "format", "header")
_RESET_BY = {"column": _OF_A_TABLE, "label": _OF_A_TABLE, "language": ("split",)}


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


def show(pasted: str, upload: UploadedFile | None) -> SourceText | None:
    """Show the sentences of pasted text or of a file, and return them, if they can be read."""
    if upload and pasted.strip():
        text.alert("There is both pasted text and a file. Remove one of them.")
    if bool(upload) == bool(pasted.strip()):
        st.session_state.pop("read", None)
        return None
    # The choices stay for as long as the file does, or the beginning of the pasted text.
    key = partial(_key, upload.file_id if upload else pasted.strip().partition("\n")[0][:40])
    chosen = ((each.name, st.session_state.get(key(each.name), "")) for each in fields(Options))
    how = Options(**{option: value for option, value in chosen if value != ""})
    content = upload.getvalue() if upload else pasted.encode(errors="replace")
    if st.session_state.get("read", [None])[0] != (asked := (how, key("sheet"), hash(content))):
        st.session_state.read = asked, _read(content, upload.name if upload else "", how)
    read: SourceText | ArielError = st.session_state.read[1]
    _controls(how, read, key)
    if isinstance(read, ArielError):
        text.alert(worded(read, as_control))
        return None
    text.block("read", read.summary())
    first = zip(read.numbers, read.sentences[:SHOWN], read.labels, strict=False)
    text.rows(text.SentenceRow(str(n), _cut(s, 200), _cut(label, 30)) for n, s, label in first)
    for remark in read.remarks():
        text.block("notice", worded(remark, as_control))
    return read


def _key(source: str, option: str) -> str:
    """Return the key of an option's control. A new key, as for another sheet, resets it."""
    others = (st.session_state.get(_key(source, other), "") for other in _RESET_BY.get(option, ()))
    return f"how-{option}-{hash((source, *others))}"


def _read(content: bytes, name: str, how: Options) -> SourceText | ArielError:
    try:
        return in_turn(lambda: read_text(io.BytesIO(content), name, how, LIMITS), LONG)
    except ArielError as error:
        return error.with_traceback(None)


def _controls(how: Options, read: SourceText | ArielError, key: partial[str]) -> None:
    # A refusal names only the choices that it needs, so all that were ever found stay on offer.
    sheets = st.session_state.setdefault(f"{key('sheet')}-found", {})
    columns = st.session_state.setdefault(f"{key('column')}-found", {})
    if isinstance(read, SourceText):
        columns |= {name: name for name in read.source.columns[:200]}
    elif isinstance(read, ChoiceNeeded):
        found = sheets if read.option == "sheet" else columns
        found |= {name: name for name in read.choices[:200] if name != "none"}

    def select(label: str, option: str, choices: dict[Any, str]) -> None:
        labels = {"": "Automatic"} | choices
        st.selectbox(label, labels, 0, labels.__getitem__, key(option), persist_state="session")

    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        if sheets:
            select("Sheet", "sheet", {"": "Choose"} | sheets)
        if columns:
            select("Text column", "column", columns)
            select("Label column", "label", columns | {"none": "none"})
        select("Splitting", "split", _SPLITS)
        if how.split:
            others = {code: name for code, name in LANGUAGES.items() if code != "en"}
            select("Language", "language", {"": "English"} | others)
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("More"):
            select("Format", "format", {name: name for name in FORMATS})
            select("First row", "header", _HEADERS)
        st.checkbox("Skip long rows", key=key("skip_long"), persist_state="session")
        if how.as_is or (isinstance(read, ChoiceNeeded) and _AS_IS in worded(read, as_control)):
            st.checkbox(_AS_IS, key=key("as_is"), persist_state="session")


def _cut(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[:most]}…"
