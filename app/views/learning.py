"""Why AriEL? An AE and a VAE learn a square of sentences, beside the one that AriEL works out."""

import streamlit as st

from ariel_core.comparison.learning import runs
from ariel_core.comparison.learning.sentences import EXAMPLE, read_sentences
from ariel_core.viewer import learning
from jobs import watch
from jobs.queue import Job
from widgets import address, editor, text, viewer

SLOT, TYPED = watch.Slot("learning", "The run on your sentences"), "learning-text"


def follow_latest() -> None:
    """Take the frame out of the address, so that each new one is shown."""
    address.carry({"frame": ""})


def redraw(job: Job) -> None:
    """Draw the page again when the job has a frame that is not on it."""
    if job.news.get("runs") is not st.session_state.get("runs_shown"):
        st.session_state.runs_shown = job.news.get("runs")
        st.rerun()


def runs_on(lines: tuple[str, ...], beta: str) -> bytes:
    """Return all the frames that there are by now, and offer to train the runs that are missing.

    Once a visitor has asked for these sentences, moving β is enough to train its run.
    """
    if lines == read_sentences(EXAMPLE):
        return runs.STORED.read_bytes()
    finished = {name: run for job in SLOT.done(lines=lines) for name, run in job.result.items()}
    asked = {"lines": lines, "names": [name for name in (runs.AE, beta) if name not in finished]}
    if (job := SLOT.job()) and job.arguments == asked:
        st.session_state.learning_asked = lines, beta
        return runs.packed(finished | job.news.get("runs", {}))
    earlier_lines, earlier_beta = st.session_state.get("learning_asked", (None, None))
    has_moved = beta != earlier_beta and lines == earlier_lines
    if not asked["names"]:
        st.session_state.learning_asked = lines, beta
    elif st.button("Train on these", type="primary", on_click=follow_latest) or has_moved:
        SLOT.start(Job("learn", asked, lambda job: job.news["runs"]))
        st.rerun()
    return runs.packed(finished)


st.title(learning.TITLE, anchor=False)
text.block("lead", learning.LEAD)
choices = address.carried("beta", "frame")
beta = choices["beta"] if choices["beta"] in runs.BETAS else runs.USUAL_BETA
squares, side = st.columns([6, 1.1])
if "learning" not in st.session_state:  # the kept text may be one that is refused
    st.session_state.learning = learning.figure(read_sentences(EXAMPLE), runs.STORED.read_bytes())
with side:
    typed = editor.live_text("Edit the sentences", TYPED, EXAMPLE, height=340)
    SLOT.finished(redraw)
    with text.alerting():  # the squares stay as they were
        lines = read_sentences(typed)
        st.session_state.learning = learning.figure(lines, runs_on(lines, beta))
    if typed != EXAMPLE:
        st.button("Back to the example", on_click=editor.put, args=(TYPED, EXAMPLE))
with squares:
    viewer.figure("learning-figure", st.session_state.learning, choices)
for column, note in zip(st.columns(len(learning.NOTES)), learning.NOTES, strict=True):
    with column:
        text.note(note)
