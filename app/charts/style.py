"""What all the figures share."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st


def styled(figure: go.Figure, height: int, **layout: Any) -> go.Figure:
    margin = {"l": 10, "r": 10, "t": 10, "b": 10}
    figure.update_layout(height=height, margin=margin, font_size=15, hoverlabel_font_size=15)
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
