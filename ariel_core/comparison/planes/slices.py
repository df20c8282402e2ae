"""What a picture shows of a latent space: a plane through three sentences, or all of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import cast

import numpy as np

from ariel_core.comparison.planes.grid import Decode
from ariel_core.comparison.planes.square import Rect
from ariel_core.errors import ArielError, located, quoted
from ariel_core.evaluation.geometry import round_trip
from ariel_core.evaluation.outside_encoder import count_exact
from ariel_core.grammars.judge import Judge, judge_of
from ariel_core.spaces.protocol import Codec, LatentSpace, Matrix

ANCHORS = ((0.25, 0.25), (0.75, 0.25), (0.5, 0.75))  # where the three sentences lie
LETTERS = "ABC"  # their names
_FLAT = 1e-5  # a triangle that is so much longer than it is high is a line, as far as float32 tells
_TAIL = 1e-9  # of a prior: what lies beyond the square's edge


@dataclass(frozen=True, eq=False)
class Slice:
    space: Codec
    codes_at: Callable[[Matrix], Matrix]  # from places (n, 2) of the picture
    copies: Sequence[str] = ()  # what the three sentences' codes decode to
    lost: Sequence[tuple[str, str]] = ()  # the letter and the copy of each that does not come back

    @property
    def judge(self) -> Judge | None:
        """The test of its model's grammar, if it has one."""
        return judge_of(self.space.grammar) if self.space.grammar else None

    def decode(self, places: Matrix) -> list[str | None]:
        """Return the sentence at each place, or None where the plane has left AriEL's cube."""
        codes, texts = self.codes_at(places), np.full(len(places), None)
        is_inside = ((codes >= 0) & (codes <= 1)).all(axis=1) | (self.space.sampled_from != "cube")
        if is_inside.any():
            texts[is_inside] = self.space.decode(codes[is_inside])
        for anchor, copy in zip(ANCHORS, self.copies, strict=False):
            texts[(places == anchor).all(axis=1)] = copy  # its box may be too thin for a float
        return list(texts)

    def within(self, window: Rect) -> Decode:
        """Return the decoder of a rectangle of the picture, as a unit square of its own."""
        low, high = np.reshape(window, (2, 2)).T
        return lambda places: self.decode(low + places * (high - low))


def through(name: str, space: Codec, sentences: Sequence[str]) -> Slice:
    """Return the plane through the codes of three sentences. Refuse three that span none."""
    forms = []
    for letter, sentence in zip(LETTERS, sentences, strict=True):
        with located(f"Sentence {letter}, in {name}"):
            forms.append(space.normal_form(sentence))
    with located(name):
        codes, copies = round_trip(space, sentences)
    for i, j in combinations(range(3), 2):
        pair = f"Sentences {LETTERS[i]} and {LETTERS[j]}"
        if forms[i] == forms[j]:
            raise ArielError(
                f"{pair} both read {quoted(forms[i])}. A plane needs three that differ."
            )
        if (codes[i] == codes[j]).all():
            raise ArielError(
                f"{pair} lie at one point in {name}, so they span no plane. Change one."
            )
    a, b, c = codes.astype(np.float64)
    longest, *second = np.linalg.svd([b - a, c - a], compute_uv=False)
    if not second:
        raise ArielError(f"{name} has one axis, so it holds no plane. Give it two or more.")
    if second[0] < _FLAT * longest:
        raise ArielError(
            f"The three sentences lie on one line in {name}, so they span no plane. Choose "
            "them so that two share more of their first words than the third does."
        )
    steps = np.linalg.solve(np.subtract(ANCHORS[1:], ANCHORS[0]), [b - a, c - a])  # across, and up
    lost = [
        (letter, copy)
        for letter, sentence, copy in zip(LETTERS, sentences, copies, strict=True)
        if not count_exact(space, [sentence], [copy])
    ]
    return Slice(space, lambda places: a + (places - ANCHORS[0]) @ steps, copies, lost)


def whole(name: str, space: Codec) -> Slice:
    """Return all of a space with two axes, such that area is the probability of a random point.

    That is AriEL's cube, a VAE's prior through its cumulative distribution, or else the box around
    the codes of the training sentences.
    """
    from scipy.special import ndtri  # slow to import

    if space.dim != 2 or not hasattr(space, "bounds"):
        why = "is an outside encoder" if space.dim == 2 else f"has d = {space.dim:,}, not 2"
        raise ArielError(f"{name} {why}, so it cannot be seen whole. Give three sentences.")
    if space.sampled_from == "prior":
        return Slice(space, lambda places: ndtri(places.clip(_TAIL, 1 - _TAIL)))
    low, high = cast(LatentSpace, space).bounds
    return Slice(space, lambda places: low + places * (high - low))
