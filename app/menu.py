"""The app's pages, by section of the menu and by their place in an address."""

from pathlib import PurePath

import streamlit as st
from streamlit.navigation.page import StreamlitPage

_SECTIONS = {
    "": {
        "map": "Map",
        "replies": "Replies",
        "how_it_works": "How it works",
        "compare": "Compare",
        "interpolation": "Interpolation",
        "your_text": "Your text",
    },
    "Decoding lab": {
        "lab/temperature": "Temperature, top-k and top-p",
        "lab/beam": "Beam search",
        "lab/even": "Even sampling",
        "lab/heads": "MoS and KerBS",
        "lab/gans": "SeqGAN and Gumbel GAN",
        "lab/cgmh": "CGMH",
        "lab/agent": "An agent in the cube",
    },
    "Teach": {"tour": "Tour and slides", "game": "Find the hidden sentence"},
}


def sections() -> dict[str, list[StreamlitPage]]:
    return {
        section: [
            st.Page(f"views/{file}.py", title=title, default=file == "map")
            for file, title in titles.items()
        ]
        for section, titles in _SECTIONS.items()
    }


def by_path() -> dict[str, str]:
    """Each page's script. The map's path is empty."""
    files = {PurePath(f).name: f"views/{f}.py" for titles in _SECTIONS.values() for f in titles}
    return files | {"": files["map"]}
