"""The share of sentences that survive a nudge to their points, as the nudge grows."""

from ariel_core.errors import listed
from ariel_core.evaluation import noise
from charts import comparison, style
from compare import summary
from compare.model_set import ModelSet
from jobs.turns import shared
from widgets import text
from widgets.download import csv_button


def show(compared: ModelSet) -> None:
    sentences = compared.comparison.sentences
    if len(sentences) < 2:
        text.alert("A nudge is measured against the spread of the sentences. Give two or more.")
        return
    curves = compared.noise or shared(_curves, compared)
    nudge = noise.TABLE_NUDGE
    ranked = sorted(curves, key=lambda name: -curves[name][nudge].value)
    shares = listed(f"{summary.percent(curves[name][nudge].value)} in {name}" for name in ranked)
    text.block("finding", f"After a nudge of {nudge:.0%}, the sentences left are {shares}.")
    style.show(comparison.survival(curves), "noise")
    text.note(
        f"These are {compared.source}, {len(sentences):,} of them. Their points are moved by "
        "normal noise, and decoded. On each axis, a nudge is a share of the standard deviation of "
        "those points. A sentence that a space cannot give back even without a nudge counts as "
        "lost. The bars are 95% intervals."
    )
    text.block(
        "lead",
        "AriEL fills its cube with sentences, which suits storing and sampling them. But the more "
        "words there are to choose from, the thinner its boxes. A learned space is trained to "
        "leave room around each code, which suits points that are never quite exact, such as a "
        "network's. It may pay for that with lost sentences, and points that say nonsense.",
    )
    rows = [(name, size, *curves[name][size]) for name in curves for size in noise.NUDGES]
    csv_button("noise", ["name", "nudge", "survival", "low", "high"], lambda: rows)


def _curves(compared: ModelSet) -> noise.Curves:
    sentences = compared.comparison.sentences
    return {name: noise.survival(compared.space(name), sentences) for name in compared.models}
