"""The spaces in their own words: reconstructions, and samples."""

from itertools import starmap

import streamlit as st

from ariel_core.corpus.text import counted
from ariel_core.errors import listed
from compare.model_set import ModelSet
from jobs.turns import shared
from maps.planes import load_space
from widgets import address, text

_SHOWN = 8


def show(compared: ModelSet) -> None:
    comparison = compared.comparison
    atlases = {name: atlas for name, atlas in comparison.atlases.items() if atlas.reconstructions}
    exact = {name: sum(a == b for a, b in atlas.reconstructions) for name, atlas in atlases.items()}
    counts = listed(f"{name} {count}" for name, count in exact.items())
    total = counted(len(atlases["AriEL"].reconstructions), "sentence")
    text.block("finding", f"How many of these {total} come back exactly? {counts}.")
    source = compared.source
    if compared.reports and comparison.grammar:
        source = "test sentences with a pair of words never seen together"
    text.note(f"They are {source}. Wrong words are marked.")
    copies = {name: starmap(text.reconstruction, a.reconstructions) for name, a in atlases.items()}
    text.side_by_side(copies, copies.__getitem__)

    st.subheader("Random points", anchor=False)
    draw = address.number("Draw (0 is the stored one)", "draw", 0, 0, 9999, width=190)
    text.note(
        "AriEL's come from the whole cube, the VAE's from its prior, and the others' from the box "
        "around the codes of their training sentences."
    )

    def samples(name: str) -> list[text.SentenceRow]:
        found = atlases[name].random_sentences[:_SHOWN]
        if draw:
            space = load_space(compared.models[name], compared.dim)
            found = shared(space.sample, _SHOWN, seed=draw)
        return [text.SentenceRow("", s, text.verdict(s, comparison.grammar)) for s in found]

    text.side_by_side(atlases, samples)
