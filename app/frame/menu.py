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
        "lab/pages/temperature": "Temperature, top-k, top-p and min-p",
        "lab/pages/beam": "Beam search",
        "lab/pages/even": "Even sampling",
        "lab/pages/heads": "MoS and KerBS",
        "lab/pages/gans": "SeqGAN and Gumbel GAN",
        "lab/pages/cgmh": "CGMH",
        "lab/pages/agent": "An agent in the cube",
        "lab/pages/pointing": "Speaking by pointing",
    },
    "Teach": {"tour": "Tour and slides", "game": "Find the hidden sentence"},
}


def _script(file: str) -> str:
    return f"{file}.py" if "/" in file else f"views/{file}.py"


def sections() -> dict[str, list[StreamlitPage]]:
    return {
        section: [
            st.Page(_script(file), title=title, default=file == "map")
            for file, title in titles.items()
        ]
        for section, titles in _SECTIONS.items()
    }


def by_path() -> dict[str, str]:
    """Each page's script. The map's path is empty."""
    files = {PurePath(f).name: _script(f) for titles in _SECTIONS.values() for f in titles}
    return files | {"": files["map"]}
