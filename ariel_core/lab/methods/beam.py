"""Beam search: go on with only the few likeliest prefixes. With a beam of one it is greedy."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from ariel_core.coding.prefixes import LanguageModel, Tokens
from ariel_core.search.walk import Shortlist, Slabs, walk

WIDEST = 256
NEAR_MISSES = 6  # dropped prefixes that a step reports


class Extension(NamedTuple):
    """A prefix, and what the search did with it. A `refused` one ended, but failed a constraint."""

    tokens: Tokens  # with the end marker, if it has ended
    bits: float
    fate: Literal["kept", "finished", "refused", "dropped"] = "kept"


def beam_steps(
    model: LanguageModel, width: int, accepts: Callable[[Tokens], bool] = lambda _: True
) -> list[list[Extension]]:
    """Return each step's best extensions, likeliest first. Ties go to the earlier token.

    A sentence that ends leaves the beam. The search stops when no prefix that is left can beat a
    finished sentence, since a further token never makes a box larger.
    """
    steps: list[list[Extension]] = []
    shortlist = Shortlist(width + NEAR_MISSES, above=-math.inf)

    def extensions(prefix: Extension, slabs: Slabs) -> Iterator[Extension]:
        bits = prefix.bits + slabs.bits()
        for token in shortlist.admit(-bits):
            yield Extension((*prefix.tokens, token), bits.item(token))

    def judged(prefix: Extension) -> Extension:
        if prefix.tokens[-1] != model.end:
            return prefix
        return prefix._replace(fate="finished" if accepts(prefix.tokens[:-1]) else "refused")

    def choose(level: list[Extension]) -> list[Extension]:
        shortlist.clear()
        ranked = sorted(level, key=lambda prefix: prefix.bits)
        dropped = [each._replace(fate="dropped") for each in ranked[width:][:NEAR_MISSES]]
        steps.append([*map(judged, ranked[:width]), *dropped])
        beam, best = [each for each in steps[-1] if each.fate == "kept"], winner(steps)
        return [] if beam and best and beam[0].bits >= best.bits else beam

    walk(model, Extension((), 0.0), extensions, choose)
    return steps


def winner(steps: Sequence[Sequence[Extension]]) -> Extension | None:
    finished = (h for step in steps for h in step if h.fate == "finished")
    return min(finished, key=lambda prefix: prefix.bits, default=None)
