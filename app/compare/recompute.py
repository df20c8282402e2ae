"""Evaluating the toy models again, and going back to the stored figures."""

import random

import streamlit as st

from compare.model_set import ModelSet
from jobs import watch
from jobs.queue import Job
from widgets import address, text

SLOT = "comparing"
_STORED_POINTS = 10_000
_FIGURES = {"stored": "Stored", "fresh": "Fresh"}


def collect() -> None:
    """Show the job's progress. When it is done, turn the page to its figures."""
    if job := watch.finished(SLOT):
        # A job's folder lasts for as long as the job is held.
        watch.results()[SLOT, "toy", job.arguments["dim"]] = job
        if job.place.get("language") == st.query_params.get("language"):
            st.query_params["figures"] = "fresh"


def latest(language: str, dim: int) -> Job | None:
    job: Job | None = watch.results().get((SLOT, language, dim))
    return job


def show(compared: ModelSet) -> None:
    """Offer to measure a shipped set again, and say which figures are on show."""
    if compared.language != "toy":
        text.note(
            "These are stored. Measuring them again needs VQA's questions, which are not shipped."
        )
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        sizes = {str(n): f"5 seeds of {n:,} points" for n in (200, 1000, 3000, _STORED_POINTS)}
        samples = address.select(
            "Points", "samples", sizes, 1, width=225, label_visibility="collapsed"
        )
        if st.button("Recompute"):
            seed = random.randrange(5, 10**6)  # the stored figures have seeds 0 to 4
            asked = {"dim": compared.dim, "samples": int(samples), "seed": seed}
            watch.start(SLOT, Job("compare", asked))
            st.rerun()
        job = latest("toy", compared.dim)
        if (
            job
            and address.choice("Figures", "figures", _FIGURES, label_visibility="collapsed")
            == "fresh"
        ):
            seed, points = job.arguments["seed"], job.arguments["samples"]
            told = f"These are fresh, from seeds {seed} to {seed + 4} with {points:,} points each."
            if points < _STORED_POINTS:
                told += f" VC is lower for that alone: the stored figures have {_STORED_POINTS:,}."
            text.note(told)
