"""Ask a hub model something, and see the map of its replies fill."""

import streamlit as st

from ariel_core.bundled import gallery
from jobs import watch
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
    form = st.form("ask", border=False)
    with form.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="asking"):
        message = st.text_input(
            "Your message, or for a model that cannot chat a text to continue",
            max_chars=1000,
            placeholder="Pick a random letter.",
            key="message",
        )
        model = st.selectbox("Asked of", hub, width=235)
        length = st.number_input("Reply's tokens", 1, recordings.MOST_TOKENS, 24, width=125)
        is_asked = st.form_submit_button("Record", type="primary")
else:
    text.note("This server offers no hub model to ask. The gallery has recordings of some.")

status = st.container(key="job-status")
with status:
    with text.alerting():
        if hub and is_asked:
            recordings.start(model, message, length)
    if job := watch.jobs().get(recordings.SLOT):
        recordings.open_result(job)
    if watch.finished(recordings.SLOT, show_once_it_begins):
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
if report := component.whole_map(recordings.growing()):
    with status, text.alerting():
        recordings.start_from(report)
        st.rerun()
