"""The answers to one prompt or to many as a bar chart, in which every panel has the same scale.

One prompt gets a row for each answer. Many prompts get a row each, and a panel for each answer. If
they have too many answers between them, the panels hold each prompt's likeliest three instead.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.transforms import Bbox

from ariel_core.probabilities.wording import percent
from ariel_core.viewer.picture.answers import Bar
from ariel_core.viewer.picture.colours import Key
from ariel_core.viewer.picture.files import in_our_style
from ariel_core.viewer.picture.fonts import cut_short, width_of
from ariel_core.viewer.picture.paints import of_alternative
from ariel_core.viewer.picture.sheet import FAINT_INK, Label, Picture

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
    labels, pitch = [cut_short(label, 20) for label in layout.rows], _LINE * len(models) + _GAP
    left, height = _SIZE * (1 + max(map(width_of, labels))), pitch * len(labels)
    indents = [150 if i < layout.named else 52 for i in range(len(layout.panels))]  # for figures
    length = max(80, min(400, (720 - sum(indents)) // len(indents)))
    starts = left + np.cumsum(np.add(indents, length)) - length
    picture = Picture(starts[-1] + length + 20, _SIZE)
    is_open = any(bars[-1].high for row in found for bars in row if bars)
    legend = filter(None, [_LEGEND, _OF_UNDECIDED if is_open else "", layout.remark])
    picture.paragraph(cut_short(title, 150).strip(), is_title=True)
    picture.paragraph(" ".join(legend), FAINT_INK)
    picture.key(Key(name, of_alternative(i)) for i, name in enumerate(models) if name)
    top = picture.y - 40
    rows = [
        Bbox.from_bounds(0, y, picture.width, -pitch) for y in top - np.arange(0, height, pitch)
    ]
    picture.fill(rows[::2], "#f3f5f8")
    for label, row in zip(labels, rows, strict=True):
        picture.write(Label([label], (left, row.y0 - pitch / 2), _SIZE, -1))
    most = max(bar.high for panel in layout.panels.values() for row in panel for bar in row if bar)
    end = next((end for end in (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8) if most <= end), 1)
    for i, ((heading, panel), x) in enumerate(zip(layout.panels.items(), starts, strict=True)):
        picture.frames.append(Bbox.from_bounds(x, top - height, length, height))
        name = cut_short(heading, (length + 20) / _SIZE / 1.15)
        picture.write(Label([name], (x, top + 26), _SIZE, 1, is_bold=True))
        _draw_panel(picture, end, panel, is_named=i < layout.named)
    picture.y = top - height - 18
    return picture.cropped()


def _for_one(found: Sequence[Bars]) -> _Arrangement:
    every = [bar for bars in found for bar in bars[:-2]]
    answers, remark = _names(every), ""
    if len(answers) > _MOST_ANSWERS:
        remark = f"These are the likeliest {_MOST_ANSWERS} of {len(answers):,} answers."
        answers = _names(_ranked(every))
    rows = answers[:_MOST_ANSWERS] + _remainders(found)
    panel = [[_bar(bars, row) for bars in found] for row in rows]
    return _Arrangement(rows, {"": panel}, remark=remark)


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


def _draw_panel(
    picture: Picture, end: float, panel: list[list[Bar | None]], is_named: bool
) -> None:
    """Draw a scale, each estimate as a bar with its figure, and the bounds as a line with ends."""
    frame = picture.frames[-1]
    for share in np.linspace(0, 1, 5 if frame.width > 200 else 3).tolist():
        x = frame.x0 + share * frame.width
        picture.line([(x, frame.y0), (x, frame.y1)], "#c9ced6", 0.7, zorder=1)
        for y in (frame.y1 + 9, frame.y0 - 10):
            picture.write(Label([percent(share * end)], (x, y), 10, colour=FAINT_INK))
    boxes, lines = defaultdict[int, list[Bbox]](list), list[tuple[float, float]]()
    for i, row in enumerate(panel):
        for model, bar in ((model, bar) for model, bar in enumerate(row) if bar):
            y = frame.y1 - frame.height * i / len(panel) - _GAP / 2 - _LINE * (model + 0.5)
            shares = (bar.low, bar.high, bar.estimate or 0)
            low, high, estimate = (frame.x0 + frame.width * it / end for it in shares)
            boxes[model].append(Bbox.from_extents(frame.x0, y - 5, estimate, y + 5))
            lines += [(low, y - 3), (low, y + 3), (low, y), (high, y), (high, y - 3), (high, y + 3)]
            lines.append((math.nan, math.nan))
            is_unseen = bar.estimate is None or bar.estimate < _LEAST <= bar.high
            share = f"≤{percent(bar.high)}" if is_unseen else percent(bar.estimate or 0)
            text = f"{cut_short(bar.name, 9)}  {share}" if is_named else share
            picture.write(Label([text], (frame.x0 - 4, y), 10, -1))
    for model, own in boxes.items():
        picture.fill(own, of_alternative(model))
    picture.line(np.reshape(lines, (-1, 2)), FAINT_INK, 0.7)
