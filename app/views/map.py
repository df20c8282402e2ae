"""The map: a slice of the cube to click, draw on and zoom."""

import streamlit as st

from explorer import controls, panel, surface
from explorer.session import current
from widgets import text

with text.alerting():
    session = current()
    controls.show(session, is_brief=False)
    with st.container(key="notices"):
        if session.problem:
            text.alert(session.problem)
    left, right = st.columns([72, 28], gap="medium")
    with left:
        surface.show(session)
    with right, st.container(key="panel"):
        panel.show(session)
