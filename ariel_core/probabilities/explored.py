"""The probability of an event on a model with gaps, such as a recording.

The bounds come from all that is explored, and the estimate from the model's known sample.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ariel_core.coding.prefixes import Shares
from ariel_core.coding.shaping import PLAIN
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.areas import Area, walk_areas
from ariel_core.probabilities.confidence import of_a_share
from ariel_core.probabilities.events import Event, Verdict, among, verdict_on
from ariel_core.probabilities.results import ROUNDING, TINY, Measured, rounded_outward


@dataclass
class _Sums:
    """For one alternative, the terms of each sum of areas, and the sample's points."""

    found: list[float] = field(default_factory=list)  # at least
    failed: list[float] = field(default_factory=list)  # at least
    possible: list[float] = field(default_factory=list)  # at most
    cut_off: list[float] = field(default_factory=list)
    has_gaps: bool = False
    points: Counter[str | None] = field(default_factory=Counter)  # "found", or why undecided


def read_whole(language: TextModel, event: Event) -> list[Measured]:
    """Return a result for each alternative. What is not explored is undecided."""
    tallies, end = [_Sums() for _ in range(event.size)], language.model.end

    def visit(box: Area[Verdict], lows: Shares, highs: Shares) -> Iterator[tuple[int, Verdict]]:
        undecided = among(box.state.undecided)
        if language.ending(box.tokens):
            for i in undecided:
                tallies[i].possible.append(max(box.high, TINY))
                tallies[i].cut_off.append(box.low)
            return
        steps, of_token = event.after(box.state.state, box.tokens, may_end=highs.item(end) > 0)
        verdicts, explored = list(map(box.state.then, steps)), language.explored(box.tokens)
        for token in highs.nonzero()[0].tolist():
            low, high = box.low * lows.item(token), max(box.high * highs.item(token), TINY)
            verdict = verdicts[of_token[token]]
            if explored[token] and verdict.undecided:
                yield token, verdict
            for i in undecided:
                if verdict.found >> i & 1:
                    tallies[i].found.append(low)
                    tallies[i].possible.append(high)
                elif not verdict.undecided >> i & 1:
                    tallies[i].failed.append(low)
                elif not explored[token]:
                    tallies[i].possible.append(high)
                    tallies[i].has_gaps = True

    walk_areas(language, Verdict.at_first(event), visit)
    sample = language.known_sample()
    for tokens, count in sample.items():
        ending = language.ending(tokens)
        verdict = verdict_on(event, tokens, None if ending else end)
        for i in among(verdict.found | verdict.undecided):
            tallies[i].points["found" if verdict.found >> i & 1 else ending] += count
    return [_result(tally, sample.total(), language.shaping == PLAIN) for tally in tallies]


def _result(tally: _Sums, n: int, is_plain: bool) -> Measured:
    """Return one alternative's bounds, with an estimate if there is a sample of `n` points."""
    cut_off = math.fsum(tally.cut_off)
    if is_plain and not tally.has_gaps:
        return Measured.exact(math.fsum(tally.found), cut_off)
    low, high = rounded_outward(tally.found, tally.possible)
    high = min(high, 1 - math.fsum(tally.failed) + ROUNDING)
    if not n:
        return Measured(low, high, None, (low, high), (low, high), cut_off)
    hits, in_gaps, stopped = (tally.points[key] for key in ("found", "unexplored", "cut off"))
    least = of_a_share(hits, n)[0]
    return Measured(
        low,
        high,
        estimate=None if in_gaps else hits / n,
        sampling_interval=(least, of_a_share(hits + in_gaps, n)[1]),
        interval=(least, of_a_share(hits + in_gaps + stopped, n)[1]),
        cut_off=max(cut_off, min(stopped / n, high - low)),
    ).within(0, 1)
