"""A training run's loss curve."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ariel_core.comparison.style import MODEL_LOOKS
from charts.style import styled


def loss_curve(losses: Sequence[Sequence[float]]) -> go.Figure:
    steps, bits = zip(*losses, strict=True)
    line = go.Scatter(x=steps, y=bits, mode="lines+markers", line_color=MODEL_LOOKS["AriEL"].colour)
    return styled(go.Figure(line), 240, xaxis_title="step", yaxis_title="bits a sentence")
