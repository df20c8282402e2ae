"""A card for each space: what it trades. Every word of praise follows from the metrics."""

from html import escape

import streamlit as st

from ariel_core import Comparison
from ariel_core.comparison.style import looks_of
from ariel_core.errors import listed
from ariel_core.evaluation.intervals import Estimate, estimate_percentage, leaders
from ariel_core.evaluation.metrics import COMPARED
from widgets import text


def _strengths(comparison: Comparison) -> dict[str, str]:
    """Return what a space that leads in a metric is good at, for those that the cards show."""
    strengths = {
        "reconstruction": "gives a sentence back",
        "noise": "survives a nudge of 1%",
        "validity": f"samples {'grammatical' if comparison.grammar else 'training'} text",
        "locality": "keeps like sentences near",
        "label_accuracy": f"keeps labels apart (chance {comparison.chance or 0:.0f}%)",
    }
    return {
        metric: words for metric, words in strengths.items() if metric in comparison.metric_names
    }


def _estimates(comparison: Comparison, metric: str) -> dict[str, Estimate]:
    """Return each space's figure. Here a valid sample counts even if it is a repeat."""
    if metric == "validity":
        judged = {name: atlas.random_valid for name, atlas in comparison.atlases.items()}
        return {
            name: estimate_percentage(sum(own), len(own)) for name, own in judged.items() if own
        }
    found = {name: own[metric] for name, own in comparison.metrics.items() if metric in own}
    if metric == "reconstruction":  # which holds in a cube by construction, and so is no estimate
        cubes = [name for name in found if comparison.atlases[name].is_cube]
        found |= {name: Estimate(*[found[name].value] * 3) for name in cubes}
    return found


def _finding(comparison: Comparison) -> str:
    """Say which space leads at what."""
    leads: dict[str, list[str]] = {}
    for metric, strength in _strengths(comparison).items():
        estimates = _estimates(comparison, metric)
        if len(best := leaders(estimates)) < len(estimates):
            leads.setdefault(" or ".join(best), []).append(strength.partition(" (")[0])
    if len(comparison.metrics) == 1:
        return "There is one space here. Add an encoder, or train the three rivals on Your text."
    told = (f"{name} best {listed(strengths)}." for name, strengths in leads.items())
    return " ".join(told) or "On these sentences, no space has a clear lead."


def show(comparison: Comparison) -> None:
    text.block("finding", _finding(comparison))
    looks = looks_of(comparison.metrics)
    for column, (name, look) in zip(st.columns(len(looks)), looks.items(), strict=True):
        lines = "".join(_line(comparison, name, *pair) for pair in _strengths(comparison).items())
        column.html(
            f'<section class="card" style="--model:{look.colour}">'
            f"<h4>{escape(name)}</h4>{lines}</section>"
        )


def _line(comparison: Comparison, name: str, metric: str, strength: str) -> str:
    estimates = _estimates(comparison, metric)
    if name not in estimates:
        return f"<div><span>{strength}</span><b>–</b></div><div class='meter'></div>"
    value, best = estimates[name].value, leaders(estimates)
    written = f"ρ = {value:.2f}" if metric == "locality" else percent(value)
    share = value / COMPARED[metric].limits[1]
    if name in best and len(best) < len(estimates):
        written = f"{'best' if len(best) == 1 else 'tied'} · {written}"
    aside, atlas = "", comparison.atlases[name]
    if metric == "reconstruction" and atlas.is_cube:
        aside = "That holds by construction."
    elif metric == "validity":
        samples = atlas.random_sentences
        aside = f"{len(set(samples)):,} different in {len(samples):,} samples."
    return (
        f"<div><span>{strength}</span><b>{written}</b></div>"
        f'<div class="meter"><i style="width:{max(share, 0):.1%}"></i></div><small>{aside}</small>'
    )


def percent(value: float) -> str:
    return "100%" if value == 100 else f"{min(value, 99.9):.1f}%"
