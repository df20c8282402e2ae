"""Beam search: go on with only the few likeliest prefixes. With a beam of one it is greedy."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from ariel_core.coding.prefixes import LanguageModel
from ariel_core.search.frontier import Tokens as Tokens
from ariel_core.search.walk import Shortlist, Slabs, walk

WIDEST = 256
NEAR_MISSES = 6  # dropped prefixes that a step reports


class Hypothesis(NamedTuple):
    """A prefix, and what the search did with it. A `refused` one ended, but failed a constraint."""

    tokens: Tokens  # with the end marker, if it has ended
    bits: float
    fate: Literal["kept", "finished", "refused", "dropped"] = "kept"


def beam_steps(
    model: LanguageModel, width: int, accepts: Callable[[Tokens], bool] = lambda _: True
) -> list[list[Hypothesis]]:
    """Return each step's best extensions, likeliest first. Ties go to the earlier token.

    A sentence that ends leaves the beam. The search stops when no prefix that is left can beat a
    finished sentence, since a further token never makes a box larger.
    """
    steps: list[list[Hypothesis]] = []
    shortlist = Shortlist(width + NEAR_MISSES, above=-math.inf)

    def extensions(hypothesis: Hypothesis, slabs: Slabs) -> Iterator[Hypothesis]:
        bits = hypothesis.bits + slabs.bits()
        for token in shortlist.admit(-bits):
            yield Hypothesis((*hypothesis.tokens, token), bits.item(token))

    def judged(hypothesis: Hypothesis) -> Hypothesis:
        if hypothesis.tokens[-1] != model.end:
            return hypothesis
        return hypothesis._replace(
            fate="finished" if accepts(hypothesis.tokens[:-1]) else "refused"
        )

    def choose(level: list[Hypothesis]) -> list[Hypothesis]:
        shortlist.clear()
        ranked = sorted(level, key=lambda hypothesis: hypothesis.bits)
        dropped = [each._replace(fate="dropped") for each in ranked[width:][:NEAR_MISSES]]
        steps.append([*map(judged, ranked[:width]), *dropped])
        beam, best = [each for each in steps[-1] if each.fate == "kept"], winner(steps)
        return [] if beam and best and beam[0].bits >= best.bits else beam

    walk(model, Hypothesis((), 0.0), extensions, choose)
    return steps


def winner(steps: Sequence[Sequence[Hypothesis]]) -> Hypothesis | None:
    finished = (h for step in steps for h in step if h.fate == "finished")
    return min(finished, key=lambda hypothesis: hypothesis.bits, default=None)
