"""The map: a slice of the cube to click, draw on and zoom."""

import streamlit as st

from explorer import controls, panel, surface
from explorer.session import current, visitors
from tour import bar, presenter
from widgets import text


@st.fragment
def picture(settings: object) -> None:
    """Most gestures leave the controls as they are, and rerun only this."""
    if visitors().view.settings != settings:
        st.rerun()
    with text.alerting():
        session = current()
        with st.container(key="notices"):
            if session.problem:
                text.alert(session.problem)
        left, right = st.columns([72, 28], gap="medium")
        with left:
            surface.show(session)
        with right, st.container(key="panel"):
            panel.show(session)


is_phone = "Mobi" in st.context.headers.get("User-Agent", "")
with text.alerting():
    controls.show(current(), is_brief=is_phone or presenter.is_on() or bar.is_playing())
    picture(visitors().view.settings)
