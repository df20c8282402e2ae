"""The setting for a projector: large type on every page, kept in the address as `large=1`."""

import streamlit as st


def is_on() -> bool:
    return bool(st.session_state.setdefault("presenting", st.query_params.get("large") == "1"))


def show() -> None:
    st.session_state.large = is_on()  # a widget's own state would not outlive a change of page
    st.toggle(
        "Large type",
        key="large",
        on_change=lambda: st.session_state.update(presenting=st.session_state.large),
    )
    if not is_on():
        st.query_params.pop("large", None)
    elif "large" not in st.query_params:
        st.query_params["large"] = "1"
