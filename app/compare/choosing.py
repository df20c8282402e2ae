"""The controls that say what is compared: the models, the sentences, and an encoder."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ariel_core.comparison.shipped import TITLES
from compare import live, model_set, planes, recompute
from compare.model_set import ModelSet
from jobs.turns import shared
from maps import models
from storage import store
from user_models import preview
from widgets import address, text

# These mean something else, or nothing, among other models.
_RESETS = ("colour", "only", "full", "pick", "lasso", "lassoed", "figures", "zoom", *planes.KEYS)


def show(messages: DeltaGenerator) -> ModelSet:
    """Show the controls, and return what they choose. `messages` gets any refusal."""
    name = model_set.choose(TITLES, resets=_RESETS, width=190, label_visibility="collapsed")
    with st.popover("Add your own"):
        encoder, offered = "none", ["none", *models.ENCODERS]
        if models.ENCODERS:
            label = "A sentence encoder. It is downloaded the first time, and cannot decode."
            encoder = address.select(label, "encoder", offered)
        label = "Sentences, one on each line. A tab may part one from its label."
        typed = address.lines(label, "list", width=560)
        upload = st.file_uploader("Or a file, whose labels give the colours. It is in no link.")
        read = preview.show(typed, upload)
    with messages:
        if folder := models.folder_of(name):
            store.touch(folder)
            chosen = shared(live.own, name, folder)
        else:
            job = recompute.latest(name)
            is_fresh = st.query_params.get("figures", "").lower() == "fresh"
            chosen = job.result if job and is_fresh else model_set.stored(name)
        with text.alerting():
            if read:
                sample = live.sample_of(read.sentences, read.labels)
                chosen = shared(live.on_sentences, chosen, sample)
            elif upload or typed.strip():
                text.alert("Your sentences are not shown. Open “Add your own” to see why.")
        with text.alerting():
            chosen = chosen if encoder == "none" else shared(live.with_encoder, chosen, encoder)
    return chosen
