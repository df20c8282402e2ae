"""The metrics, ours beside the published: a table, a radar chart and the trade-off."""

from typing import Any

import streamlit as st

from ariel_core.comparison import html_report
from ariel_core.comparison.shipped import MODEL_SETS
from ariel_core.corpus.text import counted
from ariel_core.evaluation import published
from ariel_core.evaluation.intervals import format_number
from ariel_core.evaluation.report import estimate_in, meanings
from charts import comparison, style
from compare import recompute
from compare.model_set import ModelSet
from widgets import text
from widgets.download import csv_button

# A report has some metrics under their published names, and some under plain ones.
_MEANINGS = {published.PLAIN_NAMES.get(key, key): words for key, words in meanings().items()}
_MEANINGS |= meanings()
_CAVEATS = {
    "toy": "Our grammar is a reconstruction of the published one, and our rivals depart from the "
    "published recipe where that made them better. A uniform point of the cube is an ordinary "
    "sample of the language model, so AriEL's V measures that model.",
    "questions": "Ours are on questions from VQA (visualqa.org, © the VQA Consortium, CC BY 4.0). "
    "They stand in for GuessWhat?!, on which the published figures were measured: the two are "
    "different data. No test question of ours is in training.",
}


def show(compared: ModelSet) -> None:
    if compared.reports:
        recompute.show(compared.name)
        _beside_the_published(compared, dict(compared.reports))
        return
    st.html(f'<div class="table">{compared.comparison.html_table()}</div>')
    total = counted(compared.comparison.total, "sentence")
    text.note(f"Measured on {total}: {compared.source}.")
    table = compared.comparison.table
    csv_button("metrics", ["name", *table()], lambda: table().itertuples())


def _beside_the_published(compared: ModelSet, ours: dict[str, Any]) -> None:
    language = MODEL_SETS[compared.name][0]
    is_toy, validity = language == "toy", "V" if language == "toy" else "validity"
    names = published.METRICS if is_toy else published.HUMAN_METRICS
    source = published.TOY if is_toy else published.GUESS_WHAT
    theirs = {name: dict(zip(names, source[name, compared.dim], strict=True)) for name in ours}
    extras = ["novelty", "bits", "locality", "KL"] if is_toy else ["bits", "locality", "KL"]
    rows = [
        (m, _MEANINGS[m], [estimate_in(r, m) for r in ours.values()]) for m in [*names, *extras]
    ]
    st.html(f'<div class="table">{html_report.table(ours, rows, theirs)}</div>')
    report = ours["AriEL"]
    text.note(
        f"{_CAVEATS[language]} The intervals are those of sampling, not of training: "
        f"{report['seeds']} seeds of {report['samples']:,} points, and "
        f"{report['test_sentences']:,} test sentences. In this table AriEL's points fill the "
        f"cube. As published, the others' fill the box around the encoded test sentences, which "
        f"is smaller, and kinder, with fewer of them. {_asides(compared, ours, validity)}"
    )
    csv_button(
        "metrics",
        ["model", "metric", "ours", "low", "high", "published"],
        lambda: [
            (name, m, r[m], *r["intervals"][m], theirs.get(name, {}).get(m))
            for name, r in ours.items()
            for m in r["intervals"]
        ],
    )
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("All the metrics", anchor=False)
        style.show(comparison.radar(names, ours, theirs), "radar")
    with right:
        st.subheader("Validity against reconstruction", anchor=False)
        x = "PAB" if is_toy else "reconstruction"
        style.show(comparison.trade_off(x, validity, ours, theirs), "trade-off")


def _asides(compared: ModelSet, ours: dict[str, Any], validity: str) -> str:
    asides = [
        f"From its prior, the VAE's {validity} is {format_number(ours['VAE']['prior'][validity])}.",
        f"The models are {', '.join(compared.models.values())}.",
        f"The VAE has {ours['VAE']['active_units']} active units of {compared.dim}.",
        f"The Transformer's latent has n·d = {ours['Transformer']['dim']:,} numbers.",
    ]
    forced = [
        f"{name} {format_number(report['teacher_forced']['GA'])}"
        for name, report in ours.items()
        if "teacher_forced" in report
    ]
    if forced:
        asides.append(f"Decoding runs free; with teacher forcing GA is: {', '.join(forced)}.")
    return " ".join(asides)
