"""What adversarial training does to the map, and whether a temperature would have done as well."""

from fractions import Fraction

import streamlit as st

from ariel_core.coding.box import HALF
from ariel_core.evaluation import published
from ariel_core.lab import reports
from ariel_core.lab.experiments.gans import GENERATORS
from ariel_core.search.window import CubePlane
from ariel_core.viewer.stage import SQUARE
from charts import style
from lab import charts, page
from maps import component
from widgets import address

PLANES = {"words": CubePlane((HALF, Fraction(1, 10), *[HALF] * 14), (2, 3)), "whole": SQUARE}
LOOKS = {"words": "words 3 and 4", "whole": "the whole language"}

controls = page.head(
    "A GAN's objective redraws the borders",
    "SeqGAN and the Gumbel GAN both start from the toy model and move its borders to please a "
    "discriminator. A temperature alone also trades quality against diversity, so a GAN has won "
    "only where its curve lies above that of maximum likelihood.",
)
with controls:
    plane = PLANES[address.choice("Look at", "look", LOOKS)]
panes = [component.pane(model, title) for title, model in GENERATORS.items()]
component.staged("triplets", panes, plane=plane)

left, right = st.columns(2, gap="large")
with left:
    st.subheader("Quality against diversity", anchor=False)
    result = reports.stored("gans")
    style.show(charts.quality(result), "quality-diversity")
    method = (
        "A sentence is in the language if it parses and has no forbidden pair of words. Large "
        f"markers are temperature 1; each is {result['samples']:,} samples, with a 95% interval."
    )
    page.report(reports.gans(result), method, "gans")
with right:
    st.subheader("The oracle experiment", anchor=False)
    result = reports.stored("oracle")
    style.show(charts.oracle(result), "oracle")
    method = (
        "A random LSTM makes the data and scores the samples; each marker is one seed. "
        "A gain is nats saved, with a 95% interval. "
        f"Published: {published.ORACLE}. Our oracle is another draw, so only differences compare."
    )
    page.report(reports.oracle(result), method, "oracle")
