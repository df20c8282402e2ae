"""The truly most probable sentence: the largest box of all.

A box lies inside its prefix's box. So a beam search finds a good sentence first, and then only the
prefixes that are larger than the best sentence so far need be opened.
"""

import math
from typing import NamedTuple

import numpy as np

from ariel_core.coding.prefixes import LanguageModel
from ariel_core.errors import ArielError
from ariel_core.lab.methods.beam import Extension, beam_steps, winner
from ariel_core.search.frontier import Tokens
from ariel_core.search.walk import Slabs, walk

MOST_CELLS = 150_000_000  # prefixes to open × vocabulary: some seconds' work


class Best(NamedTuple):
    tokens: Tokens  # without the end marker
    bits: float
    opened: int  # the prefixes that the proof took


def most_probable(model: LanguageModel) -> Best:
    rough = winner(beam_steps(model, 8))
    assert rough
    tokens, record, opened, met = rough.tokens[:-1], rough.bits, 0, 1

    def rivals(prefix: Extension, slabs: Slabs) -> list[Extension]:
        nonlocal tokens, record, opened, met
        total = slabs.weights.sum().item()
        # Logarithms are slow, so they are taken only of the slabs that come near the record.
        (near,) = (slabs.weights > int(0.99 * total * 2 ** (prefix.bits - record))).nonzero()
        bits = prefix.bits + np.log2(total / slabs.weights[near])
        costs = dict(zip(near.tolist(), bits.tolist(), strict=True))
        if costs.get(model.end, math.inf) < record:
            tokens, record = prefix.tokens, costs[model.end]
        likelier = [Extension((*prefix.tokens, t), b) for t, b in costs.items() if b < record]
        opened, met = opened + 1, met + len(likelier)
        if met * len(slabs.weights) > MOST_CELLS:
            raise ArielError(
                f"The search met {met:,} prefixes that could hold a likelier sentence, and gave "
                "up. Lower the temperature, or use beam search."
            )
        return likelier

    walk(model, Extension((), 0.0), rivals, lambda level: [h for h in level if h.bits < record])
    return Best(tokens, record, opened)
