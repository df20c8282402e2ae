"""The method on a language small enough to check by hand."""

import streamlit as st

from ariel_core.bundled import PRETRAINED
from ariel_core.corpus.abc import COUNTS
from ariel_core.engine.answers import cuts_at
from ariel_core.models.folder import read_card
from ariel_core.models.kinds.counts import recounted
from ariel_core.spaces.ariel import ArielSpace
from charts import introduction, style
from widgets import address, text, viewer
from widgets.download import csv_button


def reset() -> None:
    """The fields get a new container, since one that holds a refused count ignores a new value."""
    st.session_state.count_resets += 1
    address.carry(COUNTS)


st.title("A sentence is a box")
text.block(
    "lead",
    "This language has eight sentences. AriEL gives each a part of the cube as large as its "
    "probability. Change how often each is said, and watch the borders move.",
)
resets = st.session_state.setdefault("count_resets", 0)
row = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
with row.container(horizontal=True, key=f"counts-{resets}"):
    counts = {s: address.number(s, s, count, 0, 10**6, width=128) for s, count in COUNTS.items()}
row.button("Reset", on_click=reset)  # outside the new container, so it keeps the focus

with text.alerting():
    language = recounted(read_card(PRETRAINED / "abc"), counts)
    spoken = [sentence for sentence in counts if counts[sentence]]
    line, square = ArielSpace(language, 1), ArielSpace(language, 2)
    segments, boxes = ({s: space.box(s) for s in spoken} for space in (line, square))
    pictures = st.container(key="boxes").columns(3, gap="medium")

    st.subheader("From a point back to its sentence")
    story, steps = st.columns(2, gap="large")
    with story:
        chosen = address.choice("Follow", "follow", list(COUNTS), -1)
        if chosen not in spoken:
            text.note(f"{chosen} is never said, so it has no box. This follows {spoken[-1]}.")
            chosen = spoken[-1]
        st.markdown(
            "Start with the whole square. The first letter cuts **axis 0** into one slab for each "
            "letter that could come, as wide as its probability. The second letter cuts what is "
            "left along **axis 1**, the third along axis 0 again, and so on until ⟨end⟩ is chosen."
            "\n\nTo *encode*, keep your sentence's slabs and take the centre of the last box. "
            "To *decode*, keep the slabs that hold your point. The boxes fill the square, so every "
            "point is a sentence. With one axis this is arithmetic coding."
        )
        entropy = sum(box.volume * box.bits for box in boxes.values())
        st.markdown(
            "A letter of probability p costs −log₂ p **bits**, and a sentence the sum of its cuts' "
            "bits. **Entropy** is the mean cost, weighted by probability. For the sentences of "
            f"this language it is {entropy:.2f} bits."
        )
        ends = ["d=1 from", "d=1 to", "x0", "y0", "x1", "y1"]
        csv_button(
            "boxes",
            ["sentence", "count", "probability", *ends, "bits"],
            lambda: [
                (s, counts[s], *map(float, (b.volume, *a.low, *a.high, *b.low, *b.high)), b.bits)
                for s, a, b in zip(spoken, segments.values(), boxes.values(), strict=True)
            ],
        )
    with steps:
        bits = boxes[chosen].bits
        text.block("sentence", chosen)
        text.block("facts", f"probability {text.power_of_ten(bits)} · {bits:.1f} bits")
        decoding = {"kind": "cuts", "d": 2, "cuts": cuts_at(language, boxes[chosen].centre)}
        viewer.figure("cuts", decoding, {})

    figures = {
        "Frequencies": introduction.frequencies(counts),
        "d = 1: length is probability": introduction.boxes(segments, chosen),
        "d = 2: area is probability": introduction.boxes(boxes, chosen),
    }
    for column, (title, figure) in zip(pictures, figures.items(), strict=True):
        with column:
            st.subheader(title, anchor=False)
            style.show(figure, title)
