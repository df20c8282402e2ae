"""Even point sets on the map, and how much steadier they make an estimate."""

from fractions import Fraction
from statistics import fmean

import numpy as np
import streamlit as st

from ariel_core import lab
from ariel_core.lab import reports
from ariel_core.lab.methods.even_sampling import POINT_SETS
from ariel_core.lab.verdicts import in_words, relative_error
from ariel_core.viewer.stage import Overlay
from charts import style
from jobs.turns import shared
from lab import charts, page
from maps import component
from widgets import address, text

METHODS = {"lattice": "lattice", "sobol": "Sobol"}
CHARTS = {"sobol": "Sobol", "lattice": "lattice", "sorted": "sorted"}

controls = page.head(
    "When do even points steady an estimate?",
    "Independent points clump and leave holes, so some boxes get more than their share. An even "
    "set is as random point by point, but gives each large box nearly its due.",
)
with controls:
    name, space = page.model()
    method = address.choice("Even set", "method", METHODS)
    n = int(address.choice("Points", "n", ["16", "64", "128"], default=1))
    seed = address.number("Seed", "seed", 0, 0, 9999, width=130)
    address.example("Where it helps least", model="questions", n=16)

square = reports.stored("even", name)["square"]
(stored,) = (row for row in square["rows"] if row["n"] == n)
margin, cells = square["margin"], len(reports.MODELS) * len(square["rows"]) * len(METHODS)
error = relative_error(stored[method], margin, cells)
text.block(
    "finding",
    f"The {METHODS[method]} set is {'steadier' if error.high < 1 else 'not clearly steadier'}: "
    f"over {square['repeats']} sets, the error of its mean length is {in_words(error, '.0%')} of "
    "that of independent points. Below is one set of each.",
)

truth, panes = square["words"], []
for way in ("independent", method):
    places = POINT_SETS[way](n, 2, np.random.default_rng(seed))
    specks = Overlay("specks", [tuple(map(Fraction, place)) for place in places])
    sentences = shared(lab.even_sample, space, n, method=way, seed=seed)
    mean = fmean(len(sentence.split()) for sentence in sentences)
    title = f"{way.title()}: mean length {mean:.2f} (true mean {truth['mean']:.2f})"
    panes.append(component.pane(name, title, specks))
component.staged("twins", panes)
text.note(f"The true mean is from {truth['points']:,} points, and good to ±{truth['margin']:.2f}.")

st.subheader("Why the gain differs", anchor=False)
text.note(
    "An even set gives each of its n large cells a point, and the first words choose the "
    "cell. So it helps most where those words tell the length. An error is a share of that of "
    "independent points."
)
rows = [
    [model, row["n"], f"{row['explained']:.0%}"]
    + [in_words(relative_error(row[way], margin, cells), ".0%") for way in METHODS]
    for model in reports.MODELS
    for row in reports.stored("even", model)["square"]["rows"]
]
header = ["model", "points", "variance of length explained", "lattice error", "Sobol error"]
st.markdown(reports.table(header, rows))

st.subheader("More points, and more axes", anchor=False)
result = reports.stored("even", name)
chart, words = st.columns(2, gap="medium")
with chart:
    shown = address.choice("Chart", "chart", CHARTS)
    style.show(charts.errors(result, shown), "even-sampling")
with words:
    method = (
        "Each figure is an error, as a share of the σ/√n that independent points have in theory, "
        f"over {result['repeats']} sets. Bold is clearly less, and the 95% intervals of a column "
        "hold for all its rows at once. “Sorted” picks its points one axis at a time, spreading "
        "those that face a like choice."
    )
    page.report(reports.even(), method, "even", name)
