"""The probability of an event on a table of counts, where every sentence can be looked at."""

import math

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.models.kinds.counts import Counts
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import Event, among, verdict_on
from ariel_core.probabilities.results import Measured
from ariel_core.progress import Progress


def count(language: TextModel, event: Event, progress: Progress) -> list[Measured]:
    """Return an exact result for each alternative, in time that grows with the table's text."""
    table = language.original.model
    assert isinstance(table, Counts)
    found, cut_off = ([list[float]() for _ in range(event.size)] for _ in "ab")
    shares = table.shares(language.prompt, language.model.max_length, language.shaping)
    for number, (tokens, ends, share) in enumerate(shares):
        allow_interrupt()
        if number % 100 == 0:
            progress(number / len(table.counts), "counting")
        verdict = verdict_on(event, tokens, table.end if ends else None)
        for i in among(verdict.found):
            found[i].append(share)
        for i in among(verdict.undecided):
            cut_off[i].append(share)
    sums = zip(map(math.fsum, found), map(math.fsum, cut_off), strict=True)
    return [Measured.exact(*pair) for pair in sums]
