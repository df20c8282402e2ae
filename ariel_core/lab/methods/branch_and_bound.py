"""The truly most probable sentence: the largest box of all.

A box lies inside its prefix's box. So a beam search finds a good sentence first, and then only the
prefixes that are larger than the best sentence so far need be opened.
"""

import numpy as np

from ariel_core.coding.prefixes import LanguageModel, Tokens
from ariel_core.errors import ArielError
from ariel_core.lab.methods.beam import Extension, beam_steps, winner
from ariel_core.search.walk import Slabs, walk

MOST_CELLS = 150_000_000  # prefixes to open × vocabulary: some seconds' work


def most_probable(model: LanguageModel) -> tuple[Tokens, float, int]:
    """Return its tokens without the end marker, its bits, and how many prefixes the proof took."""
    rough = winner(beam_steps(model, 8))
    assert rough
    tokens, record, opened, met = rough.tokens[:-1], rough.bits, 0, 1

    def rivals(prefix: Extension, slabs: Slabs) -> list[Extension]:
        nonlocal tokens, record, opened, met
        weights, total, likelier = slabs.weights, slabs.weights.sum().item(), []
        # Logarithms are slow, so they are taken only of the slabs that come near the record.
        (near,) = (weights > int(0.99 * total * 2 ** (prefix.bits - record))).nonzero()
        for token in near.tolist():
            bits = prefix.bits + float(np.log2(total / weights.item(token)))
            if bits < record and token == model.end:
                tokens, record = prefix.tokens, bits
            elif bits < record:
                likelier.append(Extension((*prefix.tokens, token), bits))
        opened, met = opened + 1, met + len(likelier)
        if met * len(weights) > MOST_CELLS:
            raise ArielError(
                f"The search met {met:,} prefixes that could hold a likelier sentence, and gave "
                "up. Lower the temperature, or use beam search."
            )
        return likelier

    walk(model, Extension((), 0.0), rivals, lambda level: [h for h in level if h.bits < record])
    return tokens, record, opened
