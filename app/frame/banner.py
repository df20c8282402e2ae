"""A visitor's jobs, above every page but the one that each belongs to."""

from typing import NamedTuple

import streamlit as st

from jobs import watch
from jobs.queue import Job
from maps import component
from own import model_list
from storage import store
from widgets import text


class _Slot(NamedTuple):
    page: str  # its path in an address
    script: str
    work: str


_SLOTS = {
    "training": _Slot("your_text", "views/your_text.py", "Your model"),
    "recording": _Slot("replies", "views/replies.py", "Your recording"),
    "comparing": _Slot("compare", "views/compare.py", "The new comparison"),
    "interpolating": _Slot("interpolation", "views/interpolation.py", "The new diversity curve"),
    "racing": _Slot("agent", "lab/pages/agent.py", "The agents' race"),
}


def show(page: str) -> None:
    for name, job in list(watch.jobs().items()):
        slot = _SLOTS[name]
        if job.state == "cancelled" and slot.page != page:
            _dismiss(name)
        elif slot.page != page:
            with st.container(key=f"job-{name}"):
                if job.state == "working":
                    watch.progress(job, name, name=f"{slot.work}: ")
                else:
                    _ended(job, name, slot)


def _dismiss(name: str) -> None:
    watch.jobs().pop(name, None)


def _ended(job: Job, name: str, slot: _Slot) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.state == "failed":
            text.alert(f"{slot.work} was not made. {job.news['problem']}")
        elif isinstance(job.result, store.About):
            text.block("notice", f"“{job.result.title}” is ready. {job.result.summary}")
            if st.button("Open on the map", key="open-trained", type="primary"):
                _dismiss(name)
                component.follow_address()
                model_list.open_on_map(job.result)
        else:
            text.block("notice", f"{slot.work} is ready.")
            if st.button("Show it", key=f"show-{name}", type="primary"):
                st.switch_page(slot.script, query_params=job.place)
        st.button("Dismiss", key=f"dismiss-{name}", on_click=_dismiss, args=(name,))
