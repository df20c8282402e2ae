"""The spaces in their own words: reconstructions, and samples."""

from collections.abc import Callable, Iterable
from html import escape

import streamlit as st

from ariel_core.comparison.style import looks_of
from ariel_core.errors import listed, located
from compare.model_set import ModelSet
from jobs.turns import in_turn
from maps.planes import load_space
from storage import store
from widgets import address, text

_SHOWN = 8


def show(compared: ModelSet) -> None:
    comparison = compared.comparison
    atlases = {name: atlas for name, atlas in comparison.atlases.items() if atlas.reconstructions}
    exact = {name: sum(a == b for a, b in atlas.reconstructions) for name, atlas in atlases.items()}
    counts = listed(f"{count} in {name}" for name, count in exact.items())
    total = text.count(len(atlases["AriEL"].reconstructions), "sentence")
    text.block("finding", f"Of these {total}, those that come back exactly number {counts}.")
    source = compared.source
    if compared.language == "toy" and compared.reports:
        source = "test sentences with a pair of words never seen together"
    text.note(f"They are {source}. Wrong words are marked.")

    def copies(name: str) -> Iterable[text.SentenceRow]:
        for original, copy in atlases[name].reconstructions:
            yield text.SentenceRow("", copy, "exact" if copy == original else "✗ differs", original)

    _columns(compared, atlases, copies)

    st.subheader("Random points", anchor=False)
    draw = address.number("Draw (0 is the stored one)", "draw", 0, 0, 9999, width=190)
    text.note(
        "AriEL's come from the whole cube, the VAE's from its prior, and the others' from the box "
        "around the codes of their training sentences."
    )

    def samples(name: str) -> Iterable[text.SentenceRow]:
        stored = atlases[name].random_sentences[:_SHOWN]
        found = _samples(compared.models[name], compared.dim, draw) if draw else stored
        return [
            text.SentenceRow("", each, text.verdict(each, comparison.grammar)) for each in found
        ]

    _columns(compared, atlases, samples)


def _columns(
    compared: ModelSet, names: Iterable[str], rows: Callable[[str], Iterable[text.SentenceRow]]
) -> None:
    """Show a column for each of these spaces, with its `rows` or its refusal."""
    looks, names = looks_of(compared.comparison.atlases), list(names)
    for column, name in zip(st.columns(len(names)), names, strict=True):
        with column, text.alerting(), located(name):
            st.html(f'<b class="model" style="--model:{looks[name].colour}">{escape(name)}</b>')
            text.rows(rows(name))


@store.cache(64)
def _samples(model: str, dim: int, seed: int) -> list[str]:
    return in_turn(lambda: load_space(model, dim).sample(_SHOWN, seed=seed))
