"""The app's pages, by section of the menu and by their place in an address."""

from pathlib import PurePath

import streamlit as st

_MAP = "views/map.py"
_SECTIONS = {
    "": {
        _MAP: "Map",
        "views/replies.py": "Replies",
        "views/how_it_works.py": "How it works",
        "views/learning.py": "Why AriEL?",
        "views/compare.py": "Compare",
        "views/interpolation.py": "Interpolation",
        "views/your_text.py": "Your text",
    },
    "Decoding lab": {
        "lab/pages/temperature.py": "Temperature, top-k, top-p and min-p",
        "lab/pages/beam.py": "Beam search",
        "lab/pages/even.py": "Even sampling",
        "lab/pages/heads.py": "MoS and KerBS",
        "lab/pages/gans.py": "SeqGAN and Gumbel GAN",
        "lab/pages/cgmh.py": "CGMH",
        "lab/pages/agent.py": "An agent in the cube",
        "lab/pages/pointing.py": "Speaking by pointing",
    },
    "Teach": {"views/tour.py": "Tour and slides", "views/game.py": "Find the hidden sentence"},
}


def sections() -> dict[str, list[st.Page]]:
    return {
        section: [st.Page(file, title=title, default=file == _MAP) for file, title in pages.items()]
        for section, pages in _SECTIONS.items()
    }


def by_path() -> dict[str, str]:
    """Return each page's script by its path in an address. The map also has the empty path."""
    return {PurePath(f).stem: f for pages in _SECTIONS.values() for f in pages} | {"": _MAP}
