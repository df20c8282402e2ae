"""The probability of an event on a model with gaps, such as a recording.

The bounds come from all that is explored, and the estimate from the model's known sample.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ariel_core.coding.prefixes import Shares
from ariel_core.coding.shaping import PLAIN
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.areas import Area, walk_areas
from ariel_core.probabilities.confidence import of_a_share
from ariel_core.probabilities.events import Event, Verdict, verdict_on
from ariel_core.probabilities.results import ROUNDING, TINY, Measured, rounded_outward
from ariel_core.probabilities.tally import Outcome, Sums, Tally


class _Amount(NamedTuple):
    """The least and the most that an area can be, or a number of the sample's points."""

    low: float = 0
    high: float = 0
    points: float = 0


def read_whole(language: TextModel, event: Event) -> dict[Outcome, Measured]:
    """Return a result for each outcome. What is not explored is undecided."""
    tally, end = Tally[_Amount](event.size), language.model.end

    def visit(box: Area[Verdict], lows: Shares, highs: Shares) -> Iterator[tuple[int, Verdict]]:
        before = box.state._replace(found=0)
        if language.ending(box.tokens):
            tally.cut_off[before.undecided].append(_Amount(box.low, max(box.high, TINY)))
            return
        steps, of_token, _ = event.after(before.state, box.tokens, may_end=highs.item(end) > 0)
        verdicts, explored = list(map(before.then, steps)), language.explored(box.tokens)
        for token in highs.nonzero()[0].tolist():
            area = _Amount(box.low * lows.item(token), max(box.high * highs.item(token), TINY))
            verdict = verdicts[of_token[token]]
            if verdict.undecided and not language.is_gap(token):
                verdict = event.settled(verdict, (*box.tokens, token))
            tally.add(verdict, area)
            if failed := before.undecided & ~(verdict.found | verdict.undecided):
                tally.failed[failed].append(area)
            if verdict.undecided and explored[token]:
                yield token, verdict
            elif verdict.undecided:
                tally.closed[verdict.undecided].append(area)

    walk_areas(language, Verdict.at_first(event), visit)
    sample = language.known_sample()
    for tokens, count in sample.items():
        ending = language.ending(tokens)
        verdict = verdict_on(event, tokens, None if ending else end)
        tally.add(verdict, points := _Amount(points=count))
        (tally.cut_off if ending == "cut off" else tally.closed)[verdict.undecided].append(points)
    n, is_plain = sample.total(), language.shaping == PLAIN
    sums = tally.sums(lambda terms: _Amount(*map(math.fsum, zip(*terms, strict=True))))
    return {outcome: _result(its, n, is_plain) for outcome, its in sums}


def _result(sums: Sums[_Amount], n: int, is_plain: bool) -> Measured:
    """Return one outcome's bounds, with an estimate if there is a sample of `n` points."""
    found, gaps, cut_off = sums.found, sums.closed, sums.cut_off
    if is_plain and not gaps.high:
        return Measured.exact(found.low, cut_off.low)
    low, high = rounded_outward([found.low], [found.high, gaps.high, cut_off.high])
    high = min(high, 1 - sums.failed.low + ROUNDING)
    if not n:
        return Measured(low, high, None, (low, high), (low, high), cut_off.low)
    hits, in_gaps, stopped = (int(each.points) for each in (found, gaps, cut_off))
    least = of_a_share(hits, n)[0]
    return Measured(
        low,
        high,
        estimate=None if in_gaps else hits / n,
        sampling_interval=(least, of_a_share(hits + in_gaps, n)[1]),
        interval=(least, of_a_share(hits + in_gaps + stopped, n)[1]),
        cut_off=max(cut_off.low, min(stopped / n, high - low)),
    ).within(0, 1)
