"""The baseline of a round trip: a button, and a count of its presses."""

import streamlit as st

st.session_state.presses = st.session_state.get("presses", 0) + st.button("Press")
st.html(f'<p class="presses">{st.session_state.presses}</p>')
