"""Three output heads: their maps, their perplexities, and the senses of KerBS."""

import streamlit as st

from ariel_core.lab import reports
from lab import page
from maps import component
from widgets import address, text

page.head(
    "Another output head moves the borders a little",
    "The same LSTM ends in a softmax, a mixture of three (MoS), or KerBS, which gives a word "
    "several senses. Click to see how soon the three part ways, then read what the senses are for.",
)
result = reports.stored("heads")
component.staged("triplets", [component.pane(r["model"], r["head"]) for r in result["rows"]])

figures, senses = st.columns(2, gap="large")
with figures:
    st.subheader("Test perplexity", anchor=False)
    method = (
        "A change in bold clearly beats the softmax: in this one run, with the same data, steps, "
        f"batch and seed, on {result['sentences']:,} test questions. The 95% intervals cover the "
        "choice of questions, and not the luck of training, so they rank only these three models."
    )
    page.report(reports.heads(result), method, "heads")
with senses:
    st.subheader(f"{len(result['senses'])} words use several senses", anchor=False)
    words = list(result["senses"])
    word = address.select("Word", "word", words, words.index("there") if "there" in words else 0)
    for n, sense in enumerate(result["senses"][word], 1):
        text.note(f"Sense {n}: {sense['uses']:,} uses in the model's samples")
        text.rows(
            text.SentenceRow("", f"{before} {word}".strip(), "", before)
            for before in sense["contexts"]
        )
