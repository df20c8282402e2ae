"""How many different good sentences lie on a random line, by dimension."""

import streamlit as st

from ariel_core.comparison import shipped
from ariel_core.comparison.diversity import COLUMNS
from ariel_core.evaluation.published import DIVERSITY_FLOOR
from ariel_core.viewer import figures
from compare import lines, model_set
from jobs import watch
from widgets import address, text, viewer
from widgets.download import csv_button

with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    st.title("How varied is a straight line?", anchor=False)
    language = model_set.choose({"toy": "Toy", "questions": "Questions"}, resets=["d"], width=170)
    is_own, grammar = not isinstance(language, str), lines.grammar_of(language)
    dims = list(map(str, lines.OWN_DIMS if is_own else shipped.DIMS))
    d = int(address.select("d", "d", dims, dims.index("16"), width=85))
    number = address.number("Line to read", "line", 1, 1, 200, width=125)
    with st.popover("Measuring"):
        count = address.number("Lines", "lines", shipped.LINES, 2, 200)
        points = address.number("Points on a line", "points", shipped.POINTS, 2, 1000)

finding = st.container()
chart, reader = st.columns(2, gap="large")
with chart, text.alerting():
    lines.collect()
    curve = lines.curve(language, count, points)
    if curve is None and not watch.is_working(lines.SLOT):
        text.block(
            "notice", f"The curve for {count} lines of {points} points is yet to be measured."
        )
        is_first_look = is_own and st.session_state.get("looked_at") != language
        st.session_state.looked_at = language
        if st.button("Measure it", type="primary") or is_first_look:
            lines.start(language, count, points)
            st.rerun()
    if curve:
        drawn = figures.curve(curve, d, list(map(int, dims)), is_toy=language == "toy")
        viewer.figure("curve", drawn, {"d": str(d)})
        text.note(f"{curve.caption} Click a marker to read a line at its d.")

near = curve.rows_near(d) if curve else {}
with reader:
    read = {}
    with st.spinner("Decoding the lines"), text.alerting():
        for name, (model, dim) in lines.models_near(language, d).items():
            stored = near[name].first_line if near and number == 1 else None
            read[name] = dim, stored or lines.line(model, dim, number, points)
    if not read:
        st.stop()
    viewer.figure("strips", figures.strips(read), address.carried("at"))
    grey = ", and a low grey one is ungrammatical" if grammar else ""
    text.note(
        f"Line {number} of each space. A segment is a sentence{grey}. Point at one to read it."
    )

if curve:
    with finding:
        text.block("finding", curve.finding(d))
    table = [row[: len(COLUMNS)] for row in curve.rows]
    csv_button("diversity", COLUMNS, lambda: table)
if language == "toy":
    caveat = (
        f"The published curve falls to {DIVERSITY_FLOOR}, for a number of points that is not "
        "given, and our grammar is a reconstruction of the published one."
    )
elif grammar:
    caveat = "Only the sentences that the model's grammar accepts count."
else:
    caveat = "There is no grammar to judge by, so any distinct sentence counts, even nonsense."
text.note(
    "A line joins two random points, drawn as each space draws them. More points fall into the "
    "same boxes, so the share depends on their number. Axes past the longest sentence are hardly "
    f"ever cut, so there the curve is flat. A Transformer has d axes for each word. {caveat}"
)
for column, (name, (_, line)) in zip(st.columns(len(read)), read.items(), strict=True):
    with column, st.container(height=420, border=False):
        text.titled(name, f"line {number}")
        decoded = (segment.sentence for segment in line for _ in range(segment.points))
        text.rows(text.along(decoded, grammar))
