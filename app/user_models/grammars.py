"""A visitor's grammar: the editor, and the map that follows it."""

from functools import partial
from typing import NamedTuple

import streamlit as st

from ariel_core import ArielError
from ariel_core.engine.engine import ModelSpec
from ariel_core.errors import worded
from ariel_core.grammars.rules import read_grammar
from ariel_core.grammars.sources import example
from ariel_core.models.grammar import summary
from ariel_core.models.kinds.grammar import DEFAULT_MAX_LENGTH
from ariel_core.viewer.stage import Pane
from jobs.turns import in_turn
from maps import component, drafts
from widgets import address, editor, text

EXAMPLES = {"robot": "Robot", "agreement": "Agreement", "arithmetic": "Arithmetic"}
MOST_CHARACTERS, MOST_WORDS = 50_000, 100  # of a grammar, and of one of its sentences


class Draft(NamedTuple):
    rules: str
    max_length: int
    title: str


def edit() -> Draft:
    """Show the editor, and return what it holds. Each example keeps its own edits."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="small"):
        chosen = address.choice("Start from", "example", EXAMPLES)
        limit = address.number("Most words", "limit", DEFAULT_MAX_LENGTH, 1, MOST_WORDS, width=130)
    label = "Rules, in NLTK's notation: words in quotes, | between choices, [0.3] if you like"
    with st.container(key="rules", gap=None):
        rules = editor.live_text(label, f"rules-{chosen}", value=example(chosen), height=300)
    return Draft(rules, limit, chosen if rules == example(chosen) else "my grammar")


def show(draft: Draft) -> bool:
    """Show the map of the latest draft that had no mistake. Return whether this one has none."""
    is_valid, remarks = True, st.container(key="grammar-remarks", gap="xsmall")
    try:
        if len(draft.rules) > MOST_CHARACTERS:
            raise ArielError(
                f"This page takes a grammar of {MOST_CHARACTERS:,} characters. Give a longer one "
                "to `ariel train --grammar`, and load the zipped folder here."
            )
        name, cut_off = in_turn(partial(_open, draft))
        st.session_state.valid_draft = draft
    except ArielError as error:
        is_valid, before = False, st.session_state.get("valid_draft")
        with remarks:
            note = " The map shows the rules as they were before." if before else ""
            text.alert(worded(error, lambda option: "") + note)
        if before is None:
            return False
        name, _ = in_turn(partial(_open, before))
    else:
        with remarks:
            _describe(draft, cut_off)
    component.staged("grammar", [Pane(ModelSpec(name=name))])
    return is_valid


def _open(draft: Draft) -> tuple[str, float]:
    """Return its name on the map, and the probability that the length limit cuts off."""
    name = drafts.add(draft.rules, draft.max_length)
    return name, drafts.get(name).cut_off or 0


def _describe(draft: Draft, cut_off: float) -> None:
    grammar = read_grammar(draft.rules)
    told = worded(summary.cut_off_in_words(cut_off, draft.max_length), lambda option: "")
    style = "notice" if cut_off >= summary.NOTABLE or grammar.unused else "read"
    text.block(style, f"{summary.size_in_words(grammar)} {told} {summary.unused_in_words(grammar)}")
