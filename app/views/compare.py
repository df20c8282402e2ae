"""AriEL beside an AE, a VAE, a Transformer and any sentence encoder."""

import streamlit as st

from compare import choosing, metrics, nudges, planes, recompute, sentences, spaces
from widgets import address, text

SECTIONS = {
    "spaces": spaces.show,
    "planes": planes.show,
    "sentences": sentences.show,
    "noise": nudges.show,
    "metrics": metrics.show,
}

titles = {name: name.title() for name in SECTIONS}
head = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
messages = st.container(key="messages")
with messages:
    recompute.collect()
with text.alerting():
    with head:
        st.title("Compare spaces", anchor=False)
        sections = st.container(width="content")
        compared = choosing.show(messages)
        planes.follow_released_link(compared)
        with sections:
            section = address.choice("Show", "section", titles, label_visibility="collapsed")
    if remarks := [*compared.warnings, *compared.comparison.notes]:
        with messages:
            text.block("notice", " ".join(remarks))
    SECTIONS[section](compared)
