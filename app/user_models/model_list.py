"""The list of a visitor's models, and what can be done with each."""

from functools import partial

import streamlit as st

from ariel_core.models import archive
from ariel_core.recordings.files import has_gaps
from maps import component
from storage import store
from user_models import grammars
from widgets import address, text


def show(owner: str) -> None:
    if (wanted := st.session_state.pop("downloading", None)) and not store.find(wanted.name):
        text.alert(f"“{wanted.title}” has been deleted, so there is nothing to download.")
    for about in reversed(store.of(owner)):
        with st.container(border=True, gap="xsmall", key=f"model-{about.name}"):
            text.titled(about.title, about.summary)
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                _buttons(about)


def _delete(about: store.StoredModel) -> None:
    store.delete(about.name)
    if st.query_params.get("example") == about.label:  # it is open in the editor
        address.remove("example")


def _buttons(about: store.StoredModel) -> None:
    name = about.name
    if st.button("Open on the map", key=f"open-{name}"):
        component.open_on_map(name)
    if not has_gaps(about.folder) and st.button("Compare", key=f"compare-{name}"):
        st.switch_page("views/compare.py", query_params={"language": about.label})
    if grammars.stored_in(about.folder) and st.button("Edit", key=f"edit-{name}"):
        query = {"source": "grammar", "example": about.label}
        st.switch_page("views/your_text.py", query_params=query)
    st.download_button(
        "Download",
        partial(archive.pack, about.folder, about.title),
        f"{about.title}.zip",
        key=f"zip-{name}",
        on_click=st.session_state.update,
        args=({"downloading": about},),
    )
    with st.popover("Delete", key=f"delete-{name}"):
        st.markdown("Delete it, and break its links?")
        st.button("Yes, delete", f"yes-{name}", on_click=_delete, args=(about,), type="primary")
