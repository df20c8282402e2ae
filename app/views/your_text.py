"""A model of the visitor's own sentences, or of their grammar."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from ariel_core.errors import ArielError
from ariel_core.models.caption import LONGEST_CREDIT, LONGEST_TITLE, caption_of
from ariel_core.models.kinds.ngram import DEFAULT_ORDER, MAX_ORDER
from charts import style
from jobs.queue import Job
from maps import component
from storage import store, visitors
from user_models import grammars, making, model_list, preview
from widgets import address, editor, text

SOURCES = {"sentences": "Sentences", "grammar": "A grammar"}
METHODS = {
    "Counts": "At once. Only your sentences get a box.",
    "N-gram": "At once. New sentences of your words get a box too.",
    "LSTM": "About a minute for 10,000 sentences. Every sentence gets a box.",
    "LSTM and the three rivals": "Several minutes. Adds an AE, a VAE and a Transformer.",
}


def show_loss(job: Job) -> None:
    if losses := job.news.get("losses"):
        steps, bits = zip(*losses, strict=True)
        curve = {"loss": style.Series(steps, bits)}
        style.show(style.lines(curve, "step", "bits a sentence", 240, showlegend=False), "loss")


@st.dialog("Stop the training?")
def ask_to_replace(start: Callable[[], None]) -> None:
    text.alert("A model of yours is still being made. Stop it, and make this one instead?")
    if st.button("Stop it and go on", type="primary"):
        with text.alerting(preview.as_control):
            start()
            st.rerun()


def train(start: Callable[[], None]) -> None:
    if making.SLOT.is_working():
        ask_to_replace(start)
    else:
        start()


def from_sentences() -> None:
    with left:
        pasted = editor.live_text("Paste sentences", "pasted", height=120)
        upload = st.file_uploader("Or upload text, Word, HTML, subtitles or a table")
        with st.container(gap="xsmall"):
            read = preview.show(pasted, upload)
    with right, text.alerting(preview.as_control):
        with st.container(horizontal=True):
            title, credit = (
                st.text_input(label, max_chars=most, live=True, **editor.kept(label.lower()))
                for label, most in [("Title", LONGEST_TITLE), ("Credit", LONGEST_CREDIT)]
            )
        with st.container(gap="xxsmall"):
            method = st.radio("Model", METHODS, horizontal=True, **editor.kept("method", "Counts"))
            text.note(METHODS[method])
        order = None
        if method == "N-gram":
            orders, kept = range(1, MAX_ORDER + 1), editor.kept("order", DEFAULT_ORDER)
            order = st.radio("Order: how many words in a row", orders, horizontal=True, **kept)
        with st.container(horizontal=True, vertical_alignment="center"):
            is_asked = st.button("Make the model", type="primary")
            keep_case = st.checkbox("Keep capitals and spacing", **editor.kept("keep-case", True))
        if is_asked and read:
            given = visitor, read, keep_case, caption_of(title, credit)
            if method.startswith("LSTM"):
                train(partial(making.start_training, *given, with_rivals=method != "LSTM"))
            else:
                component.open_on_map(making.add_counts(*given, order=order).name)
        elif is_asked and not (upload or pasted.strip()):  # else the preview says what is wrong
            raise ArielError("There is no sentence to make it from. Paste some, or upload a file.")


def from_grammar() -> None:
    with left:
        draft = grammars.edit(visitor)
        remarks = st.container(key="grammar-remarks", gap="xsmall")
    with right:
        is_sound = grammars.show(draft, remarks)
    with left, text.alerting():
        with st.container(horizontal=True):
            is_kept = st.button("Keep it as a model", type="primary", disabled=not is_sound)
            is_asked = st.button("Run the published experiment", disabled=not is_sound)
        text.note(
            "The experiment samples sentences, and trains an LSTM and the three rivals on them for "
            "about ten minutes. Compare and Interpolation then judge the four by this grammar."
        )
        if is_sound and is_kept:
            component.open_on_map(making.add_grammar(visitor, draft).name)
        if is_sound and is_asked:
            train(partial(making.start_experiment, visitor, draft))


visitor = visitors.current()
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Put your own text on the map", anchor=False, width="content")
    source = address.choice("Make it from", "source", SOURCES, label_visibility="collapsed")
left, right = st.columns(2, gap="large")
(from_grammar if source == "grammar" else from_sentences)()

with left if source == "grammar" else right:
    if job := making.SLOT.finished(show_loss):
        text.block("notice", f"“{job.result.title}” is ready. {job.result.summary}")
        show_loss(job)
with right:
    st.subheader("Your models", anchor=False)
    text.note(
        f"They are kept on this server until {store.DAYS} days after they were last opened. Only "
        "this browser lists them, but a link to one on the map opens it for whoever holds the link."
    )
    with st.container():
        model_list.show(visitor)
    with st.expander("Load a model that you downloaded"), text.alerting():
        saved = st.file_uploader("Its zip file", type="zip")
        text.note("A recording or a model from the command line will do too: zip its folder.")
        if st.button("Load it"):
            if saved is None:
                raise ArielError("Choose a zip file first.")
            component.open_on_map(making.add_zip(visitor, saved, saved.name).name)
