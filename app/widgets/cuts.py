"""A decoding, word by word: a bar for each cut, with the slabs on it and the point above."""

from html import escape

import streamlit as st

from ariel_core.spaces.trace import Choice, Cut, Trace
from widgets import text


def show_sentence(trace: Trace) -> None:
    bits = trace.box.bits
    st.html(
        f'<div class="sentence">{escape(text.shown(trace.text))}</div><div class="facts">'
        f"probability <b>{text.power_of_ten(bits)}</b> · <b>{bits:.1f}</b> bits</div>"
    )


def show_cuts(trace: Trace) -> None:
    st.html(f'<ol class="cuts">{"".join(map(_cut, trace.cuts))}</ol>')


def _cut(cut: Cut) -> str:
    slabs = [_slab(rival, "") for rival in cut.rivals] + [_slab(cut.chosen, "chosen")]
    rivals = ", ".join(map(_named, (r for r in cut.rivals[:3] if r.probability >= 1e-4)))
    return (
        f'<li><div class="head"><b>{escape(cut.chosen.token)}</b>'
        f"<span>{escape(text.percent(float(cut.chosen.probability)))}</span>"
        f'<span class="note">axis {cut.axis} · point at {float(cut.position):.3f}</span></div>'
        f'<div class="bar">{"".join(slabs)}<i style="left:{float(cut.position):.3%}"></i></div>'
        + (f'<div class="note">against {rivals}</div>' if rivals else "")
        + "</li>"
    )


def _named(choice: Choice) -> str:
    return escape(f"“{choice.token}” {text.percent(float(choice.probability))}")


def _slab(choice: Choice, style: str) -> str:
    label = escape(choice.token) if choice.probability > 0.06 else ""
    place = f"left:{float(choice.start):.3%};width:{float(choice.probability):.3%}"
    return f'<span class="{style}" style="{place}" title="{_named(choice)}">{label}</span>'
