"""The story of one decoding, in words, exact shares and bits."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ariel_core.coding import coder
from ariel_core.coding.box import Box, Point, cut_cube
from ariel_core.coding.numbers import fraction
from ariel_core.models.text_model import TextModel
from ariel_core.text.vocabulary import is_canonical


@dataclass(frozen=True)
class Choice:
    """A token's slab, which runs from `start` for `probability` of the side that was cut."""

    token: str
    start: Fraction
    probability: Fraction
    bits: float  # −log2 of the probability


@dataclass(frozen=True)
class Cut:
    """One step of a decoding: the `chosen` slab along an `axis`, and the widest `alternatives`.

    `position` is where the point fell, as a share of the side. If the cut `has_gaps`, as in a
    recording, one slab stands for many tokens. The model's own entropy is then at least `entropy`.
    """

    axis: int
    position: Fraction  # where the point fell, as a share of the side
    chosen: Choice
    alternatives: tuple[Choice, ...]  # the widest of the other slabs, widest first
    entropy: float  # the mean bits of all its slabs, each weighted by its probability
    has_gaps: bool

    @property
    def bits(self) -> float:
        """The chosen token's bits. Those of all the cuts add up to the box's."""
        return self.chosen.bits


@dataclass(frozen=True)
class Trace:
    """How a point was decoded. It prints as a table, with a line for each of the `cuts`.

    `canonical` is false if `text` encodes to other `tokens`, and so to another `box`.
    """

    text: str
    tokens: tuple[str, ...]  # without the end marker
    box: Box
    cuts: tuple[Cut, ...]  # one a token, and one for the end marker
    canonical: bool  # false if `text` encodes to other tokens, and so to another box

    def __str__(self) -> str:
        """Return a table with a line for each cut."""
        lines = ["axis  probability   bits  entropy  token"]
        for cut in self.cuts:
            entropy = f"{'≥' if cut.has_gaps else ''}{cut.entropy:.2f}"
            figures = f"{float(cut.chosen.probability):11.3g}  {cut.bits:5.2f}  {entropy:>7}"
            lines.append(f"{cut.axis:4}  {figures}  {cut.chosen.token!r}")
        return "\n".join([*lines, f"{self.text!r} has {self.box.bits:.2f} bits."])


def trace(language: TextModel, point: Point) -> Trace:
    steps = list(coder.decode(language.model, point))
    cuts = tuple(_cut(language, step) for step in steps)
    tokens = [step.slab.token for step in steps[:-1]]
    return Trace(
        text=language.vocabulary.decode(tokens),
        canonical=is_canonical(language.vocabulary, tokens),
        tokens=tuple(cut.chosen.token for cut in cuts[:-1]),
        box=cut_cube([step.slab for step in steps], len(point)),
        cuts=cuts,
    )


def _cut(language: TextModel, step: coder.Step) -> Cut:
    def choice(token: int) -> Choice:
        start, stop = (Fraction(step.edges.item(i), step.slab.total) for i in (token, token + 1))
        width = stop - start
        return Choice(language.vocabulary.labels[token], start, width, math.log2(1 / width))

    weights = np.diff(step.edges)
    return Cut(
        axis=step.axis,
        position=fraction(*step.position.as_integer_ratio()),
        chosen=choice(step.slab.token),
        alternatives=tuple(map(choice, step.alternatives())),
        entropy=step.entropy,
        has_gaps=bool((language.without_gaps(weights) != weights).any()),
    )
