"""AriEL beside an AE, a VAE and a Transformer."""

import random

import streamlit as st

from compare import figures, lineup, sentences, spaces, summary
from jobs import watch
from widgets import address, text

SHIPPED = {
    "Toy, d = 16": ("toy", 16),
    "Toy, d = 512": ("toy", 512),
    "Questions, d = 16": ("questions", 16),
}
SECTIONS = {"Spaces": spaces.show, "Sentences": sentences.show, "Metrics": figures.show}
fresh: dict[str, lineup.Lineup] = st.session_state.setdefault("lineups", {})

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("What each latent space trades", anchor=False)
    options = list(SHIPPED | fresh)
    choice = address.choice("Language", "language", options, label_visibility="collapsed")
    four = fresh.get(choice) or lineup.stored(*SHIPPED[choice])
    with st.popover("Recompute", disabled=not four.is_toy), text.alerting():
        samples = st.select_slider("Points for each of 5 seeds", [200, 1000, 3000, 10_000], 1000)
        if st.button("Start", type="primary"):
            seed = random.randrange(1, 10)
            watch.start(
                "comparing", "compare", models=four.models, dim=four.dim, samples=samples, seed=seed
            )

with st.container():
    if job := watch.finished("comparing"):
        models, dim = job.arguments["models"], job.arguments["dim"]
        fresh[f"Toy, d = {dim}"] = lineup.computed("toy", dim, models, job.folder, keep=None)
        four = fresh.get(choice, four)
        text.block("notice", f"The figures and pictures for d = {dim} are now your own fresh ones.")

summary.show(four)
with st.container(horizontal=True, vertical_alignment="center"):
    section = address.choice("Show", "section", SECTIONS, label_visibility="collapsed")
    if section == "Spaces":
        st.markdown(
            "**Hover** to read a dot. **Click** anywhere to decode that place, or **drag** a line."
        )
with text.alerting():
    SECTIONS[section](four)
