"""The controls that say what is compared: the models, the sentences, and an encoder."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ariel_core.comparison.shipped import MODEL_SETS, TITLES
from compare import live, model_set, planes, recompute
from compare.model_set import ModelSet
from jobs.turns import shared
from maps import models
from storage import store
from user_models import preview
from widgets import address, text

# These mean something else, or nothing, among other models.
_OF_ONE_MODEL_SET = ("colour", "only", "full", "pick", "lasso", "lassoed", "figures")


def show(messages: DeltaGenerator) -> ModelSet:
    """Show the controls, and return what they choose. `messages` gets any refusal."""
    name = model_set.choose(
        TITLES,
        resets=(*_OF_ONE_MODEL_SET, *planes.KEYS, "zoom"),
        label_visibility="collapsed",
        width=190,
    )
    with st.popover("Add your own"):
        encoder, offered = "none", ["none", *models.ENCODERS]
        if models.ENCODERS:
            label = "A sentence encoder. It is downloaded the first time, and cannot decode."
            encoder = address.select(label, "encoder", offered)
        sample = _own_sentences()
    with messages:
        if sample is None:
            text.alert("Your sentences are not shown. Open “Add your own” to see why.")
        if isinstance(name, str):
            chosen = model_set.stored(*MODEL_SETS[name])
            is_fresh = st.query_params.get("figures", "").lower() == "fresh"
            if is_fresh and (job := recompute.latest(*MODEL_SETS[name])):
                chosen = model_set.stored(*MODEL_SETS[name], job.folder)
        else:
            store.touch(name)
            chosen = shared(live.own, name)
        with text.alerting():
            chosen = shared(live.on_sentences, chosen, sample) if sample else chosen
        with text.alerting():
            chosen = chosen if encoder == "none" else shared(live.with_encoder, chosen, encoder)
    return chosen


def _own_sentences() -> live.Sample | tuple[()] | None:
    """Ask for the visitor's sentences. Return () if there are none, and None if unreadable."""
    typed = address.lines(
        "Sentences, one on each line. A tab may part one from its label.", "list", width=560
    )
    upload = st.file_uploader("Or a file, whose labels give the colours. It is in no link.")
    if upload:
        read = preview.show(upload.getvalue(), upload.name, upload.file_id)
    elif typed.strip():
        read = preview.show_pasted(typed)
    else:
        return ()
    return live.sample_of(read.sentences, read.labels) if read else None
