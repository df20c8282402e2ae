"""The map: a slice of the cube to click, draw on and zoom."""

import streamlit as st

from maps import component
from user_models import recordings
from widgets import text

messages = st.container(key="messages")
if report := component.whole_map(recordings.growing()):
    with messages, text.alerting():
        recordings.start_from(report)
        st.switch_page("views/replies.py")
