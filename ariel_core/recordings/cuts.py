"""One cut, written down: the slabs of a few tokens, and the gaps that the others leave.

    the model's cut    │ a │││   is   ││││││ what │││
    the recorded cut   │ a │░│   is   │░░░░│ what │░│

Every kept slab has the borders that the model gave it, so a gap has its true width. The tokens in
the gaps are the *tail*. Only a histogram of their weights is kept, which is enough to tell what
becomes of them under a temperature or a truncation.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Tokens
from ariel_core.coding.shaping import Shaping, near_the_top
from ariel_core.coding.weights import to_weights

BINS_TO_A_NAT = 8  # in the first nat; later bins are wider
# Bin n of a tail starts (n / 8)² nats below its heaviest token. The last is below any weight.
_BIN_TOPS = np.exp(-((np.arange(50) / BINS_TO_A_NAT) ** 2)).astype(np.float32)


@dataclass(frozen=True, eq=False)
class RecordedCut:
    """The kept slabs of one cut, its gaps, and a histogram of its tail.

    `corrections` hold what rounding took from each kept logit, if the model is an LSTM.

    An LSTM applies a temperature before it rounds, and a low one would magnify that loss.
    """

    tokens: Ints  # in the order of their slabs
    weights: Ints
    gaps: Ints  # the weight before each slab, and after the last
    corrections: NDArray[np.float16]
    tail_weights: Ints  # the mean of each bin, the heaviest first
    tail_counts: Ints

    @classmethod
    def of(cls, row: Ints, kept: Iterable[int], logits: NDArray[np.float64] | None = None) -> Self:
        """Record a cut from the weights of all tokens, with slabs for those that are `kept`.

        >>> cut = RecordedCut.of(np.array([1, 6, 1, 2, 5]), kept=[1, 4])
        >>> cut.gaps.tolist(), cut.tail_weights.tolist(), cut.tail_counts.tolist()
        ([1, 3, 0], [2, 1], [1, 2])
        """
        tokens = np.array(sorted(kept), dtype=np.int64)
        tail = row.copy()
        tail[tokens] = 0
        before = tail.cumsum()
        gaps = np.diff(before[tokens], prepend=0, append=before[-1])
        lost = np.zeros(len(tokens))
        if logits is not None:
            lost = logits[tokens] - logits.max() - np.log(row[tokens] / row.max())
        corrections = lost.clip(min=-1000).astype(np.float16)
        return cls(tokens, row[tokens], gaps, corrections, *_histogram(tail[tail > 0]))

    @property
    def edges(self) -> Ints:
        """The borders of gaps and slabs in turn: part 2i is gap i, and part 2i + 1 is slab i."""
        widths = np.zeros(2 * len(self.gaps), dtype=np.int64)
        widths[1::2], widths[2::2] = self.gaps, self.weights
        return widths.cumsum()

    @property
    def total(self) -> int:
        return int(self.weights.sum() + self.gaps.sum())

    def reshaped(self, shaping: Shaping) -> tuple[Ints, Ints]:
        """Return the weights and the gaps under a reshaping.

        Each bin of the tail is treated as so many equal tokens. Where in the gaps they lie is not
        known, so all gaps grow or shrink in proportion.
        """
        kept = len(self.tokens)
        weights = np.concatenate([self.weights, self.tail_weights])
        counts = np.concatenate([np.ones(kept, dtype=np.int64), self.tail_counts])
        if shaping.temperature != 1:
            logits = np.log(weights)
            logits[:kept] += self.corrections
            (weights,) = to_weights(logits[None] / shaping.temperature)
        if shaping.truncates:
            counts = _survivors(weights, counts, shaping)
        sums = weights * counts
        growth = sums[kept:].sum() / max(self.gaps.sum(), 1)
        gaps = np.maximum((self.gaps * growth).astype(np.int64), (self.gaps > 0) & (growth > 0))
        return sums[:kept], gaps


# For each prefix that was opened, every parent before its children.
Cuts = dict[Tokens, RecordedCut]


def renumbered(cuts: Cuts, numbers: dict[int, int]) -> Cuts:
    """Return the same cuts, with another number for each token."""
    new = numbers.__getitem__
    return {
        tuple(map(new, prefix)): replace(cut, tokens=np.array([*map(new, cut.tokens.tolist())]))
        for prefix, cut in cuts.items()
    }


def _histogram(weights: Ints) -> tuple[Ints, Ints]:
    """Return each bin's mean and count. Bins are narrow near the top, for low temperatures."""
    if not len(weights):
        return weights, weights
    ranked = np.sort(weights.astype(np.float32))
    starts = np.unique(ranked.searchsorted(ranked[-1] * _BIN_TOPS, "right"))[:-1]
    counts = np.diff(starts, append=len(ranked))
    means = np.add.reduceat(ranked, starts, dtype=np.float64) / counts
    return np.rint(means[::-1]).astype(np.int64), counts[::-1]


def _survivors(weights: Ints, counts: Ints, shaping: Shaping) -> Ints:
    """Return how many tokens of each weight a truncation leaves, out of `counts`.

    >>> _survivors(np.array([4, 1, 2]), np.array([1, 6, 5]), Shaping(top_p=0.5)).tolist()
    [1, 0, 3]
    """
    order = np.argsort(-weights, kind="stable")
    ranked, left = weights[order], counts[order]
    if shaping.top_k is not None:
        left = np.clip(shaping.top_k - (left.cumsum() - left), 0, left)
    if shaping.top_p < 1:
        sums = ranked * left
        before, total = sums.cumsum() - sums, sums.sum()
        needed = np.maximum(np.ceil((shaping.top_p * total - before) / ranked), 1).astype(np.int64)
        left = np.where(before / total < shaping.top_p, np.minimum(left, needed), 0)
    survivors = np.empty_like(left)
    survivors[order] = left
    return np.where(near_the_top(weights, shaping.min_p), survivors, 0)
