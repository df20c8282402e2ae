"""What a recorded cut proves about the shares that the recorded model gives under a reshaping.

`RecordedCut.reshaped` draws the map, from a guess at the tail. Here nothing is guessed. A kept
token and a bin of the tail are both a *group* of tokens, of whose weights only bounds are known:

- The model rounded its logits to a grid before the weights were stored, and rounds them again after
  a temperature. A weight at the floor of 1 may stand for any smaller one.
- A bin has its count and its mean, and its place in the histogram limits each of its weights.
- A server's tail has only its sum, which one token may hold, or a million share.
- So has the end marker, if it stands for several end tokens.

A temperature and each truncation turn those bounds into new ones.
"""

from typing import NamedTuple

import numpy as np

from ariel_core.coding.arrays import Floats
from ariel_core.coding.shaping import Shaping
from ariel_core.coding.weights import GRID, TOP
from ariel_core.recordings.cuts import BINS_TO_A_NAT, RecordedCut

_MOST_UNLISTED = 2**20  # twice the largest vocabulary that a model is known to have
_MOST_JOINED = 8  # end tokens in one slab, each of which was rounded
_LEAST_ROUNDED = 2**16  # a cut with no weight so large is one of counts, which are exact
_HUGE = 230  # nats: a weight so far above the heaviest kept one leaves that no share


class _Groups(NamedTuple):
    """Bounds on the weights of groups of tokens: each kept token, and then each bin."""

    counts: Floats
    least: Floats  # of each token's weight
    most: Floats
    least_mean: Floats
    most_mean: Floats


def share_bounds(
    cut: RecordedCut, shaping: Shaping, *, is_from_server: bool, end: int = 0, ends: int = 1
) -> Floats:
    """Return two rows, the least and the most, of each kept token's share and the tail's.

    The token `end` stands for `ends` tokens of the model.

    >>> cut = RecordedCut.of(np.array([6, 3, 1]), kept=[0, 1])
    >>> share_bounds(cut, Shaping(temperature=0.5), is_from_server=False).round(2).tolist()
    [[0.78, 0.19, 0.02], [0.79, 0.2, 0.02]]
    """
    kept = len(cut.tokens)
    tail = _unlisted(cut) if is_from_server else _bins(cut)
    counts, weights = np.where(cut.tokens == end, ends, 1.0), cut.weights.astype(np.float64)
    means = weights / counts
    own = _Groups(counts, np.where(counts > 1, 0, weights), weights, means, means)
    groups = _Groups(*map(np.concatenate, zip(own, tail, strict=True)))
    if shaping.temperature != 1:
        groups = _tempered(groups, int(cut.weights.argmax()), kept, shaping.temperature)
    surely, possibly = _survivors(groups, kept, shaping)
    least, most = surely * groups.least_mean, _heaviest(groups, possibly)
    least, most = (np.append(sums[:kept], sums[kept:].sum()) for sums in (least, most))
    return np.array([_shares(least, most), _shares(most, least)])


def _shares(own: Floats, others: Floats) -> Floats:
    """Return the share of each own[i], if every other weight j is others[j]."""
    totals = own + (others.sum() - others)
    return own / np.where(own > 0, totals, 1)


def _unlisted(cut: RecordedCut) -> _Groups:
    """Return a server's tail as one group: all that the rounded, listed weights leave."""
    rest, error, count = int(cut.gaps.sum()), len(cut.tokens), _MOST_UNLISTED
    least, most = max(rest - error, 0), rest + error
    return _Groups(*np.array([[count], [0], [most], [least / count], [most / count]]))


def _bins(cut: RecordedCut) -> _Groups:
    """Return the tail's bins as groups. A bin's range is inferred from its rounded mean."""
    counts, means = cut.tail_counts.astype(np.float64), cut.tail_weights.astype(np.float64)
    error = np.where(counts > 1, 0.5, 0) + means * 2**-22  # they were added up from float32
    least_mean, most_mean = means - error, means + error
    top_least, top_most = least_mean[:1], most_mean[:1] * np.exp(BINS_TO_A_NAT**-2 + 2**-20)
    first, last = (
        np.floor(BINS_TO_A_NAT * np.sqrt(np.log(ratio).clip(min=0)))
        for ratio in (top_least / most_mean, top_most / least_mean)
    )
    least = top_least * np.exp(-(((last + 1) / BINS_TO_A_NAT) ** 2) - 2**-20)
    most = top_most * np.exp(-((first / BINS_TO_A_NAT) ** 2))
    least, most = np.where(counts > 1, least, least_mean), np.where(counts > 1, most, most_mean)
    return _Groups(counts, least, most, least_mean, most_mean)


def _tempered(groups: _Groups, top: int, kept: int, temperature: float) -> _Groups:
    """Return the bounds after a temperature, in units of the heaviest kept token's weight.

    The mean of a convex or concave function lies between its value at the mean (Jensen) and its
    chord over the range (Edmundson and Madansky).
    """
    unit = groups.most[top]
    is_other = (np.arange(len(groups.counts)) != top) | (groups.counts > 1)
    # Logits are rounded by their distance from the largest. If that is the unit, it has no error.
    is_exact_unit = unit == TOP and (groups.most[is_other] < TOP).all()
    grid = np.where(is_other, 0.5 if is_exact_unit else 1.0, 0) / GRID
    error, first_grid = np.where(np.arange(len(grid)) < kept, _MOST_JOINED, 1.0), grid
    if unit < _LEAST_ROUNDED:
        error = first_grid = np.zeros(len(grid))

    def power(weights: Floats, side: int) -> Floats:
        with np.errstate(divide="ignore"):
            logits = np.log(weights.clip(min=0) / unit) + side * first_grid
        return np.asarray(np.exp((logits / temperature + side * grid).clip(max=_HUGE)))

    def of_mean(mean: Floats, side: int) -> Floats:
        least, most, mean = ((x + side * error).clip(min=0) for x in (*groups[1:3], mean))
        if (temperature < 1) == (side < 0):
            return power(mean, side)
        along = np.divide(mean - least, most - least, out=np.zeros(len(mean)), where=most > least)
        along = along.clip(0, 1)
        return np.asarray((1 - along) * power(least, side) + along * power(most, side))

    least, most = power(groups.least - error, -1), power(groups.most + error, 1)
    floor = most.max() / TOP  # the new weights are whole numbers too, and at least 1
    least_mean, most_mean = of_mean(groups.least_mean, -1), of_mean(groups.most_mean, 1)
    least, least_mean = (least - floor).clip(min=0), (least_mean - floor).clip(min=0)
    return _Groups(groups.counts, least, most + floor, least_mean, most_mean + floor)


def _heaviest(groups: _Groups, counts: Floats) -> Floats:
    """Return the most that so many tokens of each group can weigh."""
    return np.minimum(counts * groups.most, groups.counts * groups.most_mean)


def _survivors(groups: _Groups, kept: int, shaping: Shaping) -> tuple[Floats, Floats]:
    """Return how many tokens of each group a truncation surely leaves, and possibly leaves."""
    counts, least, most, least_mean, most_mean = groups
    lowest, highest = least.copy(), most.copy()  # what a token is ranked by
    if shaping.temperature == 1:  # kept weights are exact then, and their ties go to the first
        lowest[:kept] -= np.arange(kept) / kept / 2
        highest[:kept] = np.where(counts[:kept] > 1, most[:kept], lowest[:kept])
        lowest[kept:] -= 0.5

    def surely_ahead(values: Floats) -> Floats:
        return _sums_above(lowest, values, highest, "right")

    def possibly_ahead(values: Floats) -> Floats:
        return _sums_above(highest, values, lowest, "left") - values

    surely = possibly = counts
    if shaping.top_k is not None:
        surely = (shaping.top_k - possibly_ahead(counts)).clip(0, counts)
        possibly = (shaping.top_k - surely_ahead(counts)).clip(0, counts)
    if shaping.top_p < 1:

        def needed(before: Floats, total: float, each: Floats) -> Floats:
            with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
                more = np.ceil((shaping.top_p * total - before) / each).clip(min=1)
                return np.where(before / total < shaping.top_p, more, 0)

        totals = (surely * least_mean).sum(), _heaviest(groups, possibly).sum()
        surely = np.minimum(surely, needed(possibly_ahead(counts * most_mean), totals[0], most))
        possibly = np.minimum(possibly, needed(surely_ahead(counts * least_mean), totals[1], least))
    if shaping.min_p:
        is_first = (possibly_ahead(counts) == 0) & (counts == 1)
        surely = np.where(is_first | (least / most.max() >= shaping.min_p), surely, 0)
        possibly = np.where(most >= shaping.min_p * least.max() * (1 - 2**-50), possibly, 0)
    return surely, possibly


def _sums_above(keys: Floats, values: Floats, marks: Floats, side: str) -> Floats:
    """Sum for each mark the values whose keys are above it or, on the "left", equal to it."""
    order = np.argsort(keys, kind="stable")
    sums = np.append(values[order][::-1].cumsum()[::-1], 0)
    return sums[keys[order].searchsorted(marks, side)]  # type: ignore[call-overload]
