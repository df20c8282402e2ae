"""The guided tour's steps, and a lecturer's own slides."""

import streamlit as st

from layout import slides

if "step" not in st.query_params and st.session_state.pop("show", None):
    st.rerun()  # going back to where a show was started ends it
slides.mount("slides-page")
