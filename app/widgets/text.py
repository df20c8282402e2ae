"""Text on the page. Whatever a user or a model wrote goes through here, and never into Markdown."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from itertools import groupby
from typing import NamedTuple

import streamlit as st

from ariel_core.comparison.style import looks_of
from ariel_core.errors import ArielError, Option, located, worded
from ariel_core.grammars.judge import judge_of
from ariel_core.text.normal_form import EMPTY_LABEL
from ariel_core.text.word_diff import LOST, mark_changes
from storage.places import without_paths

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def shown(sentence: str) -> str:
    return sentence.replace("\n", " ↵ ") or EMPTY_LABEL


def block(style: str, text: str) -> None:
    st.html(f'<div class="{style}">{escape(text)}</div>')


def titled(title: str, remark: str) -> None:
    st.html(f'<b dir="auto">{escape(title)}</b> <span class="note">{escape(remark)}</span>')


def note(text: str) -> None:
    block("note", text)


def alert(message: str) -> None:
    st.html(f'<div class="notice" role="alert">{escape(without_paths(message))}</div>')


@contextmanager
def alerting(wording: Callable[[Option], str] | None = None) -> Iterator[None]:
    """Show bad input as a message where the result would have been, in any `wording`."""
    try:
        yield
    except ArielError as error:
        alert(worded(error, wording) if wording else str(error))


class SentenceRow(NamedTuple):
    tag: str
    sentence: str
    remark: str = ""
    against: str | None = None  # words that differ from this sentence are marked


def verdict(sentence: str, grammar: str | None) -> str:
    """Return "✗ ungrammatical" if there is a grammar and it rejects the sentence, or nothing."""
    return "✗ ungrammatical" if grammar and not judge_of(grammar)(sentence) else ""


def reconstruction(original: str, copy: str, tag: str = "") -> SentenceRow:
    return SentenceRow(tag, copy, "exact" if copy == original else "✗ differs", original)


def along(sentences: Iterable[str], grammar: str | None = None) -> Iterator[SentenceRow]:
    """Yield rows for the points of a line: repeats are counted, and changes marked."""
    before = None
    for n, (sentence, same) in enumerate(groupby(sentences), 1):
        times = len(list(same))
        remark = f"{verdict(sentence, grammar)} {f'× {times}' if times > 1 else ''}"
        yield SentenceRow(str(n), sentence, remark.strip(), before)
        before = sentence


def rows(items: Iterable[SentenceRow]) -> None:
    st.html(_listing(items))


def _listing(items: Iterable[SentenceRow]) -> str:
    html = []
    for row in items:
        text = escape(shown(row.sentence))
        if row.against is not None and row.sentence:
            text = "".join(
                (f"<mark>{escape(word)}</mark>" if new else escape(word)) + space
                for word, new, space in mark_changes(shown(row.against), shown(row.sentence))
            )
        tag = f'<span class="tag">{escape(row.tag)}</span>' if row.tag else ""
        style = "wrong" if row.remark.startswith("✗") else ""
        html.append(
            f'<li class="{style}">{tag}<span class="text" dir="auto">{text}</span>'
            f'<span class="note">{escape(row.remark)}</span></li>'
        )
    listing = f'<ol class="rows">{"".join(html)}</ol>'
    key = f'<div class="note">{LOST} marks where words were lost.</div>'
    return listing + key if f"<mark>{LOST}</mark>" in listing else listing


def side_by_side(names: Collection[str], rows_of: Callable[[str], Iterable[SentenceRow]]) -> None:
    """Show a column for each of some spaces, with their rows level. A refusal stands above them."""
    looks, listed = looks_of(names), {name: list[SentenceRow]() for name in names}
    for name in names:
        with alerting(), located(name):
            listed[name] = list(rows_of(name))
    sections = "".join(
        f'<section><b class="model" style="--model:{looks[name].colour}">{escape(name)}</b>'
        f"{_listing(items)}</section>"
        for name, items in listed.items()
    )
    longest = max(map(len, listed.values()))
    st.html(f'<div class="side-by-side" style="--rows:{longest}">{sections}</div>')


def power_of_ten(bits: float) -> str:
    """Write 2^-bits as a number, even where a float would be zero.

    >>> power_of_ten(2), power_of_ten(2000)
    ('0.25', '8.7 × 10⁻⁶⁰³')
    """
    if bits < 10:
        return f"{2**-bits:.3g}"
    exponent, rest = divmod(-bits * math.log10(2), 1)
    digits, carry = f"{10**rest:.1e}".split("e")
    power = str(int(exponent) + int(carry))
    return f"{digits} × 10{power.translate(_RAISED)}"
