"""What `probability`, `likeliest` and `contrast` give."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ariel_core.areas.contrast import Contrasted
from ariel_core.areas.intervals import Interval
from ariel_core.areas.wording import percent, span
from ariel_core.language.normal_form import EMPTY_LABEL
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress
from ariel_core.recording.recorder import USUAL_STEPS

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from ariel_core.viewer.map import Map


@dataclass(frozen=True, kw_only=True)
class Probability:
    """The probability is proven to lie from `low` to `high`.

    If the length limit cut a text off before it was decided, the bounds allow for whatever might
    follow, and the estimate takes the text as it stands.
    """

    event: str
    low: float
    high: float
    estimate: float | None  # None for a recording under a prompt or reshaping, or from a server
    interval: Interval  # it holds the truth about 95% of the time
    cut_off: float  # the estimated probability of those undecided texts
    steps: int  # that the model took

    def __repr__(self) -> str:
        bounds, said = span((self.low, self.high)), f"{self.event}: "
        if self.estimate is None:
            return f"{said}proven to be {bounds}; the recording has no sample for an estimate"
        if bounds == percent(self.estimate):
            return said + bounds
        interval = span(self.interval)
        estimate = percent(self.estimate)
        about = f"about {estimate}" if self.estimate else "never met"
        said += estimate if interval == estimate else f"{about} (95% interval {interval})"
        cut_off = f"; {percent(self.cut_off)} is cut off undecided" * (self.cut_off >= 0.001)
        return f"{said}, proven to be {bounds}{cut_off}"


@dataclass(frozen=True)
class Likeliest:
    """The largest boxes, the largest first. They are `proven` if no other box can be larger.

    A text that is not `finished` was cut off, and its probability is that of all that begins so.
    """

    texts: list[str]
    probabilities: list[float]
    finished: list[bool]
    proven: bool

    @property
    def covered(self) -> float:
        return min(math.fsum(self.probabilities), 1.0)

    def table(self) -> "pd.DataFrame":
        import pandas as pd

        columns = {"text": self.texts, "probability": self.probabilities, "finished": self.finished}
        return pd.DataFrame(columns)

    def __repr__(self) -> str:
        rows = zip(self.probabilities, self.texts, self.finished, strict=True)
        lines = _aligned([percent(p), _shown(text, is_whole)] for p, text, is_whole in rows)
        proof = "The order is proven." if self.proven else "A likelier text may have been missed."
        return "\n".join([*lines, f"Together they cover {percent(self.covered)}. {proof}"])


class Contrast:
    """`distance` is the total variation: 0 for equal models, and 1 if no text is in both.

    `interval` holds it 95% of the time. If a side is a recording, the interval is instead the
    proven bounds, and the distance is the lower of them.
    """

    def __init__(self, a: TextModel, b: TextModel, found: Contrasted) -> None:
        self._languages, self._found = (a, b), found
        self.distance: float = found.distance
        self.interval: Interval = found.interval

    def table(self) -> "pd.DataFrame":
        """The texts that changed most, and the prefixes, which end in " …". Unexplored is NaN."""
        import pandas as pd

        rows = [
            [text if ends else f"{text} …", *(low if low == high else math.nan for low, high in ab)]
            for (text, ends), *ab in self._found.rows
        ]
        return pd.DataFrame(rows, columns=["text", "a", "b"])

    def map(self) -> "Map":
        """The two squares side by side, coloured by what changed."""
        from ariel_core.viewer.opening import open_map

        a, b = self._languages
        return open_map(a, 2, None, b)

    def figure(self, *, width: int | None = None) -> "go.Figure":
        return self.map().figure(width=width)

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        width: int | None = None,
        steps: int = USUAL_STEPS,
        progress: bool | Progress = True,
    ) -> None:
        """Write the pair as one HTML file or, if the name ends in .svg, as a picture."""
        self.map().save(path, overwrite=overwrite, width=width, steps=steps, progress=progress)

    def __repr__(self) -> str:
        def cell(odds: Interval) -> str:
            return percent(odds[0]) if odds[0] == odds[1] else "unexplored"

        rows = ([cell(a), cell(b), _shown(*text)] for text, a, b in self._found.rows[:10])
        distance, (low, high) = f"{self.distance:.3f}", (f"{end:.3f}" for end in self.interval)
        if low != high and self._found.is_at_least:
            distance = f"at least {low} and at most {high}; the rest is unexplored"
        elif low != high:
            distance = f"about {distance} (95% interval {low} to {high})"
        return "\n".join(
            [*_aligned([["a", "b", ""], *rows]), f"The total variation is {distance}."]
        )


def _shown(text: str, is_finished: bool) -> str:
    """On one line, and with nothing that a terminal would obey."""
    printable = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    return (printable or EMPTY_LABEL) if is_finished else f"{printable} …"


def _aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """Columns of figures, flush right, and last a text."""
    table = list(rows)
    width = max((len(cell) for row in table for cell in row[:-1]), default=0)
    return [
        "  ".join([*(cell.rjust(width) for cell in row[:-1]), row[-1]]).rstrip() for row in table
    ]
