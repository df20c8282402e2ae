"""AriEL beside an AE, a VAE, a Transformer and any sentence encoder."""

import streamlit as st

from compare import choosing, metrics, nudges, recompute, sentences, spaces
from widgets import address, text

SECTIONS = {
    "spaces": spaces.show,
    "line": sentences.show_line,
    "sentences": sentences.show,
    "noise": nudges.show,
    "metrics": metrics.show,
}

titles = {name: name.title() for name in SECTIONS}
head = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="compare-head")
messages = st.container(key="messages")
with messages:
    recompute.collect()
with text.alerting():
    with head:
        st.title("Compare spaces", anchor=False)
        section = address.choice("Show", "section", titles, label_visibility="collapsed")
        compared = choosing.show(messages)
    if remarks := [*compared.warnings, *compared.comparison.notes]:
        with messages:
            text.block("notice", " ".join(remarks))
    SECTIONS[section](compared)
