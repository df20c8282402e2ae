"""A visitor's grammar: the editor, and the map that follows it."""

import hashlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ariel_core import ArielError
from ariel_core.errors import worded
from ariel_core.grammars.rules import read_grammar
from ariel_core.grammars.sources import example
from ariel_core.models.folder import read_fields
from ariel_core.models.grammar import summary
from ariel_core.models.kinds.grammar import DEFAULT_MAX_LENGTH
from jobs.turns import in_turn
from maps import component, drafts
from storage import store
from widgets import address, editor, text

EXAMPLES = {"robot": "Robot", "agreement": "Agreement", "arithmetic": "Arithmetic"}
MOST_CHARACTERS, MOST_WORDS = 50_000, 100  # of a grammar, and of one of its sentences


class Draft(NamedTuple):
    rules: str
    max_length: int
    title: str


@store.cache(256)
def stored_in(folder: Path) -> tuple[str, int] | None:
    """Return the rules and the length limit of a model that was made from a grammar, or None."""
    card = read_fields(folder)
    return None if card.get("grammar") in (None, "toy") else (card["grammar"], card["max_length"])


def _starts(owner: str) -> dict[str, Draft]:
    """Return the examples, the visitor's kept grammars, and any that a link has brought."""
    starts = {name: Draft(example(name), DEFAULT_MAX_LENGTH, name) for name in EXAMPLES}
    for about in store.of(owner):
        if stored := stored_in(about.folder):
            starts[about.label] = Draft(*stored, about.title)
    if rules := st.query_params.get("rules"):
        starts["link"] = Draft(rules, DEFAULT_MAX_LENGTH, "shared grammar")
    return starts


def edit(owner: str) -> Draft:
    """Show the editor, and return what it holds. Each start keeps its own edits."""
    starts = _starts(owner)
    labels = {name: EXAMPLES.get(name, name) for name in starts}
    if "link" in starts:
        labels["link"] = "Shared by link"
    with (row := st.container(horizontal=True, vertical_alignment="bottom", gap="small")):
        start = starts[address.select("Start from", "example", labels, width=190)]
        most = min(start.max_length, MOST_WORDS)
        limit = address.number("Most words", "limit", most, 1, MOST_WORDS, width=130)
    key = f"rules-{hashlib.sha256(start.rules.encode()).hexdigest()}"
    label = "Rules, in NLTK's notation: words in quotes, | between choices, [0.3] if you like"
    with st.container(key="rules"):
        rules = editor.live_text(label, key, start.rules, height=270)
    if rules == start.rules:
        return start._replace(max_length=limit)
    row.popover("Start again").button("Drop my edits", on_click=editor.put, args=(key, start.rules))
    return Draft(rules, limit, "my grammar")


def show(draft: Draft, remarks: DeltaGenerator) -> bool:
    """Show the map of the latest draft that had no mistake. Return whether this one has none.

    The map's rules go into a link only when the visitor presses Share.
    """
    before = st.session_state.get("valid_draft")
    with remarks:
        try:
            _describe(draft)
            st.session_state.valid_draft = draft
        except ArielError as error:
            note = " The map shows the rules as they were before." if before else ""
            text.alert(worded(error, lambda option: "") + note)
    if shown := st.session_state.get("valid_draft"):
        name = in_turn(lambda: drafts.add(shown.rules, shown.max_length))
        query = urlencode({"example": "link", "limit": shown.max_length, "rules": shown.rules})
        component.staged("grammar", [component.pane(name)], shared=query)
    return shown is draft


def _describe(draft: Draft) -> None:
    """Check a draft, and show its size and what its length limit cuts off."""
    if len(draft.rules) > MOST_CHARACTERS:
        raise ArielError(
            f"This page takes a grammar of {MOST_CHARACTERS:,} characters. Give a longer one "
            "to `ariel train --grammar`, and load the zipped folder here."
        )
    cut_off = in_turn(lambda: drafts.get(drafts.add(draft.rules, draft.max_length)).cut_off or 0)
    grammar = read_grammar(draft.rules)
    told = worded(summary.cut_off_in_words(cut_off, draft.max_length), lambda option: "")
    style = "notice" if cut_off >= summary.NOTABLE or grammar.unused else "read"
    text.block(style, f"{summary.size_in_words(grammar)} {told} {summary.unused_in_words(grammar)}")
