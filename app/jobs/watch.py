"""A visitor's jobs on the page: starting one, its progress, and how it ended.

Jobs belong to the browser and not to the session, so they are found again after a reload.
"""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, MutableMapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from cachetools import LRUCache

from jobs.queue import Job
from storage import visitors
from widgets import text

_GRACE = 10  # seconds without a connection before a visitor has left; a reload takes fewer
_MOST_RESULTS = 20  # of one visitor
_MOST_VISITORS = 100  # visitors whose finished jobs wait to be collected


@dataclass
class _Visitor:
    """One visitor's jobs, one in each slot."""

    name: str = ""
    jobs: dict[str, Job] = field(default_factory=dict)
    results: LRUCache[Hashable, Any] = field(default_factory=lambda: LRUCache(_MOST_RESULTS))
    last_seen: float = 0.0

    def is_attended(self) -> bool:
        """Whether the visitor is still there. A tab in the background keeps only its socket."""
        if visitors.is_connected(self.name):
            self.last_seen = time.monotonic()
        return time.monotonic() - self.last_seen < _GRACE


_visitors: OrderedDict[str, _Visitor] = OrderedDict()


def jobs() -> dict[str, Job]:
    """Return this visitor's jobs by slot, and note that the visitor is still there."""
    visitor = _visitors.get(visitors.current())
    if visitor is None:
        return {}
    visitor.last_seen = time.monotonic()
    return visitor.jobs


def results() -> MutableMapping[Hashable, Any]:
    """Return the place where pages keep the results of this visitor's jobs, over a reload."""
    return _visitors.get(visitors.current(), _Visitor()).results


def is_working(slot: str) -> bool:
    job = jobs().get(slot)
    return job is not None and job.state == "working"


def start(slot: str, job: Job) -> None:
    """Queue a job for this visitor. It cancels the one that they had in this slot."""
    visitor = _visitors.setdefault(visitors.current(), _Visitor(visitors.current()))
    _visitors.move_to_end(visitors.current())
    job.is_watched, job.place = visitor.is_attended, st.query_params.to_dict()
    job.owner = visitors.current()
    job.submit(replacing=jobs().get(slot))
    visitor.jobs[slot] = job
    for name, other in list(_visitors.items())[:-_MOST_VISITORS]:
        if all(each.state != "working" for each in list(other.jobs.values())):
            _visitors.pop(name, None)


def finished(slot: str, extra: Callable[[Job], None] = lambda _: None) -> Job | None:
    """Show how the slot's job is doing. Once it has succeeded, hand it over, once."""
    job = jobs().get(slot)
    if job is None:
        return None
    if job.state == "working":
        progress(job, slot, extra)
        return None
    jobs().pop(slot, None)
    if job.state == "failed":
        text.alert(job.news["problem"])
    elif job.state == "cancelled":
        kept = "Stopped. What it had is kept." if job.result else "Cancelled. Nothing was changed."
        text.block("notice", kept)
    return job if job.state == "done" else None


@st.fragment(run_every=0.7)
def progress(
    job: Job, slot: str, extra: Callable[[Job], None] = lambda _: None, name: str = ""
) -> None:
    jobs()  # which tells that a browser without our cookie is still there
    if job.state != "working":
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(min(1.0, float(job.news["done"])), text=f"{name}{job.news['step']}")
        st.button(
            "Stop and keep" if job.result else "Cancel", key=f"cancel-{slot}", on_click=job.cancel
        )
    extra(job)
