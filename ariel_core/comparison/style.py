"""What all Plotly figures share. Each series has a marker of its own as well as a colour."""

from collections.abc import Iterable
from html import escape
from itertools import cycle
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    import plotly.graph_objects as go


class Look(NamedTuple):
    """A colour, and one of Plotly's symbols, so that the colour is not needed."""

    colour: str
    symbol: str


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
    """Give each name a look. AriEL and its rivals keep their own, and others take what is left."""
    names = list(dict.fromkeys(names))
    spare = cycle([*(look for name, look in MODEL_LOOKS.items() if name not in names), *_MORE])
    return {name: MODEL_LOOKS.get(name) or next(spare) for name in names}


def as_label(text: str) -> str:
    """Escape a text for Plotly, which reads some HTML, and TeX between dollar signs."""
    return escape(text, quote=False).replace("$", "&#36;")


def add_series(figure: "go.Figure", name: str, look: Look, x: Any, y: Any, **options: Any) -> None:
    """Add markers joined by a line. A `y` of rows (value, low, high) gets error bars."""
    figure.add_scatter(x=x, name=as_label(name), mode="lines+markers")
    trace = figure.data[-1]
    if np.ndim(y) == 2:
        y, low, high = np.transpose(y)
        trace.error_y = {"array": high - y, "arrayminus": y - low, "thickness": 1.2}
    trace.marker = {"color": look.colour, "symbol": look.symbol, "size": 10}
    trace.update(y=y, line={"color": look.colour, "width": 2.5}).update(**options)
