"""A visitor's jobs on the page: starting one, its progress, and how it ended."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from jobs.queue import Job
from widgets import text


def start(slot: str, task: str, **arguments: Any) -> None:
    """A visitor has one job in each slot. A new one cancels the one before."""
    if earlier := st.session_state.get(slot):
        earlier.cancel()
    st.session_state[slot] = Job(task, **arguments)


def finished(slot: str, extra: Callable[[Job], None] = lambda _: None) -> Job | None:
    """Show how the slot's job is doing. Once it has succeeded, hand it over, once."""
    job: Job | None = st.session_state.get(slot)
    if job is None:
        return None
    if job.state == "working":
        _progress(job, extra)
        return None
    del st.session_state[slot]
    if job.state == "failed":
        text.alert(job.news["problem"])
    elif job.state == "cancelled":
        text.block("notice", "Cancelled. Nothing was changed.")
    return job if job.state == "done" else None


@st.fragment(run_every=0.7)
def _progress(job: Job, extra: Callable[[Job], None]) -> None:
    if job.state != "working":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(1.0, float(job.news["done"])), text=job.news["step"])
        st.button("Cancel", on_click=job.cancel)
    extra(job)
