"""The truly most probable sentence: the largest box of all.

A box lies inside its prefix's box. So a beam search finds a good sentence first, and then only the
prefixes that are larger than the best sentence so far need be opened.
"""

from collections.abc import Iterator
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

    def rivals(prefix: Extension, slabs: Slabs) -> Iterator[Extension]:
        nonlocal tokens, record, opened, met
        bits = prefix.bits + slabs.bits()
        if bits[model.end] < record:
            tokens, record = prefix.tokens, bits.item(model.end)
        likelier = np.flatnonzero(bits < record).tolist()
        opened, met = opened + 1, met + len(likelier)
        if met * len(bits) > MOST_CELLS:
            raise ArielError(
                f"The search met {met:,} prefixes that could hold a likelier sentence, and gave "
                "up. Lower the temperature, or use beam search."
            )
        return (Extension((*prefix.tokens, token), bits.item(token)) for token in likelier)

    walk(model, Extension((), 0.0), rivals, lambda level: [h for h in level if h.bits < record])
    return Best(tokens, record, opened)
