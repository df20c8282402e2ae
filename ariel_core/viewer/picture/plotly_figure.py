"""A picture as a Plotly figure. Its coordinates run from 0 to 1 over the first map's window."""

from collections.abc import Iterable, Sequence

import plotly.graph_objects as go

from ariel_core.comparison.style import as_label
from ariel_core.viewer.picture.shapes import HATCH, Block, Picture, Pixel, Text

_FAMILY = 'Arial, "Liberation Sans", Helvetica, sans-serif'  # none is wider than was measured
_HATCHING = {
    "shape": "/",
    "size": 5,
    "solidity": 0.15,
    "fgcolor": HATCH,
    "bgcolor": "rgba(0,0,0,0)",
}


def to_figure(picture: Picture) -> go.Figure:
    frame = picture.frames[0]

    def placed(pixels: Iterable[Pixel | None]) -> dict[str, list[float | None]]:
        """None makes a gap, so that one trace can hold many outlines."""
        every = list(pixels)
        x = [at and (at[0] - frame.x) / frame.width for at in every]
        return {"x": x, "y": [at and 1 - (at[1] - frame.y) / frame.height for at in every]}

    def filled(blocks: Sequence[Block], **style: object) -> go.Scatter:
        corners = (corner for block in blocks for corner in [*block.bounds.outline, None])
        return go.Scatter(**placed(corners), mode="none", fill="toself", hoverinfo="skip", **style)

    traces = [filled(blocks, fillcolor=fill) for fill, blocks in picture.fills()]
    if hatched := [block for block in picture.blocks if block.is_hatched]:
        traces.append(filled(hatched, name="unexplored", fillpattern=_HATCHING))
    for corners, colour, width in picture.lines:
        line = {"color": colour, "width": width}
        traces.append(go.Scatter(**placed(corners), mode="lines", line=line, hoverinfo="skip"))
    dots, labels = picture.dots, picture.sentences
    marker = {"color": [dot.colour for dot in dots], "size": [2 * dot.radius for dot in dots]}
    marker |= {"opacity": 1, "line": {"width": 0}}
    traces.append(go.Scatter(**placed(dot.at for dot in dots), mode="markers", marker=marker))
    traces.append(
        go.Scatter(
            **placed(label.anchor for label in labels),
            name="landmarks",
            mode="markers+text",  # the text keeps its distance from a marker, which is not seen
            marker={"opacity": 0, "size": [label.gap for label in labels]},
            text=list(map(_joined, labels)),
            textposition=["middle " + ("left", "center", "right")[t.side + 1] for t in labels],
            textfont={"size": [t.size for t in labels], "color": [t.colour for t in labels]},
            hoverinfo="text",
        )
    )
    annotations = [
        {axis: places[0] for axis, places in placed([text.anchor]).items()} | _annotation(text)
        for text in picture.texts
    ]
    whole = placed([(0, picture.height), (picture.width, 0)])
    layout = go.Layout(
        template="none",
        width=picture.width,
        height=picture.height,
        margin=dict.fromkeys("lrtb", 0),
        font_family=_FAMILY,
        showlegend=False,
        annotations=annotations,
        **{f"{axis}axis": {"range": ends, "visible": False} for axis, ends in whole.items()},
    )
    return go.Figure(traces, layout)


def _joined(text: Text) -> str:
    return "<br>".join(map(as_label, text.lines))


def _annotation(text: Text) -> dict[str, object]:
    side = ("right", "center", "left")[text.side + 1]
    return {
        "text": _joined(text),
        "font": {"size": text.size, "color": text.colour, "weight": 700 if text.is_bold else 400},
        "textangle": -90 * text.is_upright,
        "xanchor": side,
        "align": side,
        "borderpad": 0,
        "showarrow": False,
    }
