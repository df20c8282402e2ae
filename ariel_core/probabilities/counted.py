"""The probability of an event on a table of counts, where every sentence can be looked at."""

import math

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.models.kinds.counts import Counts
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import Event, verdict_on
from ariel_core.probabilities.results import Measured
from ariel_core.probabilities.tally import Outcome, Tally
from ariel_core.progress import Progress


def count(language: TextModel, event: Event, progress: Progress) -> dict[Outcome, Measured]:
    """Return an exact result for each outcome, in time that grows with the table's text."""
    table, tally = language.original.model, Tally[tuple[float]](event.size)
    assert isinstance(table, Counts)
    shares = table.shares(language.prompt, language.model.max_length, language.shaping)
    for number, (tokens, ends, share) in enumerate(shares):
        allow_interrupt()
        if number % 100 == 0:
            progress(number / len(table.counts), "counting")
        verdict = verdict_on(event, tokens, table.end if ends else None)
        tally.add(verdict, (share,))
        tally.cut_off[verdict.undecided].append((share,))
    sums = tally.sums(lambda terms: math.fsum(share for (share,) in terms))
    return {outcome: Measured.exact(its.found, its.cut_off) for outcome, its in sums}
