"""Three output heads: their maps, their perplexities, and the senses of KerBS."""

import streamlit as st

from ariel_core.engine.engine import ModelSpec
from ariel_core.evaluation.published import PERPLEXITY
from ariel_core.lab.verdicts import in_words, of_gain
from ariel_core.viewer.stage import Pane
from lab import page
from maps import component
from widgets import address, text

page.head(
    "Another output head moves the borders a little",
    "The same LSTM ends in a softmax, a mixture of three (MoS), or KerBS, which gives a word "
    "several senses. Click to see how soon the three part ways, then read what the senses are for.",
)
result = page.stored("heads")
component.staged("triplets", [Pane(ModelSpec(name=r["model"]), r["head"]) for r in result["rows"]])

figures, senses = st.columns(2, gap="large")
with figures:
    st.subheader("Test perplexity", anchor=False)
    text.table(
        ["head", "parameters", "ours", "published, on other data"],
        [
            (row["head"], f"{row['parameters']:,}", row["perplexity"], PERPLEXITY[row["head"]])
            for row in result["rows"]
        ],
    )
    page.findings(
        f"In this one run, {row['head']} {of_gain(-row['change'][2], -row['change'][1])} the "
        f"softmax: the perplexity changes by {in_words(row['change'], '+.1f')} per cent."
        for row in result["rows"][1:]
    )
    page.source(
        "heads",
        method=f"The same data, steps, batch and seed; {result['sentences']:,} test questions. "
        "The 95% intervals cover the choice of questions, and not the luck of training, so they "
        "do not rank the heads themselves.",
    )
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
