"""A model of the visitor's own sentences."""

import io

import streamlit as st

from ariel_core import ArielError
from ariel_core.language.corpus.reader import Limits, read_sentences
from charts import style, training
from compare.lineup import KINDS
from jobs import watch
from jobs.queue import Job
from own import shelf
from widgets import text

LIMITS = Limits(megabytes=100, lines=1_000_000)
METHODS = {
    "Counts": "At once. Only your sentences get a box.",
    "LSTM": "About a minute for 10,000 sentences. Every sentence gets a box.",
    "LSTM and the three rivals": "Several minutes. Adds your text to Compare.",
}


def show_loss(job: Job) -> None:
    if losses := job.news.get("losses"):
        style.show(training.loss_curve(losses), "loss")


st.title("Put your own text on the map", anchor=False)
source, results = st.columns([55, 45], gap="large")

with source, st.form("text", border=False):
    pasted = st.text_area("Paste sentences, one a line", height=150)
    upload = st.file_uploader("Or upload a file: lines, CSV, TSV or JSON, gzipped or not")
    column = st.text_input("The text column's name or number, if it is not obvious")
    method = st.radio("Model", list(METHODS), captions=list(METHODS.values()), horizontal=True)
    asked = st.form_submit_button("Make the model", type="primary")
    text.note(
        f"UTF-8, up to {LIMITS.megabytes} MB unpacked and {LIMITS.lines:,} lines. No other visitor "
        "sees your text or model, and both are lost once you reload or leave."
    )

with results:
    with text.alerting():
        if asked:
            shelf.require_room()
            if upload and pasted.strip():
                raise ArielError("There is both pasted text and a file. Remove one of them.")
            content = upload.getvalue() if upload else pasted.encode(errors="replace")
            name = upload.name if upload else ""
            sentences = read_sentences(io.BytesIO(content), name, column.strip() or None, LIMITS)
            if method == "Counts":
                shelf.open_on_map(shelf.add_counts(sentences))
            kinds = {"AriEL": "lstm"} if method == "LSTM" else KINDS
            watch.start("training", "train", sentences=sentences, kinds=kinds)
    with st.container(), text.alerting():
        if job := watch.finished("training", show_loss):
            size = text.count(len(job.arguments["sentences"]), "sentence")
            text.block("notice", f"{shelf.add_trained(job)} is trained, on a text of {size}.")
            show_loss(job)

    for name, zips in shelf.downloads().items():
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(f"**{name}**", width="content")
            if st.button("Open on the map", key=f"open-{name}"):
                shelf.open_on_map(name)
            for kind, content in zips.items():
                label, stem = (
                    ("Download", name) if kind == "AriEL" else (kind, f"{name}-{KINDS[kind]}")
                )
                st.download_button(label, content, f"{stem}.zip", key=stem, on_click="ignore")

    with st.form("zip"), text.alerting():
        saved = st.file_uploader("Load a model that you downloaded", type="zip")
        if st.form_submit_button("Load it"):
            shelf.require_room()
            if saved is None:
                raise ArielError("Choose a zip file first.")
            shelf.open_on_map(shelf.add_zip(io.BytesIO(saved.getvalue())))
