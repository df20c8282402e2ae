"""The guided tour's steps, and a lecturer's own slides."""

from urllib.parse import quote_plus

import streamlit as st

from frame import slide_reader, slides
from widgets import address, text

EXAMPLE = """The whole language http://localhost:8501/?model=abc
A cold map http://localhost:8501/temperature?temperature=0.4"""

left, right = st.columns(2, gap="large")
with left:
    st.title("A guided tour", anchor=False)
    text.note("Each step opens a live view: click and zoom as you go. A clicker's keys work too.")
    st.button("Start the tour", type="primary", on_click=slides.play)
    with st.container(gap=None):
        for n, slide in enumerate(slide_reader.tour(), 1):
            st.page_link(
                "views/map.py", label=f"{n}\\. {slide.title}", query_params={"step": str(n)}
            )

with right:
    st.title("Your own slides", anchor=False)
    text.note(
        "Set up any view, copy its address, and paste one on each line. Words beside a link are "
        "its title, and lines above it its text."
    )
    if "slides" not in st.session_state:
        st.session_state.slides = st.query_params.get("slides", "")
    typed = st.text_area(
        "Links", key="slides", height=280, placeholder=EXAMPLE, persist_state="session"
    )
    if st.button("Play"):
        with text.alerting():
            slides.play(typed or " ")  # nothing at all would play the tour
            st.rerun()
    if "step" in st.query_params:
        text.note("Slides are playing. End them to bookmark this list.")
    elif len(quote_plus(typed)) >= address.MAX_LENGTH:
        st.query_params.pop("slides", None)
        text.note("This list is too long for an address, so a reload will end its show.")
    elif typed.strip():
        st.query_params["slides"] = typed
        text.note("This page's address now holds the list: bookmark it for the lecture.")
    else:
        st.query_params.pop("slides", None)
