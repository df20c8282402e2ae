"""The answers to one prompt or to many as a bar chart, in which every panel has the same scale.

One prompt gets a row for each answer. Many prompts get a row each, and a panel for each answer. If
they have too many answers between them, the panels hold each prompt's likeliest three instead.
As in `drawing`, the figure has one set of axes, whose unit is a pixel.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from ariel_core.probabilities.wording import percent
from ariel_core.viewer.picture.answers import Bar
from ariel_core.viewer.picture.colours import Key
from ariel_core.viewer.picture.drawing import Picture, Rect, crop, cut_short, draw_key, fill_rects
from ariel_core.viewer.picture.files import PIXELS_PER_INCH, POINTS_PER_PIXEL, in_our_style
from ariel_core.viewer.picture.fonts import width_of
from ariel_core.viewer.picture.labels import FAINT_INK, INK, Label, write_paragraph
from ariel_core.viewer.picture.paints import of_alternative

_SIZE, _LINE, _GAP = 12, 12, 6  # pixels: of text, of a bar with its margin, and between rows
_MOST_ANSWERS, _MOST_PANELS = 20, 10
_LEAST = 1e-4  # of an estimate that is written. For a smaller one, the upper bound is
_RANKS = ("likeliest", "second", "third")
_LEGEND = "A bar is the estimate, and a line spans the proven bounds."
_OF_UNDECIDED = (
    "The line of “undecided” ends at all that is left open; its bar is what no estimate covers."
)


# One model's answers to one prompt, with "no answer" and "undecided" last; none if not yet asked.
Bars = Sequence[Bar]


class _Arrangement(NamedTuple):
    rows: Sequence[str]
    panels: dict[str, list[list[Bar | None]]]  # by heading, then by row, then by model
    named: int = 0  # so many panels write each bar's answer beside it
    remark: str = ""


@in_our_style
def draw(
    title: str, prompts: Sequence[str], models: Sequence[str], found: Sequence[Sequence[Bars]]
) -> Picture:
    """Draw the answers, which are given by prompt and then by model."""
    layout = _for_many(prompts, found) if len(found) > 1 else _for_one(found[0])
    figure = Figure(dpi=PIXELS_PER_INCH)
    axes, pitch = figure.add_axes((0, 0, 1, 1)), _LINE * len(models) + _GAP
    labels = [cut_short(label, 20) for label in layout.rows]
    left, height = _SIZE * (1 + max(map(width_of, labels))), pitch * len(labels)
    indents = [150 if i < layout.named else 52 for i in range(len(layout.panels))]  # for figures
    length = max(80, min(400, (720 - sum(indents)) // len(indents)))
    starts = left + np.cumsum(np.add(indents, length)) - length
    width = starts[-1] + length + 20
    keys = [Key(cut_short(name, 40), of_alternative(i)) for i, name in enumerate(models) if name]
    is_open = any(bars[-1].high for row in found for bars in row if bars)
    legend = " ".join(filter(None, [_LEGEND, _OF_UNDECIDED if is_open else "", layout.remark]))
    title = cut_short(title, 150).strip()
    y = write_paragraph(axes, title, (6, -4), width - 12, 1.15 * _SIZE, INK, is_bold=True) - 2
    y = write_paragraph(axes, legend, (6, y), width - 12, _SIZE, FAINT_INK) - 2
    y = (draw_key(axes, keys, (6, y - 4), width, _SIZE) if keys else y) - 40
    stripes = [(0, width, y - pitch * (i + 1), y - pitch * i) for i in range(0, len(labels), 2)]
    fill_rects(axes, Bbox.unit(), stripes, "#f3f5f8", is_hatched=False)
    for i, label in enumerate(labels):
        Label([label], (left, y - pitch * (i + 0.5)), _SIZE, -1).draw(axes)
    most = max(bar.high for panel in layout.panels.values() for row in panel for bar in row if bar)
    end = next((end for end in (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8) if most <= end), 1)
    frames = [Bbox.from_bounds(x, y - height, length, height) for x in starts]
    for i, ((heading, panel), frame) in enumerate(zip(layout.panels.items(), frames, strict=True)):
        name = cut_short(heading, (length + 20) / _SIZE / 1.15)
        Label([name], (frame.x0, y + 26), _SIZE, 1, is_bold=True).draw(axes)
        _draw_scale(axes, frame, end)
        _draw_bars(axes, frame, end, panel, is_named=i < layout.named)
    crop(figure, width, y - height - 22)
    return Picture(figure, frames)


def _for_one(found: Sequence[Bars]) -> _Arrangement:
    every = [bar for bars in found for bar in bars[:-2]]
    answers, remark = _names(every), ""
    if len(answers) > _MOST_ANSWERS:
        remark = f"These are the likeliest {_MOST_ANSWERS} of {len(answers):,} answers."
        answers = _names(_ranked(every))
    rows = answers[:_MOST_ANSWERS] + _remainders(found)
    return _Arrangement(
        rows, {"": [[_bar(bars, row) for bars in found] for row in rows]}, 0, remark
    )


def _for_many(prompts: Sequence[str], found: Sequence[Sequence[Bars]]) -> _Arrangement:
    every = [bars for row in found for bars in row]
    answers = _names([bar for bars in every for bar in bars[:-2]])
    panels: dict[str, list[list[Bar | None]]] = {}
    if is_ranked := len(answers) > _MOST_PANELS:
        best = [[dict(enumerate(_ranked(bars[:-2]))) for bars in row] for row in found]
        panels = {
            name: [[it.get(i) for it in row] for row in best] for i, name in enumerate(_RANKS)
        }
    for answer in ([] if is_ranked else answers) + _remainders(every):
        panels[answer] = [[_bar(bars, answer) for bars in row] for row in found]
    return _Arrangement(prompts, panels, len(_RANKS) if is_ranked else 0)


def _names(bars: Bars) -> list[str]:
    return list(dict.fromkeys(bar.name for bar in bars))


def _remainders(found: Sequence[Bars]) -> list[str]:
    """Return the names of "no answer" and "undecided", but not of one that is nowhere met."""
    asked = list(filter(None, found))
    no_answer = [bars[-2] for bars in asked if (bars[-2].estimate or bars[-2].low) >= _LEAST]
    return _names(no_answer + [bars[-1] for bars in asked if bars[-1].high])


def _ranked(bars: Bars) -> list[Bar]:
    return sorted(bars, key=lambda bar: -(bar.estimate or bar.low))


def _bar(bars: Bars, answer: str) -> Bar | None:
    """Return an answer's bar. One that was not met can only lie in what is undecided."""
    not_met = Bar(answer, 0, bars[-1].high, None) if bars else None
    return next((bar for bar in bars if bar.name == answer), not_met)


def _draw_scale(axes: Axes, frame: Bbox, end: float) -> None:
    for share in np.linspace(0, 1, 5 if frame.width > 200 else 3).tolist():
        x = frame.x0 + share * frame.width
        axes.plot([x, x], frame.intervaly, color="#c9ced6", linewidth=0.5, zorder=1)
        for y in (frame.y1 + 9, frame.y0 - 10):
            Label([percent(share * end)], (x, y), 10, colour=FAINT_INK).draw(axes)


def _draw_bars(
    axes: Axes, frame: Bbox, end: float, panel: Sequence[Sequence[Bar | None]], is_named: bool
) -> None:
    """Draw each estimate as a bar with its figure, and the bounds as a line with two ends."""
    boxes, lines = defaultdict[int, list[Rect]](list), list[tuple[float, float]]()
    for i, row in enumerate(panel):
        for model, bar in enumerate(row):
            if bar is None:
                continue
            y = frame.y1 - frame.height * i / len(panel) - _GAP / 2 - _LINE * (model + 0.5)
            shares = (bar.low, bar.high, bar.estimate or 0)
            low, high, estimate = (frame.x0 + frame.width * it / end for it in shares)
            boxes[model].append((frame.x0, estimate, y - 5, y + 5))
            lines += [(low, y - 3), (low, y + 3), (low, y), (high, y), (high, y - 3), (high, y + 3)]
            lines.append((math.nan, math.nan))
            is_unseen = bar.estimate is None or bar.estimate < _LEAST <= bar.high
            share = f"≤{percent(bar.high)}" if is_unseen else percent(bar.estimate or 0)
            text = f"{cut_short(bar.name, 9)}  {share}" if is_named else share
            Label([text], (frame.x0 - 4, y), 10, -1).draw(axes)
    for model, rects in boxes.items():
        fill_rects(axes, Bbox.unit(), rects, of_alternative(model), is_hatched=False)
    axes.plot(*np.reshape(lines, (-1, 2)).T, color=FAINT_INK, linewidth=0.7 * POINTS_PER_PIXEL)
