"""AriEL beside an AE, a VAE and a Transformer."""

import random

import streamlit as st

import visitors
from compare import figures, lineup, sentences, spaces, summary
from jobs import watch
from jobs.queue import Job
from own import store
from widgets import address, text

SHIPPED = {
    "Toy, d = 16": ("toy", 16),
    "Toy, d = 512": ("toy", 512),
    "Questions, d = 16": ("questions", 16),
}
SECTIONS = {"Spaces": spaces.show, "Sentences": sentences.show, "Metrics": figures.show}
fresh: dict[str, lineup.Lineup] = st.session_state.setdefault("lineups", {})
own = {each.title: each for each in store.of(visitors.current()) if lineup.has_own(each)}

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.title("What each latent space trades", anchor=False)
    options = [*SHIPPED, *own]
    choice = address.choice("Language", "language", options, label_visibility="collapsed")
    if choice in own:
        store.touch(own[choice])
        four = lineup.own(own[choice].folder)
    else:
        four = fresh.get(choice) or lineup.stored(*SHIPPED[choice])
    with st.popover("Recompute", disabled=not four.is_toy), text.alerting():
        samples = st.select_slider("Points for each of 5 seeds", [200, 1000, 3000, 10_000], 1000)
        if st.button("Start", type="primary"):
            seed = random.randrange(1, 10)
            asked = {"models": four.models, "dim": four.dim, "samples": samples, "seed": seed}
            watch.start("comparing", Job("compare", asked))

with st.container():
    if job := watch.finished("comparing"):
        models, dim = job.arguments["models"], job.arguments["dim"]
        fresh[f"Toy, d = {dim}"] = lineup.computed("toy", dim, models, job.folder)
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
