"""The metrics, ours beside the published: a table, a radar chart and the trade-off."""

from html import escape
from typing import Any

import streamlit as st

from ariel_core.measuring import published
from ariel_core.measuring.comparison.style import MODEL_LOOKS
from ariel_core.measuring.intervals import in_figures
from charts import comparison, style
from compare import recompute, summary
from compare.model_set import ModelSet
from widgets import text
from widgets.download import csv_button

MEANINGS = {
    "GC": "adjective counts that samples cover",
    "VC": "vocabulary that samples cover; it grows with their number",
    "V": "samples that are distinct and grammatical",
    "U": "samples that are distinct",
    "BA": "reconstructions that parse and respect the bias",
    "GA": "reconstructions that parse",
    "PAB": "biased test sentences given back exactly",
    "PAU": "unbiased test sentences given back exactly",
    "reconstruction": "test sentences given back exactly",
    "uniqueness": "samples that are distinct",
    "validity": "distinct samples that are in the training set",
    "novelty": "distinct grammatical samples that are not in the training set",
    "bits": "per test sentence (a VAE's is an upper bound)",
    "locality": "rank correlation of latent and edit distance",
    "KL": "nats per test sentence",
}
_PUBLISHED: dict[str, Any] = {"toy": published.TOY, "questions": published.GUESS_WHAT}
_CAVEATS = {
    "toy": "Our grammar is a reconstruction of the published one, and our rivals depart from the "
    "published recipe where that made them better. A uniform point of the cube is an ordinary "
    "sample of the language model, so AriEL's V measures that model.",
    "questions": "Ours are on questions from VQA (visualqa.org, © the VQA Consortium, CC BY 4.0). "
    "They stand in for GuessWhat?!, on which the published figures were measured: the two are "
    "different data. No test question of ours is in training.",
}


def show(compared: ModelSet) -> None:
    text.block("finding", summary.finding(compared.comparison))
    summary.show(compared)
    recompute.show(compared)
    if compared.reports:
        _beside_the_published(compared, dict(compared.reports))
        return
    st.html(f'<div class="table">{compared.comparison.html_table()}</div>')
    text.note(
        f"Measured on {text.count(compared.comparison.total, 'sentence')}: {compared.source}."
    )
    table = compared.comparison.table
    csv_button("metrics", ["name", *table()], lambda: table().itertuples())


def _beside_the_published(compared: ModelSet, ours: dict[str, Any]) -> None:
    is_toy = compared.language == "toy"
    names, source = (
        published.METRICS if is_toy else published.HUMAN_METRICS,
        _PUBLISHED[compared.language],
    )
    theirs = {name: dict(zip(names, source[name, compared.dim], strict=True)) for name in ours}
    extras = ["novelty"] * is_toy + ["bits", "locality", "KL"]
    _table([*names, *extras], ours, theirs)
    report = ours["AriEL"]
    text.note(
        f"{_CAVEATS[compared.language]} Small figures are 95% intervals of sampling, "
        "not of training: "
        f"{report['seeds']} seeds of {report['samples']:,} points, and "
        f"{report['test_sentences']:,} test sentences. In this table AriEL's points fill the "
        f"cube. As published, the others' fill the box around the encoded test sentences, which "
        f"is smaller, and kinder, with fewer of them. {_asides(compared, ours)}"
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
        x, y = ("PAB", "V") if is_toy else ("reconstruction", "validity")
        style.show(comparison.trade_off(x, y, ours, theirs), "trade-off")


def _asides(compared: ModelSet, ours: dict[str, Any]) -> str:
    asides = [
        f"The models are {', '.join(compared.models.values())}.",
        f"The VAE has {ours['VAE']['active_units']} active units of {compared.dim}.",
        f"The Transformer's latent has n·d = {ours['Transformer']['dim']:,} numbers.",
    ]
    forced = [
        f"{name} {in_figures(report['teacher_forced']['GA'])}"
        for name, report in ours.items()
        if "teacher_forced" in report
    ]
    if forced:
        asides.append(f"Decoding runs free; with teacher forcing GA is: {', '.join(forced)}.")
    return " ".join(asides)


def _table(metrics: list[str], ours: dict[str, Any], theirs: dict[str, dict[str, float]]) -> None:
    head = "".join(
        f'<th><b class="model" style="--model:{MODEL_LOOKS[name].colour}">{name}</b></th>'
        '<th class="note">published</th>'
        for name in ours
    )
    rows = []
    for metric in metrics:
        cells = []
        for name, report in ours.items():
            if report.get(metric) is None:
                cells.append("<td>–</td>")
            else:
                ends = "–".join(map(in_figures, report["intervals"][metric]))
                cells.append(f"<td><b>{in_figures(report[metric])}</b> <small>{ends}</small></td>")
            cells.append(f'<td class="note">{theirs[name].get(metric, "")}</td>')
        label = f"<b>{metric}</b> <small>{escape(MEANINGS[metric])}</small>"
        rows.append(f"<tr><td>{label}</td>{''.join(cells)}</tr>")
    st.html(f'<div class="table"><table><tr><th></th>{head}</tr>{"".join(rows)}</table></div>')
