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
    reason = ""
    if not compared.reports:
        reason = "These figures were measured for you just now."
    elif compared.language != "toy":
        reason = "Measuring these again needs VQA's questions, which are not shipped."
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label, sizes = "Points for each of 5 seeds", ["200", "1000", "3000", str(_STORED_POINTS)]
        samples = int(address.select(label, "samples", sizes, 1, width=190, disabled=bool(reason)))
        if st.button("Recompute", disabled=bool(reason)):
            seed = random.randrange(5, 10**6)  # the stored figures have seeds 0 to 4
            asked = {"dim": compared.dim, "samples": samples, "seed": seed}
            watch.start(SLOT, Job("compare", asked))
            st.rerun()
        job = None if reason else latest("toy", compared.dim)
        if job and address.choice("Figures", "figures", _FIGURES) == "fresh":
            seed, points = job.arguments["seed"], job.arguments["samples"]
            reason = (
                f"These are fresh, from seeds {seed} to {seed + 4} with {points:,} points each."
            )
            if points < _STORED_POINTS:
                reason += (
                    f" VC is lower for that alone: the stored figures have {_STORED_POINTS:,}."
                )
        text.note(reason)
