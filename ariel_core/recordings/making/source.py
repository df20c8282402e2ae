"""What a recording needs of the model that it records."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Tokens
from ariel_core.coding.tree import Mapper
from ariel_core.errors import ArielError
from ariel_core.models.caption import Caption
from ariel_core.models.card import VocabularyCard
from ariel_core.recordings.card import Origin, Pieces
from ariel_core.recordings.cuts import RecordedCut
from ariel_core.recordings.files import TokenTable


class Unfit(ArielError):
    """The source would be recorded wrongly, so nothing that it has given can be trusted."""


class CutRequest(NamedTuple):
    prefix: Tokens
    choose: Callable[[Ints], set[int]]  # from the weights of all tokens to those that are kept
    before: RecordedCut | None = None  # if it was opened before. None of these borders may move


class Source(ABC):
    origin: Origin
    caption: Caption | None = None
    vocabulary: VocabularyCard | Pieces
    end: int
    ends = 1  # the most tokens that the end marker stands for, which a reshaping treats one by one
    max_length: int
    fingerprint: str | None = None  # of the space whose borders these are, if there is one
    can_divide_gaps = True  # when it is asked for a cut again

    @abstractmethod
    def cuts(self, requests: Sequence[CutRequest]) -> Sequence[RecordedCut | None]:
        """Return each request's cut, or None if the source cannot be asked about its prefix."""

    @abstractmethod
    def piece(self, token: int) -> bytes:
        """Return a token's text, if the vocabulary is one of `Pieces`."""

    def in_order(self, tokens: set[int]) -> list[int]:
        """Return the tokens in the order in which their slabs lie in every cut."""
        return sorted(tokens)

    def adopt(self, table: TokenTable) -> None:  # noqa: B027 - most number their tokens once and for all
        """Number the tokens as an earlier recording did."""


class FullCut(NamedTuple):
    weights: Ints  # of every token
    logits: NDArray[np.float64] | None = None  # if a temperature would act on these instead


class FullSource(Source):
    """A source that gives the weight of every token."""

    spread: Mapper = map  # threads are worth their cost only for a large vocabulary
    _pieces: Sequence[bytes]  # by token

    def piece(self, token: int) -> bytes:
        return self._pieces[token]

    @abstractmethod
    def rows(self, prefixes: Sequence[Tokens]) -> Iterable[FullCut]: ...

    def cuts(self, requests: Sequence[CutRequest]) -> list[RecordedCut]:
        rows = self.rows([request.prefix for request in requests])
        return list(self.spread(lambda pair: _cut(*pair), zip(requests, rows, strict=True)))


def _cut(request: CutRequest, row: FullCut) -> RecordedCut:
    before = request.before
    weights = _fitted(row.weights, before) if before else row.weights
    kept = request.choose(weights).union(before.tokens.tolist() if before else ())
    return RecordedCut.of(weights, kept, row.logits)


def _fitted(weights: Ints, before: RecordedCut) -> Ints:
    """Return the weights, made to agree with every border of an earlier cut.

    In 32 bits or fewer, a network's answer depends a little on the batch. So the kept tokens get
    their old weights again, and those in each gap are scaled to fill it exactly.

    >>> _fitted(np.array([5, 9, 1, 3]), RecordedCut.of(np.array([4, 8, 1, 6]), [1])).tolist()
    [4, 8, 1, 6]
    """
    fitted = weights.copy()
    fitted[before.tokens] = before.weights
    ends = pairwise([-1, *before.tokens.tolist(), len(weights)])
    for (left, right), width in zip(ends, before.gaps.tolist(), strict=True):
        inside = fitted[left + 1 : right]
        if inside.sum() != width:
            has_slab = np.flatnonzero(inside)
            spare = width - len(has_slab)  # when each has its least weight, which is 1
            if spare < 0 or not len(has_slab):
                raise ArielError("The model has changed since it was recorded. Record it afresh.")
            sums = (inside[has_slab] - 1).cumsum() + np.linspace(0, 1, len(has_slab) + 1)[1:] / 1e9
            inside[has_slab] = 1 + np.diff((sums / sums[-1] * spare).astype(np.int64), prepend=0)
    return fitted
