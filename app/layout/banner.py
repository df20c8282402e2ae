"""A visitor's jobs, above every page but the one that each belongs to."""

import streamlit as st

from jobs import watch
from layout import menu
from maps import component
from storage import store
from widgets import text


def show(page: str) -> None:
    for each in watch.pending():
        if each.slot.page != page and each.job.state == "cancelled":
            each.slot.dismiss()
        elif each.slot.page != page:
            with st.container(key=f"job-{each.slot.page}"):
                _show(each)


def _show(started: watch.Started) -> None:
    job, slot = started.job, started.slot
    if job.state == "working":
        watch.progress(job, name=f"{slot.makes}: ")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.state == "failed":
            text.alert(f"{slot.makes} was not made. {job.news['problem']}")
        elif isinstance(job.result, store.StoredModel):
            text.block("notice", f"“{job.result.title}” is ready. {job.result.summary}")
            if st.button("Open on the map", key=f"open-{slot.page}", type="primary"):
                slot.dismiss()
                component.open_on_map(job.result.name)
        else:
            text.block("notice", f"{slot.makes} is ready.")
            if st.button("Show it", key=f"show-{slot.page}", type="primary"):
                st.switch_page(menu.by_path()[slot.page], query_params=started.query)
        st.button("Dismiss", key=f"dismiss-{slot.page}", on_click=slot.dismiss)
