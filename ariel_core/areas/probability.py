"""The probability of an event: proven bounds, and an estimate between them.

Each prefix that is opened sorts all its next tokens into found, failed and undecided, with their
exact areas. What is found adds up to the lower bound. What is left undecided and closed comes on
top for the upper bound.

The estimate decides which prefixes are opened. Lay the undecided boxes of one prefix in a row, and
put evenly spaced points along it, `spacing` apart. A box at least that large is always opened. A
smaller one is opened if a point falls in it, and then stands for an area of `spacing`:

    boxes    │    what    │  is  │a│b│c│d│e│f│g│h│
    points                         ·       ·
    opened        ✓          ✓     ✓       ✓

That is Horvitz and Thompson's estimator, and it is unbiased. It beats counting samples in three
ways: large boxes are measured and not sampled, no step goes to a text that is decided, and each
step counts every way in which the next token could find the event, and not only the one drawn.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ariel_core.areas import intervals
from ariel_core.areas.events import Event, Verdict
from ariel_core.areas.intervals import Interval, clipped
from ariel_core.areas.walk import SLOW_BREADTH, Shares, Tokens, walk
from ariel_core.models.recorded.text_model import RecordedModel
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress, silent

_TRIAL = 1 / 200  # the points of the first sweep, as a share of the steps
_ROUNDING = 2**-42  # more than floats can lose in a product of 512 shares and one sum
_TIGHT = 1e-6  # of the lower bound: an upper one so near it is worth no more steps
_TINY = 1e-300
_GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True)
class Measured:
    low: float
    high: float
    estimate: float | None  # None if a recording has no sample that could tell
    interval: Interval
    cut_off: float  # the area of undecided texts that the length limit stopped, estimated


class _Node(NamedTuple):
    tokens: Tokens
    area: float
    weight: float  # the area that it stands for
    verdict: Verdict
    point: int | None  # the first that led here, unless every box on the way was large


def measure(
    language: TextModel,
    event: Event,
    steps: int,
    uniform: Iterator[float],
    progress: Progress = silent,
) -> tuple[list[Measured], int]:
    """A result for each alternative, and the steps that it took.

    What a spacing costs is not known beforehand, so a coarse sweep comes first, and each tells how
    fine the next can be. The estimate is the last one's. A recording is simply read whole.
    """
    if isinstance(language, RecordedModel):
        sweep = _Sweep(language, event, 0, math.inf, uniform, silent)
        results = sweep.results()
        return (results if sweep.is_complete else _by_own_points(language, event, results)), 0
    spacing, left = 1 / max(_TRIAL * steps, 1), steps
    lows, highs = [0.0] * event.size, [1.0] * event.size
    while True:

        def tell(taken: float, step: str, before: int = steps - left) -> None:
            progress((before + taken) / steps, step)

        sweep = _Sweep(language, event, spacing, left, uniform, tell)
        results, left = sweep.results(), left - sweep.steps
        lows = [max(low, result.low) for low, result in zip(lows, results, strict=True)]
        highs = [min(high, result.high) for high, result in zip(highs, results, strict=True)]
        is_tight = all(high <= low * (1 + _TIGHT) for low, high in zip(lows, highs, strict=True))
        if sweep.is_complete or is_tight or left < 2 * sweep.steps:
            return list(map(_within, results, lows, highs)), steps - left
        spacing *= sweep.steps / left


def _within(result: Measured, low: float, high: float) -> Measured:
    first, last = (clipped(end, low, high) for end in result.interval)
    estimate = result.estimate if result.estimate is None else clipped(result.estimate, low, high)
    return Measured(low, high, estimate, (first, last), result.cut_off)


class _Sweep:
    """One walk down the tree. Each sum is kept as its terms, by alternative."""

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
        self._alternatives = range(event.size)
        self._found, self._closed = ([list[float]() for _ in self._alternatives] for _ in "ab")
        self._estimates = [defaultdict[int | None, float](float) for _ in self._alternatives]
        self._cut_off, self._abandoned = [0.0] * event.size, [0.0] * event.size
        self._position, self._points = next(uniform), 0
        self.steps, self.is_complete = 0, True
        root = _Node((), 1.0, 1.0, Verdict.at_first(event), None)
        walk(language.model, root, self._open, self._afford)

    def results(self) -> list[Measured]:
        return [self._result(i) for i in self._alternatives]

    def _open(self, node: _Node, shares: Shares) -> Iterator[_Node]:
        self.steps += 1
        self._progress(self.steps, "measuring")
        language, tokens = self._language, node.tokens
        may_end = bool(shares[language.model.end])
        distinct, of_token = self._event.after(node.verdict.state, tokens, may_end=may_end)
        verdicts = [node.verdict._replace(found=0).then(outcome) for outcome in distinct]
        if language.ending(tokens):
            self._count_as_cut_off(node, verdicts[of_token[language.model.end]])
            return
        is_undecided = np.array([bool(verdict.undecided) for verdict in verdicts])[of_token]
        usual = list(self._event.usual_ways.get(tokens, ()))
        chosen = self._choose(node, shares * is_undecided, usual)
        for token in chosen:
            share, verdict = shares.item(token), verdicts[of_token[token]]
            area = max(node.area * share, _TINY)
            child = _Node((*tokens, token), area, node.weight * share, verdict, node.point)
            yield child if token in usual else self._standing_for_a_point(child)
        for verdict, share in zip(verdicts, np.bincount(of_token, shares).tolist(), strict=False):
            for i in self._among(verdict.found if share else 0):
                self._found[i].append(max(node.area * share, _TINY))
                self._estimates[i][node.point] += node.weight * share
        shares[chosen] = 0
        for verdict, share in zip(verdicts, np.bincount(of_token, shares).tolist(), strict=False):
            if share:
                self._leave_closed(verdict, max(node.area * share, _TINY))

    def _choose(self, node: _Node, shares: Shares, usual: list[int]) -> list[int]:
        """The tokens whose boxes are large or hold a point; in a recording, all it explored.

        From one prefix to the next the points shift by the golden ratio. Otherwise, prefixes that
        stand for one point each would all have it at the same place, and go on with the same word.
        """
        if isinstance(self._language, RecordedModel):
            return [token for token in self._language.explored(node.tokens) if shares[token]]
        points = node.weight * shares / self._spacing
        is_large = points >= 1
        is_large[usual] = shares[usual] > 0
        reached = self._position + np.where(is_large, 0, points).cumsum()
        self._position = (self._position + _GOLDEN) % 1
        holds_a_point = np.diff(np.floor(reached), prepend=0) > 0
        chosen: list[int] = np.flatnonzero(is_large | holds_a_point).tolist()
        return chosen

    def _standing_for_a_point(self, node: _Node) -> _Node:
        if node.weight >= self._spacing:
            return node
        self._points += node.point is None
        point = self._points - 1 if node.point is None else node.point
        return node._replace(weight=self._spacing, point=point)

    def _afford(self, level: list[_Node]) -> list[_Node]:
        """Widen the spacing until this level takes at most half of the steps that are left."""
        left = self._most_steps - self.steps
        most = min(max(left / 2, 1), SLOW_BREADTH if self._language.is_slow else math.inf)
        if left < 1:
            for node in level:
                self._leave_closed(node.verdict, node.area)
                for i in self._among(node.verdict.undecided):
                    self._abandoned[i] += node.weight
            return []
        while len(level) > most:
            self._spacing *= 1.2
            position, kept = next(self._uniform), []
            for node in level:
                position += min(node.weight / self._spacing, 1)
                if position >= 1:
                    position -= 1
                    kept.append(self._standing_for_a_point(node))
                else:
                    self._leave_closed(node.verdict, node.area)
            level = kept
        self._position = next(self._uniform)
        return level

    def _leave_closed(self, verdict: Verdict, area: float) -> None:
        for i in self._among(verdict.undecided):
            self._closed[i].append(area)
            self.is_complete = False

    def _count_as_cut_off(self, node: _Node, as_it_stands: Verdict) -> None:
        """The bounds allow for any continuation. The estimate takes the text as it stands."""
        for i in self._among(node.verdict.undecided):
            self._closed[i].append(node.area)
            self._cut_off[i] += node.weight
        for i in self._among(as_it_stands.found):
            self._estimates[i][node.point] += node.weight

    def _among(self, mask: int) -> list[int]:
        return [i for i in self._alternatives if mask >> i & 1] if mask else []

    def _result(self, i: int) -> Measured:
        found, closed = math.fsum(self._found[i]), math.fsum(self._closed[i])
        low = found * (1 - _ROUNDING) if found > 1e6 * _TINY else 0.0
        high = min((found + closed) * (1 + _ROUNDING), 1.0)
        certain = self._estimates[i][None]
        if self.is_complete:
            return Measured(low, high, certain, (certain, certain), self._cut_off[i])
        terms = [self._estimates[i][point] for point in range(self._points)]
        least, most = intervals.of_a_sum(terms, self._spacing)
        interval = certain + least, certain + most + self._abandoned[i]
        return Measured(low, high, certain + math.fsum(terms), interval, self._cut_off[i])


def _by_own_points(language: RecordedModel, event: Event, bounds: list[Measured]) -> list[Measured]:
    """The points that a recording followed to their ends are a sample of it, as it was recorded."""
    whole = language.original
    assert isinstance(whole, RecordedModel)
    sample = whole.sample if language.fingerprint == whole.fingerprint else Counter[Tokens]()
    verdicts = [(_verdict_on(language, event, tokens), count) for tokens, count in sample.items()]
    n, results = sum(sample.values()), []
    for i, known in enumerate(bounds):
        hits = sum(count for verdict, count in verdicts if verdict.found >> i & 1)
        unknown = sum(count for verdict, count in verdicts if verdict.undecided >> i & 1)
        estimate, interval = None, (0.0, 1.0)
        if n:
            estimate = None if unknown else hits / n
            interval = intervals.of_a_share(hits, n)[0], intervals.of_a_share(hits + unknown, n)[1]
        if interval[1] < known.low or known.high < interval[0]:  # the sample was an unlucky one
            interval = 0.0, 1.0
        sampled = replace(known, estimate=estimate, interval=interval)
        results.append(_within(sampled, known.low, known.high))
    return results


def _verdict_on(language: TextModel, event: Event, tokens: Tokens) -> Verdict:
    is_whole, verdict = language.ending(tokens) != "unexplored", Verdict.at_first(event)
    for length, token in enumerate([*tokens, language.model.end] if is_whole else tokens[:-1]):
        outcomes = event.after(verdict.state, tokens[:length], may_end=length == len(tokens))
        verdict = verdict.then(outcomes.distinct[outcomes.of_token[token]])
    return verdict
