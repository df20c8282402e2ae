"""A visitor's jobs on the page: starting one, its progress, and how it ended.

Jobs belong to the browser and not to the session, so they are found again after a reload.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import streamlit as st

from jobs.queue import Job
from storage import visitors
from widgets import text

Extra = Callable[[Job], None]  # it draws below a job's progress bar


class Slot(NamedTuple):
    """The place for one job of each visitor: the path of its page, and what the job makes."""

    page: str
    makes: str

    def job(self) -> Job | None:
        """Return the job that is at work, or whose end the visitor has yet to be told of."""
        return next((each.job for each in pending() if each.slot == self), None)

    def is_working(self) -> bool:
        return (job := self.job()) is not None and job.state == "working"

    def start(self, job: Job) -> None:
        """Queue a job for this visitor. It cancels the one that they had here."""
        job.owner = visitors.current()
        job.submit(replacing=self.job())
        self.dismiss()
        _started.append(Started(job, self, st.query_params.to_dict()))

    def dismiss(self) -> None:
        for each in pending():
            each.is_pending = each.slot != self

    def finished(self, extra: Extra | None = None) -> Job | None:
        """Show how the job is doing. Once it has succeeded, hand it over, once."""
        if (job := self.job()) is None:
            return None
        if job.state == "working":
            progress(job, extra)
            return None
        self.dismiss()
        if job.state == "failed":
            text.alert(job.news["problem"])
        elif job.state == "cancelled":
            what = "Stopped. What it had is kept." if job.result else "Cancelled. Nothing changed."
            text.block("notice", what)
        return job if job.state == "done" else None

    def done(self, **arguments: object) -> list[Job]:
        """Return the visitor's jobs here that succeeded with these arguments, the oldest first."""
        jobs = (each.job for each in _own() if each.slot == self and each.job.state == "done")
        return [job for job in jobs if arguments.items() <= job.arguments.items()]


@dataclass
class Started:
    job: Job
    slot: Slot
    query: dict[str, str]  # of the page at that time
    is_pending: bool = True


_started = deque[Started](maxlen=500)  # the latest of all visitors, with their results


def _own() -> list[Started]:
    return [each for each in list(_started) if each.job.owner == visitors.current()]


def pending() -> list[Started]:
    return [each for each in _own() if each.is_pending]


@st.fragment(run_every=0.7)
def progress(job: Job, extra: Extra | None = None, name: str = "") -> None:
    job.seen_at = time.monotonic()  # for a browser that refuses our cookie
    if job.state != "working":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(1.0, float(job.news["done"])), text=f"{name}{job.news['step']}")
        label = "Stop and keep" if job.result else "Cancel"
        st.button(label, key=f"cancel-{job.task}", on_click=job.cancel)
    if extra:
        extra(job)
