"""What `compare` returns: a table and pictures of several spaces, on the same sentences."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import TYPE_CHECKING, Literal, Self

from ariel_core.comparison import captions, colouring, html_report
from ariel_core.comparison.atlas import COMPONENTS, RAW_AXES, Atlas, Axes
from ariel_core.comparison.pictures import Pictures
from ariel_core.errors import ArielError, check_count, check_flag, quoted
from ariel_core.evaluation.intervals import Estimate
from ariel_core.evaluation.metrics import COMPARED
from ariel_core.files import HTML, check_path, write_new

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

Colouring = Literal["label", "adjectives", "validity", "first word", "length"]


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Several spaces, compared. `table`, `figure`, `save`, `refused` and `notes` are public."""

    atlases: Mapping[str, Atlas]
    metrics: Mapping[str, Mapping[str, Estimate]]  # by space, then by one of COMPARED
    total: int  # the sentences that were measured, of which the atlases hold a sample
    labels: Sequence[str] = ()  # of that sample
    all_labels: Collection[str] = ()  # each once, of all that were measured
    chance: float | None = None  # the label accuracy of a neighbour chosen blindly
    grammar: str | None = None  # of its models, as a card has it
    valid_names: tuple[str, str] = ("valid", "not valid")
    refused: Mapping[str, Sequence[str]] = field(default_factory=dict)  # sentence: by which spaces
    notes: Sequence[str] = ()  # what was left out, and why

    def table(self) -> "pd.DataFrame":
        """Return a row for each name. Each metric has the ends of its 95% interval beside it.

        A metric that does not apply to a space is NaN, and one that applies to none is left out.
        """
        import pandas as pd

        table = pd.DataFrame({"dim": {n: len(atlas.mean) for n, atlas in self.atlases.items()}})
        for metric in self.metric_names:
            for i, suffix in enumerate(["", "_low", "_high"]):
                values = {n: own[metric][i] for n, own in self.metrics.items() if metric in own}
                table[metric + suffix] = pd.Series(values)
        if self.chance is not None:
            table["chance"] = self.chance
        return table.rename_axis("name")

    def figure(
        self,
        alpha: float | None = None,
        *,
        colour: Colouring | None = None,
        classes: Iterable[object] = (),
        components: tuple[int, int] | None = None,
        axes: tuple[int, int] | None = None,
        random: bool = False,
    ) -> "go.Figure":
        """Draw a panel for each space, with each class of sentences outlined by its alpha shape.

        Alpha 0 gives convex hulls, and None an alpha that suits the dots. The panels show two
        principal `components`, counted from 1, or two raw `axes`, counted from 0. With `random`,
        the dots are random points of each space, coloured by what they decode to. Up to eight
        labels have colours: those in `classes`, or else the commonest.
        """
        from ariel_core.comparison.plotly_panels import panels

        random = check_flag(random, "random")
        if alpha is not None and not (isinstance(alpha, Real) and 0 <= alpha <= 10_000):
            raise ArielError(f"Alpha must be a number from 0 to 10,000, not {quoted(alpha)}.")
        if components is not None and axes is not None:
            raise ArielError("Give components or raw axes, not both.")
        chosen = self.default_axes(is_random=random)
        if components is not None:
            chosen = Axes(True, _pair(components, "component", 1, COMPONENTS))
        elif axes is not None:
            chosen = Axes(False, _pair(axes, "raw axis", 0, self.raw_axes))
        colour = colour or self.colourings(is_random=random)[0]
        if (labels := colouring.check_chosen(classes, self.all_labels)) and colour != "label":
            raise ArielError("Classes can be chosen only where sentences are coloured by label.")
        pictures = self.pictures(colour, chosen, is_random=random, classes=labels)
        alpha = pictures.default_alpha if alpha is None else alpha
        shown = f"{self.describe_dots(is_random=random)}, by {colour}."
        caption = filter(None, [shown, pictures.remark, self.finding(pictures, colour)])
        return panels(pictures, alpha, " ".join(caption))

    def save(
        self,
        path: str | os.PathLike[str],
        *,
        overwrite: bool = False,
        classes: Iterable[object] = (),
    ) -> None:
        """Write the table and the pictures as one HTML file, which needs no network.

        `classes` is as in `figure`.
        """
        pictures = [self.figure(classes=classes)]
        pictures.append(self.figure(colour=self.colourings(is_random=False)[1]))
        if any(atlas.random_sentences for atlas in self.atlases.values()):
            pictures.append(self.figure(random=True))
        content = html_report.page(
            self.total, self.notes, self.html_table(), pictures, self.refused
        )
        write_new(check_path(path), content.encode(), HTML, overwrite=overwrite)

    def html_table(self) -> str:
        rows: list[html_report.MetricRow] = []
        for metric in self.metric_names:
            chance = f"; chance is {self.chance:.1f}" if metric == "label_accuracy" else ""
            estimates = [self.metrics[name].get(metric) for name in self.atlases]
            meaning = COMPARED[metric].meaning.replace(" valid", f" {self.valid_names[0]}")
            rows.append((metric, meaning + chance, estimates))
        return html_report.table(self.atlases, rows)

    def __repr__(self) -> str:
        """Return the table on its side, so that it fits a terminal with its intervals."""
        import pandas as pd

        cells = {
            name: {"dim": str(len(self.atlases[name].mean))}
            | {metric: own[metric].in_words() for metric in own}
            for name, own in self.metrics.items()
        }
        table = pd.DataFrame(cells, index=["dim", *self.metric_names]).to_string(na_rep="–")
        chance = "" if self.chance is None else f" Label accuracy by chance is {self.chance:.1f}."
        return "\n".join([table, f"The brackets hold 95% intervals.{chance}", *self.notes])

    @property
    def is_toy(self) -> bool:
        return self.grammar == "toy"

    @property
    def metric_names(self) -> list[str]:
        return [name for name in COMPARED if any(name in own for own in self.metrics.values())]

    @property
    def sentences(self) -> list[str]:
        """The sentences that the pictures show."""
        return next(iter(self.atlases.values())).sentences

    @property
    def raw_axes(self) -> int:
        return min(RAW_AXES, max(2, *(len(atlas.mean) for atlas in self.atlases.values())))

    def beside(self, other: "Comparison") -> Self:
        """Return this comparison with the spaces of another, made of the sentences shown here."""
        atlases, metrics = {**self.atlases, **other.atlases}, {**self.metrics, **other.metrics}
        return replace(self, atlases=atlases, metrics=metrics)

    def default_axes(self, *, is_random: bool) -> Axes:
        """Return the first two components or, for random points, two raw axes.

        For the toy language, those are the axes where adjectives start.
        """
        is_long = all(len(atlas.mean) > 4 for atlas in self.atlases.values())
        return Axes(not is_random, (3, 4) if is_random and self.is_toy and is_long else (0, 1))

    def colourings(self, *, is_random: bool) -> list[Colouring]:
        """Return the ways to colour the dots that apply here, the most telling first."""
        judged = [a.random_valid for a in self.atlases.values() if a.random_sentences]
        applies: dict[Colouring, bool] = {
            "label": not is_random and any(self.labels),
            "adjectives": self.is_toy,
            "validity": is_random and bool(judged) and all(judged),
            "first word": True,
            "length": True,
        }
        return [name for name, does in applies.items() if does]

    def pictures(
        self, colour: str, axes: Axes, *, is_random: bool, classes: Sequence[str] = ()
    ) -> Pictures:
        atlases, offered = self.atlases.values(), self.colourings(is_random=is_random)
        texts = [s for a in atlases for s in a.random_sentences] if is_random else self.sentences
        if not texts:
            raise ArielError("None of these spaces has random points that can be decoded.")
        if colour not in offered:
            raise ArielError(f"The colour is one of {', '.join(offered)}, not {quoted(colour)}.")
        valid = [is_valid for atlas in atlases for is_valid in atlas.random_valid]
        found = {
            "label": lambda: colouring.by_label(self.labels, classes, self.all_labels),
            "adjectives": lambda: colouring.by_adjectives(texts),
            "validity": lambda: colouring.by_validity(valid, self.valid_names),
            "first word": lambda: colouring.by_first_word(texts),
            "length": lambda: colouring.by_length(texts),
        }[colour]()
        return Pictures(self.atlases, axes, found, is_random=is_random)

    def describe_dots(self, source: str = "", *, is_random: bool) -> str:
        """Say what the dots are. `source` says where the sentences came from."""
        if is_random:
            return "Random points, as each space draws them"
        drawn = len(self.sentences)
        if source:
            share = f"a random sample of {drawn:,} of {self.total:,}"
            return f"The dots are {source}: {share if drawn < self.total else f'{drawn:,} of them'}"
        if drawn < self.total:
            return f"A random sample of {drawn:,} of the {self.total:,} sentences"
        return "1 sentence" if drawn == 1 else f"{drawn:,} sentences"

    def finding(self, pictures: Pictures, colour: str) -> str:
        is_judged = any(panel.atlas.random_valid for panel in pictures.panels.values())
        if pictures.is_random and is_judged and colour in ("validity", "adjectives"):
            return captions.of_validity(pictures, self.valid_names[0])
        return captions.of_classes(pictures)


def _pair(given: object, what: str, first: int, count: int) -> tuple[int, int]:
    if not isinstance(given, Sequence) or len(given) != 2 or given[0] == given[1]:
        raise ArielError(f"Give a {what} for across and another for up, not {quoted(given)}.")
    across, up = (check_count(i, f"A {what}", first + count - 1, first) - first for i in given)
    return across, up
