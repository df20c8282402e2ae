"""Ask a hub model something, and see the map of its replies fill."""

import streamlit as st

from ariel_core.bundled import gallery
from jobs.queue import Job
from maps import component, models
from storage import store
from user_models import recordings
from widgets import text


def show_once_it_begins(job: Job) -> None:
    if recordings.open_result(job):
        st.rerun()


hub = sorted(models.HUB, key=lambda name: not models.start_of(name).get("chat"))
if hub:
    st.session_state.setdefault("query", {"model": hub[0], "text": "", "length": "24"})
else:
    text.note("This server offers no hub model to ask. The gallery has recordings of some.")

status = st.container(key="job-status")
with status:
    with text.alerting():
        if query := st.session_state.pop("new_query", None):
            recordings.start(query)
            st.session_state.query = query  # if the job fails, the message is still there
    if job := recordings.SLOT.job():
        recordings.open_result(job)
    if recordings.SLOT.finished(show_once_it_begins):
        text.block(
            "notice",
            f"Done. It is kept among your models, until {store.DAYS} days after it was last "
            "opened. Share gives its link.",
        )

if job and job.state == "working" and not job.result:
    st.stop()  # a map of something else would be taken for the answer
if "model" not in st.query_params:
    st.query_params.from_dict(component.whole_square(next(iter(gallery()))))
    component.follow_address()
if report := component.whole_map(recordings.growing(), st.session_state.get("query")):
    with status, text.alerting():
        recordings.start_from(report)
        st.rerun()
