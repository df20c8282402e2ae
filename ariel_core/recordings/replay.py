"""Recorded cuts as a language model, in which "unexplored" is one more thing that can be said.

The coder wants a row of weights with a column for each token, in the order of the slabs. So the
recorded tokens get the odd columns, and the even ones between them hold the gaps:

    column   0    1    2    3    4     5     6
             gap  a    gap  is   gap   what  gap

A gap counts as a token, after which the end marker takes all. A prefix that was never opened is
one whole gap. The boxes therefore tile the cube as any model's do, and every point decodes.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ariel_core.coding.prefixes import Indexes, Tokens, Weights
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.recordings.cuts import Cuts


def is_gap(token: int) -> bool:
    return token % 2 == 0


@dataclass(frozen=True, eq=False)
class Replay:
    """Recorded cuts as a language model. The state is each row's prefix, with the prompt."""

    cuts: Cuts
    size: int  # of a row
    end: int
    max_length: int
    prompt: Tokens = ()
    shaping: Shaping = PLAIN

    def start(self) -> tuple[Weights, list[Tokens]]:
        return self._weigh([self.prompt])

    def step(
        self, state: list[Tokens], rows: Indexes, tokens: Indexes
    ) -> tuple[Weights, list[Tokens]]:
        return self._weigh([(*state[r], int(t)) for r, t in zip(rows, tokens, strict=True)])

    def _weigh(self, prefixes: list[Tokens]) -> tuple[Weights, list[Tokens]]:
        rows = np.zeros((len(prefixes), self.size), dtype=np.int64)
        for row, prefix in zip(rows, prefixes, strict=True):
            if cut := self.cuts.get(prefix):
                is_plain = self.shaping == PLAIN
                weights, gaps = (cut.weights, cut.gaps) if is_plain else cut.reshaped(self.shaping)
                row[cut.tokens], row[cut.tokens - 1], row[-1] = weights, gaps[:-1], gaps[-1]
            else:
                row[self.end if is_gap(prefix[-1]) else 0] = 1
        return rows, prefixes


def whole_texts(cuts: Cuts, end: int, max_length: int) -> Iterator[tuple[Tokens, float]]:
    """Yield each text that was followed to its end or the length limit, with its probability."""
    reached: dict[Tokens, float] = {(): 1.0}
    for prefix, cut in cuts.items():
        shares = (reached.pop(prefix) * cut.weights / cut.total).tolist()
        for token, share in zip(cut.tokens.tolist(), shares, strict=True):
            longer = (*prefix, token)
            if token == end:
                yield prefix, share
            elif len(longer) == max_length:
                yield longer, share
            elif longer in cuts:
                reached[longer] = share
