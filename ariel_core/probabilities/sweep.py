"""One walk down the tree of prefixes, which gives proven bounds and an estimate between them.

Each prefix that is opened sorts all its next tokens into found, failed and undecided, with their
exact areas. What is found adds up to the lower bound. What is left undecided and closed comes on
top for the upper bound.

The estimate decides which prefixes are opened. Lay the undecided boxes of one prefix in a row, and
put a point in each stretch of about `spacing`. A box at least that large is always opened. A
smaller one is opened if a point falls in it, and then has the *weight* of the whole stretch:

    boxes    │    what    │  is  │a│b│c│d│e│f│g│h│
    points                         ·       ·
    opened        ✓          ✓     ✓       ✓

That is Horvitz and Thompson's estimator, and it is unbiased. It beats counting samples in three
ways: large boxes are measured and not sampled, no step goes to a text that is decided, and each
step counts every way in which the next token could find the event, and not only the one drawn.

Among subwords, " cat" finds nothing until the next token shows that it is not " catfish". Left to
the points, it would be counted like any sample. So all the boxes of one level in which the same
match has *begun* are a stratum of their own. Their whole weight goes on to the few that are opened,
and chance is left only in how often the word ends there.

A text that the length limit cuts off stays undecided. The estimate is of what is found before the
limit, and the upper end of the interval counts all the undecided texts too.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ariel_core.coding.prefixes import Shares, Tokens
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.confidence import Interval, Spread, clipped, narrowed, of_sums
from ariel_core.probabilities.events import Event, Verdict, Verdicts
from ariel_core.probabilities.results import TINY, Measured, rounded_outward
from ariel_core.probabilities.sampling import resampled
from ariel_core.probabilities.tally import Outcome, Sums, Tally
from ariel_core.search.together import Search

_MOST_ABANDONED = 0.25  # if the steps run out with more of the cube under way, no estimate is made
_LEAST_BEGUN = 1e-4  # of the spacing: a lighter begun box stays closed, unless a point falls in it
_LEAST_STRATUM = 1 / 16  # likewise: a lighter stratum of those gets its one point only by chance
_NOISE = 1e-6  # of a stretch: so little more is the rounding of floats, and gets no point
_GOLDEN = (math.sqrt(5) - 1) / 2

Results = dict[Outcome, Measured]
_Strata = dict[int | None, list[int]]  # the indexes of a level's boxes, by the state of any match
_Term = tuple[float, float, int]  # of a box: its area, its weight and its point


class Plan(NamedTuple):
    """How a sweep spends its steps."""

    spacing: float  # at first: it is widened if the steps run short
    steps: int
    breadth: float  # the most prefixes of one level
    is_to_the_limit: bool = False  # whether to keep enough steps for texts that never end


class _Box(NamedTuple):
    tokens: Tokens
    area: float
    weight: float  # the area that it stands for in the estimate
    point: int  # the first point that led here, from 1; or 0 if no box on the way was sampled
    verdict: Verdict

    def part(self, share: float) -> _Term:
        return max(self.area * share, TINY), max(self.weight * share, TINY), self.point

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


class Sweep:
    """One walk down the tree, by a plan."""

    def __init__(
        self, language: TextModel, event: Event, plan: Plan, uniform: Iterator[float]
    ) -> None:
        self._language, self._event, self._plan, self._uniform = language, event, plan, uniform
        self._tally = Tally[_Term](event.size)
        self._spacing = self._possible_term = plan.spacing
        self.steps, self._points, self._position = 0, 0, 0.0
        self.depth = 0.0  # the steps of one point, on average. Each large box counts as one point
        # A prefix at the length limit is opened only if that may still decide it.
        opens_the_limit = language.may_have_to_end or event.reads_prefixes
        self._longest = language.model.max_length - (0 if opens_the_limit else 1)

    def run(self, stepped: Callable[[], object]) -> Search[Results]:
        """Return each outcome's result. `stepped` is called after each step."""
        level = [_Box((), 1.0, 1.0, 0, Verdict.at_first(self._event))]
        while level:
            cuts = yield [box.tokens for box in level]
            children, self._position = list[_Box](), next(self._uniform)
            for box, shares in zip(level, cuts, strict=False):
                children += self._open(box, shares)
                self.steps += 1
                self.depth += min(box.weight, self._plan.spacing)
                stepped()
            level = children and self._thin_out(children)
        return {outcome: self._result(sums) for outcome, sums in self._tally.sums(self._sum)}

    @property
    def is_complete(self) -> bool:
        return not (self._tally.closed or self._tally.abandoned)

    def _open(self, box: _Box, shares: Shares) -> Iterator[_Box]:
        """Note what a cut decides, and yield the boxes in it that may be opened."""
        language, event, tally = self._language, self._event, self._tally
        ending, before = shares.item(language.model.end), box.verdict._replace(found=0)
        if language.ending(box.tokens) and not (language.may_have_to_end and ending == 1):
            tally.cut_off[before.undecided].append(box.term)
            return
        verdicts = event.after(before.state, box.tokens, may_end=ending > 0)
        is_last = len(box.tokens) == self._longest
        chosen = {} if is_last else self._choose(box, shares, verdicts)
        for token, stands_for in chosen.items():
            verdict, share = before.then(verdicts.of(token)), shares.item(token)
            child = _Box((*box.tokens, token), *box.part(share), verdict)
            tally.add(verdict, child.term)
            child, shares[token] = self._reweighted(child, max(box.weight * stands_for, TINY)), 0
            if (settled := event.settled(verdict, child.tokens)).undecided:
                yield child
            else:
                tally.add(settled, child.term)
        for verdict, share in verdicts.totals(before, shares).items():
            tally.add(verdict, term := box.part(share))
            if verdict.undecided:
                (tally.cut_off if is_last else tally.closed)[verdict.undecided].append(term)

    def _choose(self, box: _Box, shares: Shares, verdicts: Verdicts) -> dict[int, float]:
        """Return some undecided tokens in their order, each with the share that it stands for.

        Each stretch has its point at a random place: equally spaced ones could all fall on even
        numbers. In the last, the place shifts by the golden ratio from one prefix to the next, so
        that prefixes which are alike go on in different ways.
        """
        spacing, mask = self._spacing / box.weight, box.verdict.undecided
        is_undecided = np.array([bool(step.undecided & mask) for step in verdicts.distinct])
        rest = np.where(is_undecided[verdicts.of_token], shares, 0)
        begun = verdicts.begun[rest[verdicts.begun] >= _LEAST_BEGUN * spacing].tolist()
        canonical = self._event.canonical_tokens.get(box.tokens, ())
        sure = [*np.flatnonzero(rest >= spacing).tolist(), *begun, *canonical]
        chosen = {token: rest.item(token) for token in sure if rest.item(token)}
        rest[sure] = 0
        places = [next(self._uniform) for _ in range(math.ceil(rest.sum() / spacing - _NOISE) - 1)]
        chosen |= resampled(rest, [*places, self._position])
        self._position = (self._position + _GOLDEN) % 1
        return dict(sorted(chosen.items()))

    def _reweighted(self, box: _Box, weight: float) -> _Box:
        """Give a box a weight, and a point's number if it is the first on its way to be sampled."""
        if weight == box.weight or box.point:
            return box._replace(weight=weight)
        self._points += 1
        return box._replace(weight=weight, point=self._points)

    def _thin_out(self, level: list[_Box]) -> list[_Box]:
        """Return the boxes of a level that are to be opened. The light ones are sampled."""
        left = self._plan.steps - self.steps
        kept, strata = self._strata(level, keeps_canonical=True)
        while left and not self._can_afford(level, len(kept), strata):
            self._spacing *= 1.05
            # The interval allows for three unseen terms, but no more can be lost than is left.
            at_stake = sum(box.weight for box in level) / 3
            self._possible_term = max(self._possible_term, min(self._spacing, at_stake))
            kept, strata = self._strata(level, keeps_canonical=False)
        for stratum in strata.values():
            count = self._count(level, stratum)
            if next(self._uniform) < count:
                weights = np.array([level[i].weight for i in stratum]) / min(count, 1)
                places = [next(self._uniform) for _ in range(math.ceil(count))]
                kept |= {stratum[j]: weight for j, weight in resampled(weights, places).items()}
        opened = list[_Box]()
        for i, box in enumerate(level):
            if i not in kept:
                self._tally.closed[box.verdict.undecided].append(box.term)
            elif len(opened) < left:
                opened.append(self._reweighted(box, kept[i]))
            else:
                under_way = self._reweighted(box, kept[i])
                self._tally.abandoned[box.verdict.undecided].append(under_way.term)
        return opened

    def _can_afford(self, level: list[_Box], sure: int, strata: _Strata) -> bool:
        """Return whether a level takes at most half of the steps that are left, or is the last."""
        left, levels = self._plan.steps - self.steps, self._longest + 1 - len(level[0].tokens)
        counts = {state: self._count(level, stratum) for state, stratum in strata.items()}
        if self._plan.is_to_the_limit and sure + counts.get(None, 0) > max(left / levels, 1):
            return False
        return sure + sum(counts.values()) <= min(max(left / min(levels, 2), 1), self._plan.breadth)

    def _strata(
        self, level: list[_Box], *, keeps_canonical: bool
    ) -> tuple[dict[int, float], _Strata]:
        """Return the weights of the boxes that are sure to be opened, and the others in strata."""
        sure, strata = dict[int, float](), defaultdict[int | None, list[int]](list)
        canonical = self._event.canonical_tokens if keeps_canonical else {}
        for i, (tokens, _, weight, _, verdict) in enumerate(level):
            if weight >= self._spacing or tokens[-1] in canonical.get(tokens[:-1], ()):
                sure[i] = weight
            else:
                strata[verdict.state if verdict.has_begun else None].append(i)
        return sure, strata

    def _count(self, level: list[_Box], stratum: list[int]) -> float:
        """Return a stratum's number of points, or the chance that it gets one."""
        size = sum(level[i].weight for i in stratum) / self._spacing
        least = _LEAST_STRATUM if level[stratum[0]].verdict.has_begun else 1
        return size / least if size < least - _NOISE else math.ceil(size - _NOISE)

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
