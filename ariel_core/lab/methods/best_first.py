"""The truly most probable sentence: the largest box of all.

A box lies inside its prefix's box. So open the largest prefixes first, and stop once every prefix
still closed is smaller than the best sentence found.
"""

import heapq
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import LanguageModel, Prefixes
from ariel_core.errors import ArielError
from ariel_core.lab.methods.beam import Tokens, beam_steps, winner

MOST_CELLS = 150_000_000  # prefixes opened × vocabulary: some seconds' work
_BATCH_CELLS = 2**18


class Best(NamedTuple):
    tokens: Tokens  # without the end marker
    bits: float
    opened: int  # the prefixes that the proof took


@dataclass(order=True)
class _Closed:
    """Children of a batch of prefixes that are yet to be opened, likeliest first."""

    least: float
    parents: Prefixes = field(compare=False)
    names: list[Tokens] = field(compare=False)
    cells: NDArray[np.int64] = field(compare=False)
    bits: NDArray[np.float64] = field(compare=False)


def most_probable(model: LanguageModel) -> Best:
    rough = winner(list(beam_steps(model, 8)))
    assert rough
    best, record, opened = rough.tokens[:-1], rough.bits, 0
    prefixes, names, bits = Prefixes.empty(model), list[Tokens]([()]), np.zeros(1)
    size = prefixes.weights.shape[1]
    batch = max(1, _BATCH_CELLS // size)
    heap: list[_Closed] = []
    while True:
        opened += len(names)
        if opened * size > MOST_CELLS:
            raise ArielError(
                f"The search opened {opened:,} prefixes without a proof, and gave up. "
                "Lower the temperature, or use beam search."
            )
        costs = prefixes.bits() + bits[:, None]
        row = int(costs[:, model.end].argmin())
        if costs[row, model.end] < record:
            best, record = names[row], costs.item(row, model.end)
        cells = np.flatnonzero(costs < record)
        if len(cells):
            cells = cells[costs.take(cells).argsort()]
            light = replace(
                prefixes, weights=prefixes.weights[:0].copy()
            )  # only its state is needed
            heapq.heappush(
                heap, _Closed(costs.item(cells[0]), light, names, cells, costs.take(cells))
            )
        if not heap or heap[0].least >= record:
            return Best(best, record, opened)
        top = heapq.heappop(heap)
        n = min(batch, int(top.bits.searchsorted(record)))
        if n < len(top.cells):
            rest = replace(top, least=top.bits.item(n), cells=top.cells[n:], bits=top.bits[n:])
            heapq.heappush(heap, rest)
        rows, tokens = np.divmod(top.cells[:n], size)
        names = [(*top.names[r], t) for r, t in zip(rows.tolist(), tokens.tolist(), strict=True)]
        prefixes, bits = top.parents.extend(rows, tokens), top.bits[:n]
