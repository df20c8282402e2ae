"""A visitor's jobs, above every page but the one that each belongs to."""

import streamlit as st

from jobs import watch
from jobs.queue import Job
from layout import menu
from maps import component
from storage import store
from user_models import model_list
from widgets import text

_SLOTS = {  # the page that each job belongs to, and what the job makes
    "training": ("your_text", "Your model"),
    "recording": ("replies", "Your recording"),
    "comparing": ("compare", "The new comparison"),
    "interpolating": ("interpolation", "The new diversity curve"),
    "learning": ("learning", "The run on your sentences"),
    "racing": ("agent", "The agents' race"),
}


def show(page: str) -> None:
    for name, job in list(watch.jobs().items()):
        home, work = _SLOTS[name]
        if job.state == "cancelled" and home != page:
            _dismiss(name)
        elif home != page:
            with st.container(key=f"job-{name}"):
                if job.state == "working":
                    watch.progress(job, name, name=f"{work}: ")
                else:
                    _ended(job, name, home, work)


def _dismiss(name: str) -> None:
    watch.jobs().pop(name, None)


def _ended(job: Job, name: str, home: str, work: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.state == "failed":
            text.alert(f"{work} was not made. {job.news['problem']}")
        elif isinstance(job.result, store.StoredModel):
            text.block("notice", f"“{job.result.title}” is ready. {job.result.summary}")
            if st.button("Open on the map", key="open-trained", type="primary"):
                _dismiss(name)
                component.follow_address()
                model_list.open_on_map(job.result)
        else:
            text.block("notice", f"{work} is ready.")
            if st.button("Show it", key=f"show-{name}", type="primary"):
                st.switch_page(menu.by_path()[home], query_params=job.place)
        st.button("Dismiss", key=f"dismiss-{name}", on_click=_dismiss, args=(name,))
