"""What `probability`, `likeliest` and `contrast` return."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.confidence import Interval
from ariel_core.probabilities.contrast import Contrasted
from ariel_core.probabilities.results import Measured
from ariel_core.probabilities.wording import in_full, span
from ariel_core.progress import Progress
from ariel_core.recordings.making.recorder import DEFAULT_RECORDED_STEPS
from ariel_core.text.normal_form import EMPTY_LABEL

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from ariel_core.viewer.map import Map

_NOT_PROVEN = "The order is not proven, and a likelier text may have been missed."


@dataclass(frozen=True, kw_only=True)
class Probability(Measured):
    """The probability is proven to lie from `low` to `high`, and `interval` is its 95% interval.

    Both allow for whatever the `cut_off` texts would have gone on to say. The `estimate`, with its
    `sampling_interval`, is of what is found before the length limit. It is None:

    - for `where`, if more than 0.1% is cut off, or more than a hundredth of what was found;
    - if the `steps` ran out while over a quarter of the cube was still being followed;
    - for a recording under a prompt or a reshaping, or whose points met a server's unlisted tokens.
    """

    event: str
    steps: int  # that the model took

    def __repr__(self) -> str:
        return f"{self.event}: {in_full(self)}"


@dataclass(frozen=True)
class Likeliest:
    """The likeliest texts, in order. That is `proven` if no closed box could change it.

    A text has the probability of all its spellings that were found. On a reshaped recording that
    is known only to lie between `probabilities` and `at_most`; elsewhere the two are equal.
    A text that is not `finished` was cut off, and its probability is that of all that begins so.
    """

    texts: list[str]
    probabilities: list[float]
    finished: list[bool]
    proven: bool
    at_most: list[float]

    @property
    def covered(self) -> float:
        return min(math.fsum(self.probabilities), 1.0)

    def table(self) -> "pd.DataFrame":
        import pandas as pd

        columns = {"text": self.texts, "probability": self.probabilities, "finished": self.finished}
        is_exact = self.at_most == self.probabilities
        return pd.DataFrame(columns if is_exact else columns | {"at_most": self.at_most})

    def __repr__(self) -> str:
        rows = zip(self.probabilities, self.at_most, self.texts, self.finished, strict=True)
        lines = _aligned(
            [span((low, high)), shown_text(text, ends)] for low, high, text, ends in rows
        )
        covered = span((self.covered, min(math.fsum(self.at_most), 1.0)))
        proof = "The order is proven." if self.proven else _NOT_PROVEN
        return "\n".join([*lines, f"Together they cover {covered}. {proof}"])


class Contrast:
    """`distance` is the total variation: 0 for equal models, and 1 if no text is in both.

    `interval` holds it 95% of the time. If a side is a recording, the interval is instead the
    proven bounds, and the distance is the lower of them. Texts are compared as far as the length
    limit.
    """

    def __init__(self, a: TextModel, b: TextModel, found: Contrasted) -> None:
        self._languages, self._found = (a, b), found
        self.distance: float = found.distance
        self.interval: Interval = found.interval

    def table(self) -> "pd.DataFrame":
        """Return the texts and prefixes (ending in " …") that changed most. Unexplored is NaN.

        A reshaped recording's column has lower bounds, and `a_at_most` or `b_at_most` upper ones.
        """
        import pandas as pd

        rows = self._found.rows
        table = pd.DataFrame({"text": [text if ends else f"{text} …" for (text, ends), *_ in rows]})
        for side, bounds in {"a": [row.a for row in rows], "b": [row.b for row in rows]}.items():
            table[side] = [low if low or not high else math.nan for low, high in bounds]
            if any(0 < low < high for low, high in bounds):
                table[f"{side}_at_most"] = [high for _, high in bounds]
        return table

    def map(self) -> "Map":
        """Return the two squares side by side, coloured by what changed."""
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
        steps: int = DEFAULT_RECORDED_STEPS,
        progress: bool | Progress = True,
    ) -> None:
        """Write the pair as one HTML file, or as a picture in a .png, .svg or .pdf file."""
        self.map().save(path, overwrite=overwrite, width=width, steps=steps, progress=progress)

    def __repr__(self) -> str:
        def cell(bounds: Interval) -> str:
            return span(bounds) if bounds[0] or not bounds[1] else "unexplored"

        rows = ([cell(a), cell(b), shown_text(*text)] for text, a, b in self._found.rows[:10])
        distance, (low, high) = f"{self.distance:.3f}", (f"{end:.3f}" for end in self.interval)
        if low != high and self._found.is_at_least:
            distance = f"at least {low} and at most {high}; a recording proves no more"
        elif low != high:
            distance = f"about {distance} (95% interval {low} to {high})"
        lines = [*_aligned([["a", "b", ""], *rows]), f"The total variation is {distance}."]
        if self._found.is_cut_short:
            lines.append("That is up to the length limit; whole texts may differ more.")
        return "\n".join(lines)


def shown_text(text: str, is_finished: bool) -> str:
    """Return a text on one line, with anything that a terminal would obey escaped."""
    printable = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    return (printable or EMPTY_LABEL) if is_finished else f"{printable} …"


def _aligned(rows: Iterable[Sequence[str]]) -> list[str]:
    """Return rows as lines, with their figures flush right. The last cell of each is a text."""
    table = list(rows)
    width = max((len(cell) for row in table for cell in row[:-1]), default=0)
    return [
        "  ".join([*(cell.rjust(width) for cell in row[:-1]), row[-1]]).rstrip() for row in table
    ]
