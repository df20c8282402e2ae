"""Find the hidden sentence by zooming."""

import streamlit as st

from maps import component

st.title("Find the hidden sentence", anchor=False)
component.game(["questions", "toy", "abc"])
