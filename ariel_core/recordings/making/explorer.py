"""Which prefixes to open, and which of their slabs to keep.

Opening the largest box first finds the likely texts, but on a flat model it finishes none. So half
of each batch follows evenly spread points to the end of their texts. Those give every part of the
map a whole text, and are a fair sample of the model.

Both are measured in a window. That is the whole square, unless someone has zoomed in.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from itertools import count, islice
from typing import NamedTuple

import numpy as np

from ariel_core.coding.arrays import Ints
from ariel_core.coding.box import HALF, Point, Slab
from ariel_core.coding.points import even_places
from ariel_core.coding.prefixes import Tokens
from ariel_core.coding.weights import heaviest_first
from ariel_core.recordings.cuts import Cuts, RecordedCut
from ariel_core.recordings.making.source import CutRequest, Source
from ariel_core.search.branches import Branch
from ariel_core.search.window import WHOLE, CubePlane, Window

_FEWEST_KEPT, _MOST_KEPT = 5, 64  # slabs, each time that a prefix is opened
_SMALLEST = 1 / 20  # of the window over the number of steps: a smaller slab is left in a gap
_BATCHES = (2, 4, 8, 16, 32, 48, 64, 96)  # prefixes: sizes that suit a matrix product
_ROUNDS = 40  # batches, or fewer for short texts: a text gains only one token in each
_GAP = -1  # in the place of a token


@dataclass(frozen=True)
class Focus:
    """A window to explore, and some points that must be decoded wherever they lie."""

    plane: CubePlane = field(default=CubePlane((HALF, HALF), (0, 1)))
    window: Window = WHOLE
    points: Sequence[Point] = ()

    @property
    def is_whole(self) -> bool:
        return self.window == WHOLE and len(self.plane.anchor) <= 2

    def even_points(self, seed: int, max_length: int, first: int = 0) -> Iterator[Point]:
        return map(partial(self.plane.point, self.window), even_places(seed, max_length, first))


class _WaitingBox(NamedTuple):
    """A box that waits to be opened: the slab of a branch or, with no slab, the branch's gaps."""

    rank: tuple[float, int]  # the largest area first, and the earliest of equals
    branch: Branch
    slab: Slab | None
    divided: frozenset[int] = frozenset()  # the tokens whose slabs already wait for themselves


class Explorer:
    """The search that makes a recording. It adds to `cuts` in place, so a stop loses nothing."""

    def __init__(self, source: Source, cuts: Cuts, focus: Focus, steps: int) -> None:
        self._source, self._cuts, self._focus, self._steps = source, cuts, focus, steps
        rounds = min(max(source.max_length, 20), _ROUNDS)
        self._batch = max(size for size in _BATCHES if size == 2 or size <= steps / rounds)
        self._floor = _SMALLEST / steps
        self._window_bits = -sum(_log2(reach.width) for reach in focus.window)
        self._unanswerable: set[Tokens] = set()
        self._boxes: list[_WaitingBox] = []  # a heap
        self._order = count()
        self._walking: dict[int, Branch] = {}  # points on their way down, by their number
        self._started = self._walked = self.spent = 0  # points, their steps, and all steps

    @property
    def points_done(self) -> int:
        """How many points at the beginning of the sequence have been followed to their end."""
        return min(self._walking, default=self._started)

    def run(self, points: Iterator[Point]) -> Iterator[None]:
        """Work until the steps are spent or nothing is left, with a pause after each batch.

        The focus's own points are followed to their end even if that takes more steps.
        """
        self._boxes = [_WaitingBox((-1, -1), Branch(self._focus.plane, self._focus.window), None)]
        needed = [_path_of(point) for point in self._focus.points]
        # A point in a finished box costs no step, so points are limited in all and in each batch.
        points = islice(points, 2 * self._steps)
        boxes: list[tuple[Branch, frozenset[int]]] = []
        while True:
            needed = [branch for branch in map(self._descend, needed) if branch]
            self._walk(
                islice(points, 4 * self._batch), self._batch - min(len(boxes), self._batch // 2)
            )
            left = max(self._steps - self.spent, 0)
            walking = list(self._walking.values())[:left]
            waiting = len({branch.tokens for branch in needed + walking})
            set_aside = max(self._allowance, self._reserve()) if walking else 0
            room = min(self._batch - waiting, left - set_aside)
            boxes = list(islice(self._largest(), max(room, int(left > 0 and not waiting))))
            if not (waiting or boxes):
                return
            self._open(needed + walking, [branch for branch, _ in boxes])
            self._walked += len({branch.tokens for branch in walking})
            for branch, divided in boxes:
                self._divide(branch, divided)
            yield

    # Points

    @property
    def _allowance(self) -> int:
        """What the points have left of their half of the steps."""
        return self._steps // 2 - self._walked

    @property
    def _cost(self) -> float:
        """The steps that a point takes: the most until one has ended, and then a cautious mean."""
        ended, most = self._started - len(self._walking), self._source.max_length
        return (min(most, 64) + self._walked) / (1 + ended) if ended else most

    def _reserve(self) -> int:
        """Return the steps that the points on their way will still need."""
        most, cost = self._source.max_length, math.ceil(self._cost)
        return sum(min(cost, most - len(branch.tokens)) for branch in self._walking.values())

    def _walk(self, points: Iterator[Point], most: int) -> None:
        """Take the points as far as the cuts go, and start new ones that the steps can finish.

        Once they have had a quarter of the steps, none starts so late that it would have to go on
        alone, in batches that are nearly empty.
        """
        moved = {number: self._descend(branch) for number, branch in self._walking.items()}
        self._walking = {number: branch for number, branch in moved.items() if branch}
        while len(self._walking) < most:
            left = self._steps - self.spent
            is_affordable = self._reserve() + self._cost <= min(self._allowance, left)
            is_in_time = self._walked < self._steps / 4 or self._cost * self._batch <= left
            may_start = not self._started or (is_affordable and is_in_time)
            if not may_start or (point := next(points, None)) is None:
                return
            if branch := self._descend(_path_of(point)):
                self._walking[self._started] = branch
            self._started += 1

    def _descend(self, branch: Branch) -> Branch | None:
        """Return the prefix that a point needs opened next, or None if it can go no further."""
        while cut := self._cuts.get(branch.tokens):
            (slab,) = _slabs_in_view(cut, branch)
            if slab.token == _GAP:
                return branch if self._source.can_divide_gaps else None
            if self._is_last(branch, slab):
                return None
            branch = branch.child(slab)
        return None if branch.tokens in self._unanswerable else branch

    def _is_last(self, branch: Branch, slab: Slab) -> bool:
        return slab.token == self._source.end or len(branch.tokens) + 1 == self._source.max_length

    # Boxes

    def _largest(self) -> Iterator[tuple[Branch, frozenset[int]]]:
        """Yield the boxes that need a step, the largest first. Divide others on the way."""
        while self._boxes:
            _, branch, slab, divided = heapq.heappop(self._boxes)
            branch = branch.child(slab) if slab else branch
            cut = self._cuts.get(branch.tokens)
            if cut and len(cut.tokens) > len(divided):
                self._divide(branch, divided)
            elif branch.tokens not in self._unanswerable:
                yield branch, divided

    def _divide(self, branch: Branch, divided: frozenset[int]) -> None:
        """Let a cut's new slabs wait their turn. Its gaps wait as their heaviest token would."""
        cut = self._cuts.get(branch.tokens)
        if cut is None or len(cut.tokens) == len(divided):
            return
        largest_gap = 0.0
        for slab in _slabs_in_view(cut, branch):
            if slab.token == _GAP:
                largest_gap = max(largest_gap, _area(branch.child(slab)))
            elif slab.token not in divided and not self._is_last(branch, slab):
                self._wait(_area(branch.child(slab)), branch, slab)
        if largest_gap and self._source.can_divide_gaps:
            heaviest = _area_of(branch, cut.tail_weights.item(0) / cut.total)
            self._wait(min(largest_gap, heaviest), branch, None, frozenset(cut.tokens.tolist()))

    def _wait(
        self, area: float, branch: Branch, slab: Slab | None, divided: frozenset[int] = frozenset()
    ) -> None:
        heapq.heappush(self._boxes, _WaitingBox((-area, next(self._order)), branch, slab, divided))

    # Steps

    def _open(self, points: Sequence[Branch], boxes: Sequence[Branch]) -> None:
        wishes: dict[Tokens, list[Branch]] = {}
        for branch in [*boxes, *points]:
            wishes.setdefault(branch.tokens, []).append(branch)
        requests = [
            CutRequest(prefix, partial(self._choose, branches), self._cuts.get(prefix))
            for prefix, branches in wishes.items()
        ]
        for prefix, cut in zip(wishes, self._source.cuts(requests), strict=True):
            if cut:
                self._cuts[prefix] = cut
            else:
                self._unanswerable.add(prefix)
        self.spent += len(requests)

    def _choose(self, branches: Sequence[Branch], weights: Ints) -> set[int]:
        """The tokens to keep: the end marker, the heaviest, and what each branch has in view."""
        first, edges = branches[0], np.concatenate([[0], weights.cumsum()])
        total, before = edges.item(-1), self._cuts.get(first.tokens)
        kept = {self._source.end} if weights[self._source.end] else set()
        if before:
            weights = weights.copy()
            weights[before.tokens] = 0
        else:
            area = 2.0 ** min(self._window_bits - first.bits, 0)
            kept |= self._heaviest(weights, area / total, _FEWEST_KEPT)
        for branch in branches:
            shown = branch.span(branch.axis).tokens(edges)
            if len(shown) == 1:
                kept.add(shown.start)
            elif before or not self._focus.is_whole:
                unit = _area_of(branch, 1 / total)
                heaviest = self._heaviest(weights[shown.start : shown.stop], unit, 1)
                kept.update(shown.start + token for token in heaviest)
        return kept

    def _heaviest(self, weights: Ints, unit: float, fewest: int) -> set[int]:
        """Return the tokens with large enough slabs, if weight 1 covers `unit` of the window."""
        ranked = heaviest_first(weights, _MOST_KEPT)
        large = int((weights[ranked] * unit >= self._floor).sum())
        return set(ranked[: max(fewest, large)])


def _path_of(point: Point) -> Branch:
    """Return the root as a slice with no axes, which has one slab of each cut in view."""
    return Branch(CubePlane(point, ()), WHOLE)


def _slabs_in_view(cut: RecordedCut, branch: Branch) -> list[Slab]:
    """Return the slabs that a branch has in view, with one of `_GAP` for each gap."""
    edges, tokens = cut.edges, cut.tokens.tolist()
    parts, borders = branch.span(branch.axis).tokens(edges), edges.tolist()
    return [
        Slab(
            tokens[i // 2] if i % 2 else _GAP, borders[i], borders[i + 1] - borders[i], borders[-1]
        )
        for i in parts
        if borders[i + 1] > borders[i]
    ]


def _area(branch: Branch) -> float:
    """Return the share of the window that a prefix's box covers."""
    return math.prod(high - low for low, high in branch.extents())


def _area_of(branch: Branch, share: float) -> float:
    """Return the most of the window that a slab with this share of the cut can cover."""
    low, high, scale = branch.span(branch.axis)
    in_view = (min(high, scale) - max(low, 0)) / scale  # of the side that is cut
    return _area(branch) * (share / in_view if in_view > share else 1)


def _log2(x: Fraction) -> float:
    return math.log2(x.numerator) - math.log2(x.denominator)
