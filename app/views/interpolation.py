"""How many different good sentences lie on a random line, by dimension."""

import json

import streamlit as st

from ariel_core.language.toy.grammar import LONGEST
from charts import diversity, style
from compare.lineup import KINDS, RESULTS, load_space, shipped_model
from jobs import watch
from jobs.queue import Job
from widgets import text
from widgets.download import csv_button

st.title("How varied is a straight line?", anchor=False)
text.note(
    "Take two random points, decode evenly spaced points between them, and count the distinct "
    "grammatical sentences. More points fall into the same boxes, so the share depends on their "
    f"number, which was not published. Axes past the longest sentence ({LONGEST} words) are hardly "
    "ever cut, so there the curve is flat. Our grammar is a reconstruction of the published."
)
chart, reader = st.columns([63, 37], gap="large")

with chart:
    if "diversity" not in st.session_state:
        st.session_state.diversity = json.loads((RESULTS / "diversity.json").read_bytes())
        st.session_state.points_shown = 100
    with st.container(horizontal=True, vertical_alignment="bottom"), text.alerting():
        lines = st.number_input("Lines", 2, 200, 20, width=130)
        points = st.number_input("Points on a line", 2, 1000, 50, width=140)
        if st.button("Recompute"):
            watch.start("interpolating", Job("diversity", {"lines": lines, "points": points}))
        picker = st.container(width="content")
    with st.container():
        if job := watch.finished("interpolating"):
            new = json.loads((job.folder / "diversity.json").read_bytes())
            st.session_state.points_shown = n = job.arguments["points"]
            st.session_state.diversity = new + [
                r for r in st.session_state.diversity if r["points"] != n
            ]
    names = {shipped_model("toy", name, d): name for name in KINDS for d in (16, 512)}
    rows = [row | {"name": names[row["model"]]} for row in st.session_state.diversity]
    counts = sorted({row["points"] for row in rows})
    default = st.session_state.points_shown
    shown = picker.segmented_control("Points shown", counts, default=default, required=True)
    style.show(diversity.curves(rows, shown), "diversity")
    drawn = next(row["lines"] for row in rows if row["points"] == shown)
    columns = ["model", "d", "lines", "points", "value", "low", "high"]
    with st.container(horizontal=True, vertical_alignment="center"):
        text.note(f"Means of {drawn} lines, with 95% intervals. A Transformer has n·d numbers.")
        csv_button("diversity", columns, lambda: [[row[c] for c in columns] for row in rows])

with reader, st.container(key="panel"), text.alerting():
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        name = st.selectbox("Model", list(KINDS), width=135)
        dims = [row["d"] for row in rows if row["name"] == name and row["points"] == shown]
        dim = st.selectbox("d", dims, dims.index(16), width=85)
        number = st.number_input("Line", 1, drawn, width=70)
        is_open = st.toggle("Read it")
    if is_open:
        from ariel_core.analysis.diversity import random_line, share

        found = random_line(load_space(shipped_model("toy", name, dim), dim), number, shown)
        text.block("notice", f"Line {number} has diversity {share(found):.2f} on {shown} points.")
        text.rows(text.along(found, judged=True))
    else:
        text.note("Any one of the lines behind the chart can be read here.")
