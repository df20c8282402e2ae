"""Evaluating the toy models again, and going back to the stored figures."""

import random
from typing import Any

import streamlit as st

from ariel_core.comparison.shipped import MODEL_SETS
from compare import model_set
from jobs import watch
from jobs.queue import Job
from widgets import address, text

SLOT = watch.Slot("compare", "The new comparison")
_STORED_POINTS = 10_000
_FIGURES = {"stored": "Stored", "fresh": "Fresh"}


def collect() -> None:
    """Show the job's progress. When it is done, turn the page to its figures."""
    languages = [each.query.get("language") for each in watch.pending() if each.slot == SLOT]
    if SLOT.finished() and st.query_params.get("language") in languages:
        st.query_params["figures"] = "fresh"


def latest(name: str) -> Job | None:
    """Return the visitor's last job that measured a shipped set again."""
    language, dim = MODEL_SETS[name]
    return next(reversed(SLOT.done(dim=dim)), None) if language == "toy" else None


def show(name: str) -> None:
    """Offer to measure a shipped set again, and say which figures are on show."""
    language, dim = MODEL_SETS[name]
    if language != "toy":
        text.note(
            "These are stored. Measuring them again needs VQA's questions, which are not shipped."
        )
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        sizes = {str(n): f"with 5 seeds of {n:,} points" for n in (200, 1000, 3000, _STORED_POINTS)}
        hidden: dict[str, Any] = {"label_visibility": "collapsed"}
        is_asked = st.button("Recompute")
        samples = address.select("Points", "samples", sizes, 1, width=260, **hidden)
        if is_asked:
            seed = random.randrange(5, 10**6)  # the stored figures have seeds 0 to 4
            asked = {"dim": dim, "samples": int(samples), "seed": seed}
            SLOT.start(Job("compare", asked, lambda job: model_set.read(name, job.folder)))
            st.rerun()
        job = latest(name)
        if job and address.choice("Figures", "figures", _FIGURES, **hidden) == "fresh":
            seed, points = job.arguments["seed"], job.arguments["samples"]
            told = f"These are fresh, from seeds {seed} to {seed + 4} with {points:,} points each."
            if points < _STORED_POINTS:
                told += f" The stored ones have {_STORED_POINTS:,}. Fewer points repeat less and"
                told += " use fewer words, so U and V are higher and VC is lower for that alone."
            text.note(told)
