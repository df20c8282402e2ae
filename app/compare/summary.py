"""The head of the page: what each space trades. Every word of praise follows from the figures."""

from html import escape

import streamlit as st

from charts.style import MODEL_COLOURS
from compare.lineup import Entry, Lineup


def _questions(lineup: Lineup) -> dict[str, str]:
    return {
        "PAB": "gives a sentence back",
        **(
            {"V": "makes good random sentences"}
            if lineup.is_toy
            else {"validity": "samples training sentences"}
        ),
        "locality": "keeps like sentences near",
    }


def leaders(entries: list[Entry], metric: str) -> list[str]:
    """The best model, and those whose interval overlaps its interval."""
    ends = {
        e.name: e.report["intervals"][metric] for e in entries if e.report.get(metric) is not None
    }
    best = max((low for low, _ in ends.values()), default=0)
    return [name for name, (_, high) in ends.items() if high >= best]


def show(lineup: Lineup) -> None:
    questions = _questions(lineup)
    for column, entry in zip(st.columns(4), lineup.entries, strict=True):
        lines = []
        for metric, question in questions.items():
            value, best = entry.report.get(metric), leaders(lineup.entries, metric)
            if value is None:
                figure, share = "not measured", 0.0
            elif metric == "locality":
                figure, share = f"ρ = {value:.2f}", max(value, 0)
            else:
                figure, share = (
                    ("100%" if value == 100 else f"{min(value, 99.9):.1f}%"),
                    value / 100,
                )
            if entry.name in best and len(best) < len(lineup.entries):
                figure = f"{'best' if len(best) == 1 else 'tied'} · {figure}"
            lines.append(
                f"<div><span>{question}</span><b>{figure}</b></div>"
                f'<div class="meter"><i style="width:{share:.1%}"></i></div>'
            )
        numbers = entry.report["dim"]
        size = (
            f"n·d = {numbers // lineup.dim} × {lineup.dim}"
            if entry.name == "Transformer"
            else numbers
        )
        column.html(
            f'<section class="card" style="--model:{MODEL_COLOURS[entry.name]}">'
            f'<div><h4>{escape(entry.name)}</h4><span class="note">{size} numbers</span></div>'
            f"{''.join(lines)}</section>"
        )
