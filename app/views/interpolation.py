"""How many different good sentences lie on a random line, by dimension."""

from collections.abc import Sequence

import streamlit as st

from ariel_core.comparison import shipped
from ariel_core.comparison.diversity import COLUMNS, Diversity, LineSegment, random_line
from ariel_core.evaluation.published import DIVERSITY_FLOOR
from ariel_core.grammars.judge import judge_of
from ariel_core.viewer import figures
from compare import model_set
from jobs import watch
from jobs.queue import Job
from jobs.turns import shared
from maps import models, planes
from widgets import address, text, viewer
from widgets.download import csv_button

SLOT = watch.Slot("interpolation", "The new diversity curve")
OWN_DIMS = (1, 2, 4, 8, 16, 32)


def read_curve(job: Job) -> Diversity:
    return shipped.read_curves(job.folder / "curve.jsonl")[0]


def line_of(name: str) -> tuple[int, Sequence[LineSegment]]:
    """Return a space's line with its d, which for a rival is the nearest that it has."""
    dim = d if name == "AriEL" else width
    if curve and number == 1:
        return dim, curve.rows_near(d)[name].first_line
    space, judge = planes.load_space(named[name], dim), judge_of(grammar) if grammar else None
    return dim, shared(random_line, space, number, points, judge)


with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
    st.title("How varied is a straight line?", anchor=False)
    language = model_set.choose({"toy": "Toy", "questions": "Questions"}, resets=["d"], width=170)
    folder = models.folder_of(language)  # of a visitor's model, or a teacher's
    dims = OWN_DIMS if folder else shipped.DIMS
    d = int(address.select("d", "d", list(map(str, dims)), dims.index(16), width=85))
    number = address.number("Line to read", "line", 1, 1, 200, width=125)
    with st.popover("Measuring"):
        count = address.number("Lines", "lines", shipped.LINES, 2, 200)
        points = address.number("Points on a line", "points", shipped.POINTS, 2, 1000)

shipped_set = None if folder else f"{language}-{shipped.nearest_width(language, d)}"
named, width = planes.models_of(shipped_set or language)
grammar = planes.load_space(named["AriEL"], width).grammar
asked = {"models": str(folder or language), "lines": count, "points": points, "dims": dims}
finding = st.container()
chart, reader = st.columns(2, gap="large")
with chart, text.alerting():
    SLOT.finished()
    known = [] if folder else shipped.curves(language)
    known = [*known, *(job.result for job in SLOT.done(**asked))]
    curve = next((each for each in known if (each.lines, each.points) == (count, points)), None)
    if curve is None and not SLOT.is_working():
        text.block("notice", f"The curve for {count} lines of {points} points is not measured yet.")
        is_first_look = folder and st.session_state.get("looked_at") != language
        st.session_state.looked_at = language
        if st.button("Measure it", type="primary") or is_first_look:
            SLOT.start(Job("diversity", asked, read_curve))
            st.rerun()
    if curve:
        drawn = figures.curve(curve, d, dims, is_toy=language == "toy")
        viewer.figure("curve", drawn, {"d": str(d)})
        text.note(f"{curve.caption} Click a marker to read a line at its d.")

with reader:
    read = {}
    with text.alerting():
        read = {name: line_of(name) for name in named}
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
said = {name: [s.sentence for s in read[name][1] for _ in range(s.points)] for name in read}
with st.container(key="lines"):
    text.side_by_side(said, lambda name: text.along(said[name], grammar))
