"""Make the picture in `docs/method.md`: `python -m benchmarks.method_picture`."""

import io
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

import ariel_core
from ariel_core.corpus.abc import COUNTS
from ariel_core.files import write_atomically

PICTURE = Path(__file__).parents[1] / "assets/abc.png"
POINT = (0.5, 0.5)
TITLES = ["The first letter splits x", "The second splits y", "The third splits x again"]


def draw(axes: Axes, cuts: int) -> None:
    """Draw the square after so many cuts, and mark the borders of the box that holds the point."""
    space = ariel_core.load("abc", dim=2, max_tokens=cuts)
    for text in sorted({sentence[:cuts] for sentence in COUNTS}):
        box = space.box(text)
        left, bottom, right, top = map(float, (*box.low, *box.high))
        colour = "#ffd98a" if POINT in box else "#e6edf5"
        axes.add_patch(Rectangle((left, bottom), right - left, top - bottom, fc=colour, ec="#334"))
        goes_on = any(sentence[:cuts] == text != sentence for sentence in COUNTS)
        label = f"{text}{'…' if goes_on else ''}\n{float(box.volume):.0%}"
        axes.text((left + right) / 2, (bottom + top) / 2, label, ha="center", va="center")
        if POINT in box:
            axes.set_xticks([left, right], [str(box.low[0]), str(box.high[0])])
            axes.set_yticks([bottom, top], [str(box.low[1]), str(box.high[1])])
    axes.plot(*POINT, "o", color="#b3261e")
    axes.set(xlim=(0, 1), ylim=(0, 1), aspect=1, title=TITLES[cuts - 1])


if __name__ == "__main__":
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    for cuts, axes in enumerate(figure.subplots(1, 3), start=1):
        draw(axes, cuts)
    figure.savefig(png := io.BytesIO(), format="png", dpi=160)
    write_atomically(PICTURE, png.getvalue())
