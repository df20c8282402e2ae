"""The setting for a projector: large type on every page, kept in the address as `large=1`."""

import streamlit as st


def is_on() -> bool:
    return bool(st.session_state.get("large"))


def show() -> None:
    st.session_state.setdefault("large", st.query_params.get("large") == "1")
    st.toggle("Large type", key="large")
    if is_on() != ("large" in st.query_params):
        if is_on():
            st.query_params["large"] = "1"
        else:
            del st.query_params["large"]
