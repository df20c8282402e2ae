"""A model of the visitor's own sentences, or of their grammar."""

import io

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ariel_core.corpus.text import SourceText
from ariel_core.errors import ArielError, worded
from ariel_core.models.caption import LONGEST_CREDIT, LONGEST_TITLE, Caption, caption_of
from ariel_core.models.kinds.ngram import DEFAULT_ORDER, MAX_ORDER
from charts import style, training
from jobs import watch
from jobs.queue import Job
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
COUNTED = ("Counts", "N-gram")


def show_loss(job: Job) -> None:
    if losses := job.news.get("losses"):
        style.show(training.loss_curve(losses), "loss")


def choose_order() -> int:
    orders, kept = range(1, MAX_ORDER + 1), editor.kept("order", DEFAULT_ORDER)
    return int(st.radio("Order: how many words in a row", orders, horizontal=True, **kept))


def choose_caption() -> Caption | None:
    left, right = st.columns(2)
    title = left.text_input("Title", max_chars=LONGEST_TITLE, live=True, **editor.kept("title"))
    credit = right.text_input(
        "Credit", max_chars=LONGEST_CREDIT, live=True, **editor.kept("credit")
    )
    return caption_of(title, credit)


def make(
    read: SourceText | None, method: str, order: int | None, shown: making.Presentation
) -> None:
    if read is None:
        raise ArielError("There is no sentence to make it from. Paste some, or upload a file.")
    if method in COUNTED:
        model_list.open_on_map(making.add_counts(visitor, read, shown, order))
    making.start_training(visitor, read, shown, with_rivals=method != "LSTM")


def may_train(is_asked: bool) -> bool:
    """Whether to start training. If that would end a running job, ask first."""
    if is_asked:
        st.session_state.wanted = source
    if st.session_state.get("wanted") != source:
        return False
    if watch.is_working(making.SLOT):
        question = st.empty()
        with question.container(horizontal=True, vertical_alignment="center"):
            text.alert("A model of yours is still being made. Stop it, and make this one instead?")
            is_confirmed = st.button("Stop it and go on", type="primary")
            st.button("Let it finish", on_click=st.session_state.pop, args=("wanted", None))
        if not is_confirmed:
            return False
        question.empty()
    del st.session_state.wanted
    return True


def from_sentences() -> DeltaGenerator:
    """Draw the form for sentences, and return the place for a job's progress."""
    with left:
        pasted = editor.live_text("Paste sentences", "pasted", height=120)
        upload = st.file_uploader("Or upload text, Word, HTML, subtitles or a table")
        caption = choose_caption()
        with st.container(gap="xxsmall"):
            method = st.radio("Model", METHODS, horizontal=True, **editor.kept("method", "Counts"))
            text.note(METHODS[method])
        order = choose_order() if method == "N-gram" else None
        with st.container(horizontal=True, vertical_alignment="center"):
            keep_case = st.checkbox("Keep capitals and spacing", **editor.kept("keep-case", True))
            is_asked = st.button("Make the model", type="primary")

    with right:
        status, read = st.container(), None
        with st.container(gap="xsmall"):
            if upload and pasted.strip():
                text.alert("There is both pasted text and a file. Remove one of them.")
            elif upload:
                read = preview.show(upload.getvalue(), upload.name, upload.file_id)
            elif pasted.strip():
                read = preview.show_pasted(pasted)
            else:
                st.session_state.pop("previewed", None)
                st.session_state.pop("read", None)
        with status:
            try:
                is_refused = read is None and bool(upload or pasted.strip())  # the preview says why
                if not is_refused and (is_asked if method in COUNTED else may_train(is_asked)):
                    make(read, method, order, making.Presentation(keep_case, caption))
            except ArielError as error:
                text.alert(worded(error, preview.as_control))
    return status


def from_grammar() -> DeltaGenerator:
    """Draw the editor of a grammar, and return the place for a job's progress."""
    with left:
        draft = grammars.edit(visitor)
        remarks = st.container(key="grammar-remarks", gap="xsmall")
    with right:
        is_sound = grammars.show(draft, remarks)
    with left:
        with st.container(horizontal=True):
            is_kept = st.button("Keep it as a model", type="primary", disabled=not is_sound)
            is_asked = st.button("Run the published experiment", disabled=not is_sound)
        text.note(
            "The experiment samples sentences, and trains an LSTM and the three rivals on them for "
            "about ten minutes. Compare and Interpolation then judge the four by this grammar."
        )
        with (status := st.container()), text.alerting():
            if is_kept and is_sound:
                model_list.open_on_map(making.add_grammar(visitor, draft))
            if is_sound and may_train(is_asked):
                making.start_experiment(visitor, draft)
    return status


visitor = visitors.current()
with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Put your own text on the map", anchor=False, width="content")
    source = address.choice("Make it from", "source", SOURCES, label_visibility="collapsed")
left, right = st.columns(2, gap="large")
status = from_grammar() if source == "grammar" else from_sentences()

with right:
    st.subheader("Your models", anchor=False)
    text.note(
        f"They are kept on this server until {store.DAYS} days after they were last opened. Only "
        "this browser lists them, but a link to one on the map opens it for whoever holds the link."
    )
    models = st.container()
    with st.expander("Load a model that you downloaded"):
        saved = st.file_uploader("Its zip file", type="zip")
        text.note("A recording or a model from the command line will do too: zip its folder.")
        with text.alerting():
            if st.button("Load it"):
                if saved is None:
                    raise ArielError("Choose a zip file first.")
                model_list.open_on_map(
                    making.add_zip(visitor, io.BytesIO(saved.getvalue()), saved.name)
                )

with status:
    if job := watch.finished(making.SLOT, show_loss):
        text.block("notice", f"“{job.result.title}” is ready. {job.result.summary}")
        show_loss(job)
with models:
    model_list.show(visitor)
