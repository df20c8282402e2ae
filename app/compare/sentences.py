"""The four models in their own words: reconstructions, samples, and one interpolation."""

from collections.abc import Callable, Iterable

import streamlit as st

from ariel_core.errors import located
from charts.style import MODEL_COLOURS
from compare.lineup import Entry, Lineup, load_space
from own import store
from widgets import text

_SHOWN = 8


def show(lineup: Lineup) -> None:
    first = lineup.entries[0].atlas
    st.subheader("Giving sentences back", anchor=False)
    source = (
        "Unbiased test sentences: each holds a pair of words that training never saw together."
        if lineup.is_toy
        else "Sentences sampled from AriEL's language model."
    )
    text.note(f"{source} Wrong words are marked, and ∅ stands for lost ones.")
    _columns(
        lineup,
        lambda entry: [
            text.Row(str(n), copy, "" if copy == original else "✗", original)
            for n, (original, copy) in enumerate(entry.atlas.reconstructions, 1)
        ],
    )
    with st.expander("The originals"):
        text.rows(text.Row(str(n), pair[0]) for n, pair in enumerate(first.reconstructions, 1))

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Random points", anchor=False)
        if st.button("Draw fresh samples"):
            st.session_state.draws = st.session_state.get("draws", 0) + 1
    draws = st.session_state.get("draws", 0)
    where = "the VAE's from its prior, the others" if draws else "the others"
    text.note(f"AriEL's come from the whole cube, {where} from the box around encoded sentences.")

    def samples(entry: Entry) -> list[text.Row]:
        found = _samples(entry.model, entry.dim, draws) if draws else entry.atlas.random_sentences
        return [text.Row("", s, text.verdict(s, lineup.is_toy)) for s in found[:_SHOWN]]

    _columns(lineup, samples)

    st.subheader("From one sentence to another", anchor=False)
    left, right = st.columns(2)
    stored = first.interpolation[0]
    pair = [left.text_input("From", stored[0]), right.text_input("To", stored[1])]

    def line(entry: Entry) -> Iterable[text.Row]:
        found = (
            entry.atlas.interpolation[1]
            if pair == stored
            else _between(entry.model, entry.dim, *pair)
        )
        return text.along(found, judged=lineup.is_toy)

    _columns(lineup, line)


def _columns(lineup: Lineup, rows: Callable[[Entry], Iterable[text.Row]]) -> None:
    for column, entry in zip(st.columns(4), lineup.entries, strict=True):
        with column, text.alerting(), located(entry.name):
            st.html(
                f'<b class="model" style="--model:{MODEL_COLOURS[entry.name]}">{entry.name}</b>'
            )
            text.rows(rows(entry))


@store.cache(64)
def _samples(model: str, dim: int, seed: int) -> list[str]:
    return load_space(model, dim).sample(_SHOWN, seed=seed)


@store.cache(64)
def _between(model: str, dim: int, first: str, last: str) -> list[str]:
    from ariel_core.analysis.geometry import interpolate  # slow to import, and seldom needed

    return interpolate(load_space(model, dim), first, last)
