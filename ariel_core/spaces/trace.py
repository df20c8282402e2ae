"""The story of one decoding, in words and exact shares."""

from dataclasses import dataclass
from fractions import Fraction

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


@dataclass(frozen=True)
class Cut:
    axis: int
    position: Fraction  # where the point fell, as a share of the side
    chosen: Choice
    alternatives: tuple[Choice, ...]  # the widest of the other slabs, widest first


@dataclass(frozen=True)
class Trace:
    text: str
    tokens: tuple[str, ...]  # without the end marker
    box: Box
    cuts: tuple[Cut, ...]  # one a token, and one for the end marker
    canonical: bool  # false if `text` encodes to other tokens, and so to another box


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
        return Choice(language.vocabulary.labels[token], start, stop - start)

    position = fraction(*step.position.as_integer_ratio())
    return Cut(
        step.axis, position, choice(step.slab.token), tuple(map(choice, step.alternatives()))
    )
