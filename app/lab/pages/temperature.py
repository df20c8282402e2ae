"""Temperature, top-k, top-p and min-p as changes to the map."""

import streamlit as st

from ariel_core import lab
from ariel_core.coding.shaping import Shaping
from jobs.turns import shared
from lab import page
from maps import component
from widgets import address, text

controls = page.head(
    "Temperature, top-k, top-p and min-p redraw the borders",
    "A temperature below 1 makes large boxes larger, and the others give the small ones' room "
    "to the rest. Click either map: the same point now says something else, and a sentence that "
    "was cut away has no point at all.",
)
with controls:
    name, space = page.model(["questions", "toy"])
    shaping = Shaping.checked(
        temperature=address.number(
            "Temperature", "temperature", 0.7, 0.1, 3.0, st.slider, step=0.05, width=150
        ),
        top_k=address.number("Top-k (0 keeps all)", "top_k", 0, 0, 100_000, width=135) or None,
        top_p=address.number("Top-p", "top_p", 0.9, 0.05, 1.0, st.slider, step=0.01, width=150),
        min_p=address.number("Min-p", "min_p", 0.0, 0.0, 1.0, st.slider, step=0.01, width=150),
    )
    greedy = shared(lab.beam_search, space, 1).best  # no limit can cut it away
    example = greedy.text if greedy else ""
    sentence = address.words("Is this sentence still there?", "sentence", "", placeholder=example)
plain, reshaped = space.language, space.language.reshaped(shaping)

with st.container(), text.alerting():
    tokens = plain.tokens(sentence.strip() or example)
    before, after = (language.encode([tokens]).bits()[0] for language in (plain, reshaped))
    text.block(
        "notice",
        f"“{text.shown(plain.vocabulary.decode(tokens))}” had probability "
        f"{text.power_of_ten(before)}, and now has {text.power_of_ten(after)}.",
    )

panes = [component.pane(name, "As trained"), component.pane(name, "Reshaped", **shaping._asdict())]
component.staged("twins", panes)
