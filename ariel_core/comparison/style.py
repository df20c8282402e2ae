"""What the figures of models share. Each has a marker of its own as well as a colour."""

from collections.abc import Iterable
from html import escape
from itertools import cycle

from ariel_core.comparison.classes import Look

INK, GREY = "#1b2430", "#7d8794"
MODEL_LOOKS = {
    "AriEL": Look("#2f74c0", "circle"),
    "AE": Look("#d9822b", "square"),
    "VAE": Look("#12957a", "diamond"),
    "Transformer": Look("#b0559b", "triangle-up"),
}
_MORE = [Look("#7a5230", "pentagon"), Look("#c23b3b", "triangle-down"), Look("#5b6b1e", "star")]
PAPER = {"template": "simple_white", "font": {"size": 14, "color": INK}}


def looks_of(names: Iterable[str]) -> dict[str, Look]:
    """The four usual names keep their looks, and any others take what is left."""
    names = list(dict.fromkeys(names))
    spare = cycle([*(look for name, look in MODEL_LOOKS.items() if name not in names), *_MORE])
    return {name: MODEL_LOOKS.get(name) or next(spare) for name in names}


def as_label(text: str) -> str:
    """Plotly reads some HTML in its labels, and TeX between dollar signs."""
    return escape(text, quote=False).replace("$", "&#36;")
