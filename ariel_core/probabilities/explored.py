"""The probability of an event on a model with gaps, such as a recording.

The bounds come from all that is explored, and the estimate from the model's known sample.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from ariel_core.coding.shaping import PLAIN
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.confidence import of_a_share
from ariel_core.probabilities.events import Event, Verdict, among, verdict_on
from ariel_core.probabilities.results import ROUNDING, TINY, Measured, rounded_outward
from ariel_core.search.frontier import Tokens
from ariel_core.search.walk import Slabs, walk


class _Explored(NamedTuple):
    tokens: Tokens
    low: float  # the bounds on its area, which differ only under a reshaping
    high: float
    verdict: Verdict


@dataclass
class _Sums:
    """For one alternative, the terms of each sum of areas."""

    found: list[float] = field(default_factory=list)  # at least
    failed: list[float] = field(default_factory=list)  # at least
    possible: list[float] = field(default_factory=list)  # at most
    cut_off: list[float] = field(default_factory=list)
    has_gaps: bool = False


def read_whole(language: TextModel, event: Event) -> list[Measured]:
    """Return a result for each alternative. What is not explored is undecided."""
    tallies = [_Sums() for _ in range(event.size)]

    def open_node(node: _Explored, slabs: Slabs) -> Iterator[_Explored]:
        if language.ending(node.tokens):
            for i in among(node.verdict.undecided):
                tallies[i].possible.append(node.high)
                tallies[i].cut_off.append(node.low)
            return
        lows, highs = language.share_bounds(node.tokens, slabs.shares())
        may_end = bool(highs[language.model.end])
        distinct, of_token = event.after(node.verdict.state, node.tokens, may_end=may_end)
        verdicts = [node.verdict._replace(found=0).then(outcome) for outcome in distinct]
        lows, highs = node.low * lows, np.maximum(node.high * highs, np.where(highs > 0, TINY, 0))
        explored = language.explored(node.tokens)
        for token in highs.nonzero()[0].tolist():
            low, high, verdict = lows.item(token), highs.item(token), verdicts[of_token[token]]
            if explored[token] and verdict.undecided:
                yield _Explored((*node.tokens, token), low, high, verdict)
            for i in among(node.verdict.undecided):
                if verdict.found >> i & 1:
                    tallies[i].found.append(low)
                    tallies[i].possible.append(high)
                elif not verdict.undecided >> i & 1:
                    tallies[i].failed.append(low)
                elif not explored[token]:
                    tallies[i].possible.append(high)
                    tallies[i].has_gaps = True

    walk(language.model, _Explored((), 1.0, 1.0, Verdict.at_first(event)), open_node)
    is_plain, sample = language.shaping == PLAIN, _verdicts_on_sample(language, event)
    return [
        Measured.exact(math.fsum(tally.found), math.fsum(tally.cut_off))
        if is_plain and not tally.has_gaps
        else _estimated(_bounded(tally), sample, i)
        for i, tally in enumerate(tallies)
    ]


def _bounded(tally: _Sums) -> Measured:
    low, high = rounded_outward(tally.found, tally.possible)
    high = min(high, 1 - math.fsum(tally.failed) + ROUNDING)
    return Measured(low, high, None, (low, high), (low, high), math.fsum(tally.cut_off))


def _verdicts_on_sample(language: TextModel, event: Event) -> Counter[tuple[Verdict, bool]]:
    """Count the points that have each verdict, apart for those whose texts were cut off."""
    verdicts = Counter[tuple[Verdict, bool]]()
    for tokens, count in language.known_sample().items():
        ending = language.ending(tokens)
        verdict = verdict_on(event, tokens, None if ending else language.model.end)
        verdicts[verdict, ending == "cut off"] += count
    return verdicts


def _estimated(known: Measured, sample: Counter[tuple[Verdict, bool]], i: int) -> Measured:
    if not (n := sample.total()):
        return known
    hits = sum(count for (verdict, _), count in sample.items() if verdict.found >> i & 1)
    in_gaps, cut_off = (
        sum(count for (v, is_cut), count in sample.items() if v.undecided >> i & 1 and is_cut == x)
        for x in (False, True)
    )
    least = of_a_share(hits, n)[0]
    return replace(
        known,
        estimate=None if in_gaps else hits / n,
        sampling_interval=(least, of_a_share(hits + in_gaps, n)[1]),
        interval=(least, of_a_share(hits + in_gaps + cut_off, n)[1]),
        cut_off=max(known.cut_off, min(cut_off / n, known.high - known.low)),
    ).within(0, 1)
