"""The probability of an event: proven bounds, and an estimate between them.

Each prefix that is opened sorts all its next tokens into found, failed and undecided, with their
exact areas. What is found adds up to the lower bound. What is left undecided and closed comes on
top for the upper bound.

The estimate decides which prefixes are opened. Lay the undecided boxes of one prefix in a row, and
put a point in each stretch of length `spacing`. A box at least that large is always opened. A
smaller one is opened if a point falls in it, and then stands for an area of `spacing`:

    boxes    │    what    │  is  │a│b│c│d│e│f│g│h│
    points                         ·       ·
    opened        ✓          ✓     ✓       ✓

That is Horvitz and Thompson's estimator, and it is unbiased. It beats counting samples in three
ways: large boxes are measured and not sampled, no step goes to a text that is decided, and each
step counts every way in which the next token could find the event, and not only the one drawn.

A text that the length limit cuts off stays undecided. The estimate is of what is found before the
limit, and the upper end of the interval counts all the undecided texts too.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ariel_core.coding.prefixes import Shares, Wrapper
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities import counted, explored
from ariel_core.probabilities.confidence import Interval, Spread, clipped, narrowed, of_sums
from ariel_core.probabilities.events import Event, Verdict
from ariel_core.probabilities.results import TINY, Measured, rounded_outward
from ariel_core.probabilities.tally import Outcome, Sums, Tally
from ariel_core.progress import Progress, silent
from ariel_core.search.frontier import Tokens
from ariel_core.search.walk import Slabs, walk

_TRIAL = 1 / 200  # the points of the first sweep, as a share of the steps
_TIGHT = 1e-6  # of the lower bound: an upper one so near it is worth no more steps
_MOST_ABANDONED = 0.25  # if the steps run out with more of the cube under way, no estimate is made
_GOLDEN = (math.sqrt(5) - 1) / 2

Results = dict[Outcome, Measured]
_Term = tuple[float, float, int]  # of a box: its area, its weight and its point


class _Undecided(NamedTuple):
    tokens: Tokens
    area: float
    weight: float  # the area that it stands for in the estimate
    verdict: Verdict
    point: int  # the first point that led here, from 1; or 0 if all boxes on the way were large

    @property
    def term(self) -> _Term:
        return self.area, self.weight, self.point


class _Sum(NamedTuple):
    area: float
    certain: float  # the weight of the boxes that no point has led to
    sampled: Spread  # the weights of the others, by point

    @property
    def estimate(self) -> float:
        return self.certain + self.sampled.total


@dataclass(frozen=True)
class _OneFurther(Wrapper):
    """A model that gives its own cut at its length limit, where the end marker would take all."""

    @property
    def max_length(self) -> int:
        return self.model.max_length + 1


def measure(
    language: TextModel,
    event: Event,
    steps: int,
    uniform: Iterator[float],
    progress: Progress = silent,
) -> tuple[list[Measured], int]:
    """Return a result for each alternative, and the steps that it took."""
    results, taken = search(language, event, steps, uniform, progress)
    return [results[Outcome(1 << i)] for i in range(event.size)], taken


def search(
    language: TextModel, event: Event, steps: int, uniform: Iterator[float], progress: Progress
) -> tuple[Results, int]:
    """Return a result for each outcome, and the steps that it took.

    What a spacing costs is not known beforehand, so a coarse sweep comes first, and each tells how
    fine the next can be. The estimate is the last one's. A recording or a table of counts is simply
    read whole.
    """
    if language.has_gaps:
        return explored.read_whole(language, event), 0
    if language.is_counted:
        return counted.count(language, event, progress), 0
    spacing, left = 1 / max(_TRIAL * steps, 1), steps
    results = Results()
    while True:

        def tell(taken: float, step: str, before: int = steps - left) -> None:
            progress((before + taken) / steps, step)

        sweep = _Sweep(language, event, spacing, left, uniform, tell)
        earlier, results, left = results, sweep.results(), left - sweep.steps
        for outcome in earlier.keys() & results.keys():
            results[outcome] = results[outcome].within(earlier[outcome].low, earlier[outcome].high)
        alternatives = [results[Outcome(1 << i)] for i in range(event.size)]
        is_tight = all(each.high <= each.low * (1 + _TIGHT) for each in alternatives)
        if sweep.is_complete or is_tight or left < 2 * sweep.steps:
            return results, steps - left
        # A sweep that runs short of steps has a wide interval, and a tiny one foretells them badly.
        spacing *= sweep.steps / (min(steps / 10, left) if sweep.steps < steps / 40 else 0.9 * left)


def _holding_points(ends: Shares, places: list[float]) -> list[int]:
    """Sample boxes in a row by Deville's method, given a place from 0 to 1 for each stretch.

    A box's chance is its size. One that reaches from a stretch into the next is not taken twice.

    >>> _holding_points(np.array([0.5, 1.25, 1.5, 2.0]), [0.9, 0.1])
    [1, 2]
    """
    taken: list[int] = []
    for stretch, place in enumerate(places):
        if stretch >= ends[-1]:
            break
        box = int(ends.searchsorted(stretch, "right"))
        before, inside = stretch - (ends.item(box - 1) if box else 0), ends.item(box) - stretch
        chance = 0 if box in taken[-1:] else inside / (1 - before)
        if place < chance:
            taken.append(box)
        elif (point := ends.item(box) + (place - chance) / (1 - chance) * (1 - inside)) < ends[-1]:
            taken.append(int(ends.searchsorted(point, "right")))
    return taken


class _Sweep:
    """One walk down the tree."""

    def __init__(
        self,
        language: TextModel,
        event: Event,
        spacing: float,
        most_steps: float,
        uniform: Iterator[float],
        progress: Progress,
    ) -> None:
        self._language, self._event, self._uniform = language, event, uniform
        self._spacing, self._most_steps, self._progress = spacing, most_steps, progress
        self._tally = Tally[_Term](event.size)
        self._position = next(uniform)
        self._points, self._possible_term = 0, spacing
        self.steps = 0
        own, length = language.original.model, len(language.prompt) + language.model.max_length
        self._sees_past_the_limit = language.is_asked_at_its_limit or length < own.max_length
        root = _Undecided((), 1.0, 1.0, Verdict.at_first(event), 0)
        walk(_OneFurther(language.model), root, self._open, self._thin_out)

    def _open(self, node: _Undecided, slabs: Slabs) -> Iterator[_Undecided]:
        shares = slabs.shares()
        self.steps += 1
        self._progress(self.steps, "measuring")
        tokens, ending = node.tokens, shares.item(self._language.model.end)
        if self._language.ending(tokens) and not (self._sees_past_the_limit and ending == 1):
            self._tally.cut_off[node.verdict.undecided].append(node.term)
            return
        distinct, of_token = self._event.after(node.verdict.state, tokens, may_end=ending > 0)
        verdicts = [node.verdict._replace(found=0).then(step) for step in distinct]
        is_undecided = np.array([bool(verdict.undecided) for verdict in verdicts])[of_token]
        canonical = list(self._event.canonical_tokens.get(tokens, ()))
        chosen = self._choose(node, np.where(is_undecided, shares, 0), canonical)
        for token in chosen:
            share, verdict = shares.item(token), verdicts[of_token[token]]
            area = max(node.area * share, TINY)
            child = _Undecided((*tokens, token), area, node.weight * share, verdict, node.point)
            child = child if token in canonical else self._reweighted(child)
            if (settled := self._event.settled(verdict, child.tokens)).undecided:
                yield child
            else:
                self._tally.add(settled, child.term)
        for verdict, share in zip(verdicts, np.bincount(of_token, shares).tolist(), strict=False):
            if share:
                self._tally.add(
                    verdict, (max(node.area * share, TINY), node.weight * share, node.point)
                )
        shares[chosen] = 0
        for verdict, share in zip(verdicts, np.bincount(of_token, shares).tolist(), strict=False):
            if share:
                self._leave_closed(verdict, max(node.area * share, TINY))

    def _choose(self, node: _Undecided, shares: Shares, canonical: list[int]) -> list[int]:
        """Return the tokens whose boxes are large, hold a point, or spell a phrase canonically.

        Each whole stretch has its point at a random place: equally spaced ones could all fall on
        even numbers. In the last stretch, which is partly empty, the place shifts by the golden
        ratio from one prefix to the next. That keeps the number of points steady.
        """
        sizes = node.weight * shares / self._spacing
        is_chosen = sizes >= 1
        is_chosen[canonical] = shares[canonical] > 0
        ends = np.where(is_chosen, 0, sizes).cumsum()
        places = [next(self._uniform) for _ in range(int(ends[-1]))]
        is_chosen[_holding_points(ends, [*places, self._position])] = True
        self._position = (self._position + _GOLDEN) % 1
        chosen: list[int] = np.flatnonzero(is_chosen).tolist()
        return chosen

    def _reweighted(self, node: _Undecided) -> _Undecided:
        """Give a sampled box the weight of one spacing, and a point's number if it has none."""
        if node.weight >= self._spacing:
            return node
        if not node.point:
            self._points += 1
            node = node._replace(point=self._points)
        return node._replace(weight=self._spacing)

    def _thin_out(self, level: list[_Undecided]) -> list[_Undecided]:
        """Widen the spacing until this level takes at most half of the steps that are left."""
        left = self._most_steps - self.steps
        most = min(max(left / 2, 1), self._language.effort.breadth)
        if left < 1:
            for node in level:
                self._tally.abandoned[node.verdict.undecided].append(node.term)
            return []
        while len(level) > most:
            self._spacing *= 1.2
            # The interval allows for three unseen terms, but no more can be lost than is left.
            at_stake = sum(node.weight for node in level) / 3
            self._possible_term = max(self._possible_term, min(self._spacing, at_stake))
            position, kept = next(self._uniform), []
            for node in level:
                position += min(node.weight / self._spacing, 1)
                if position >= 1:
                    position -= 1
                    kept.append(self._reweighted(node))
                else:
                    self._leave_closed(node.verdict, node.area)
            level = kept
        self._position = next(self._uniform)
        return level

    def _leave_closed(self, verdict: Verdict, area: float) -> None:
        if verdict.undecided:
            self._tally.closed[verdict.undecided].append((area, 0, 0))

    @property
    def is_complete(self) -> bool:
        return not (self._tally.closed or self._tally.abandoned)

    def results(self) -> Results:
        return {outcome: self._result(sums) for outcome, sums in self._tally.sums(self._sum)}

    def _sum(self, terms: list[_Term]) -> _Sum:
        weights = defaultdict[int, float](float)
        for _, weight, point in terms:
            weights[point] += weight
        area, certain = math.fsum(area for area, _, _ in terms), weights.pop(0, 0.0)
        return _Sum(area, certain, Spread.of(weights.values(), self._points))

    def _result(self, sums: Sums[_Sum]) -> Measured:
        found, cut_off, abandoned = sums.found, sums.cut_off, sums.abandoned
        if not (closed := sums.closed.area + abandoned.area):
            return Measured.exact(found.area, cut_off.area)
        least, most = self._interval(found)[0], self._interval(found, abandoned)[1]
        low, high = rounded_outward([found.area], [found.area, closed, cut_off.area])
        is_sampled = abandoned.estimate <= _MOST_ABANDONED
        return Measured(
            low=low,
            high=high,
            estimate=min(found.estimate, found.area + closed) if is_sampled else None,
            sampling_interval=narrowed((least, most), low, found.area + closed),
            interval=(least, max(most, self._interval(found, abandoned, cut_off)[1])),
            cut_off=clipped(cut_off.estimate, cut_off.area, cut_off.area + closed),
        ).within(0, 1)

    def _interval(self, *sums: _Sum) -> Interval:
        certain = sum(each.certain for each in sums)
        least, most = of_sums([each.sampled for each in sums], self._possible_term)
        return certain + least, certain + most
