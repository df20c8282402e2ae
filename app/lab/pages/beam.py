"""Beam search as a set of boxes, beside the largest box of all."""

import streamlit as st

from ariel_core import lab
from ariel_core.engine.framing import frame, prefix_boxes
from ariel_core.lab import reports
from ariel_core.text.vocabulary import END_TOKEN
from ariel_core.viewer.stage import outline
from charts import style
from jobs.turns import shared
from lab import charts, page
from maps import component
from widgets import address, text

FATES = {
    "kept": "kept",
    "finished": "✓ ends",
    "refused": "✗ lacks a keyword",
    "dropped": "✗ dropped",
}

controls = page.head(
    "Beam search is a set of boxes",
    "Each step keeps the largest boxes (blue) and drops the rest (dashed). The box ★ leads to the "
    "most probable sentence, and the beam may drop it.",
)
with controls:
    name, space = page.model(["questions", "toy"])
    width = address.number("Width (1 is greedy)", "width", 3, 1, 32, width=135)
    keywords = address.words("Keywords", "keywords", "", placeholder="none", width=150)
    stepper = st.container(width="content")
    address.example("It misses the best", model="questions", width=3, keywords="", at=2)
    address.example("It fails a keyword", model="toy", width=4, keywords="kitchen", at=6)
    address.example("Greedy", width=1, keywords="", at=1)
language, (picture, panel) = space.language, page.map_and_panel()

with panel, text.alerting():
    beam = shared(lab.beam_search, space, width, keywords=tuple(keywords.split()))
    steps, best = beam.steps, shared(lab.most_probable, space)
    with stepper:
        label = f"Step, of {len(steps)}"
        number = address.number(label, "at", 2, 1, len(steps), is_step=True, width=135)
    step, found, said = steps[number - 1], beam.best, language.vocabulary.decode
    if found is None:
        outcome = "No sentence on the beam had the keywords: nothing steers it towards them."
    elif found.tokens == best.tokens:
        outcome = "The beam finds the most probable sentence."
    elif keywords.strip():
        outcome = "The beam happens to pass a sentence with the keywords."
    else:
        lost = beam.lost_at(best)
        outcome = f"The beam misses the most probable sentence: it drops its box at step {lost}."
    text.block("notice", outcome)
    text.rows(
        text.SentenceRow(
            tag, one.text, f"{one.bits:.1f} bits {text.verdict(one.text, language.grammar)}"
        )
        for tag, one in [("beam", found), ("★", best)]
        if one
    )
    text.note(f"Branch and bound proved ★ by opening {best.opened:,} prefixes. Step {number}:")
    due = (*best.tokens, END_TOKEN)[:number]  # the prefix that the beam should hold at this step
    star, *boxes = prefix_boxes(language, [due, *(h.tokens for h in step)], 2)
    tags = ["★" if h.tokens == due else str(n) for n, h in enumerate(step, 1)]
    rows = [
        text.SentenceRow(tag, said(h.tokens), f"{h.bits:.1f} bits · {FATES[h.fate]}")
        for tag, h in zip(tags, step, strict=True)
    ]
    if "★" not in tags:
        remark = f"{star.bits:.1f} bits · ✗ not on the beam"
        rows.insert(0, text.SentenceRow("★", said(due), remark))
    text.rows(rows)
    overlays = [
        outline(box, "kept" if h.fate in ("kept", "finished") else "dropped", tag)
        for tag, h, box in zip(tags, step, boxes, strict=True)
        if tag != "★"
    ]
    with picture:
        pane = component.pane(name, "", *overlays, outline(star, "box", "★"))
        component.staged("beam", [pane], frame([star, *boxes]))

st.subheader("Training against the beam", anchor=False)
result = reports.stored("ordering", name)
chart, words = st.columns([64, 36], gap="medium")
with chart:
    style.show(charts.ordering(result), "ordering")
with words:
    st.markdown(
        "The task is to put a test sentence's shuffled words back in order. One model is tuned to "
        "pick each next word from those that are left, and the other to keep the whole order on "
        "the beam. The percentages that are exactly right:"
    )
    runs = f"{result['sentences']:,} sentences; 95% intervals over {result['seeds']} seeds."
    page.report(reports.ordering(result), runs, "ordering", name)
