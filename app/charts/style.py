"""What all the figures share."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from ariel_core.comparison.style import add_series, looks_of

# A legend beside the plot would fill a phone.
_LEGEND = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "font_size": 14}


class Series:
    """The data of one line, with any `look` of its own and any of Plotly's options for it."""

    def __init__(self, x: Any, y: Any, **options: Any) -> None:
        self.options = {"x": x, "y": y, **options}


def lines(
    series: Mapping[str, Series], across: str, up: str, height: int = 380, **layout: Any
) -> go.Figure:
    """Draw each named series, with a marker of its own as well as a colour."""
    figure = go.Figure(layout={"xaxis_title": across, "yaxis_title": up, "showlegend": True})
    spare = looks_of(name for name, each in series.items() if "look" not in each.options)
    for name, each in series.items():
        add_series(figure, name, **{"look": spare.get(name), **each.options})
    return styled(figure, height, **layout)


def styled(figure: go.Figure, height: int, **layout: Any) -> go.Figure:
    margin = {"l": 10, "r": 10, "t": 10, "b": 10}
    figure.update_layout(height=height, margin=margin, legend=_LEGEND)
    figure.update_layout(font_size=15, hoverlabel_font_size=15)
    figure.update_xaxes(tickfont_size=14, title_font_size=15)
    figure.update_yaxes(tickfont_size=14, title_font_size=15)
    return figure.update_layout(**layout)


def show(figure: go.Figure, key: str) -> None:
    """Show a figure with a button that saves it, always in view so that a finger can find it."""
    config = {
        "displaylogo": False,
        "displayModeBar": True,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg", "filename": key},
    }
    st.plotly_chart(figure, key=key, config=config)
