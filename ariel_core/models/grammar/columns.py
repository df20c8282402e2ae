"""What the parser holds after each word. `parser.py` explains the terms."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Floats, Ints


class Items(NamedTuple):
    row: Ints
    dot: Ints
    origin: Ints
    inner: Floats
    forward: Floats

    def at(self, places: Any) -> "Items":
        return Items(*(field[places] for field in self))

    @classmethod
    def joined(cls, several: Iterable[Self]) -> Self:
        return cls._make(map(np.concatenate, zip(*several, strict=True)))


NO_ITEMS = Items(*np.empty((3, 0), np.int64), *np.empty((2, 0)))


@dataclass(frozen=True, eq=False)
class Column:
    """The items after one word. A *cell* is a row and a part: row × `Tables.size` + part."""

    wanted: Ints  # for each item, the cell of the part after its dot. They are in order
    dot: NDArray[np.int32]
    origin: NDArray[np.int16]
    inner: Floats
    forward: Floats
    predicted: Ints  # the cells of the symbols that may begin here, in order
    predicted_forward: Floats
    # What `chains.py` has looked up here, by cell:
    readers: dict[int, Any] = field(default_factory=dict, init=False)
    chains: dict[int, Any] = field(default_factory=dict, init=False)

    @property
    def arrays(self) -> tuple[NDArray[Any], ...]:
        items = self.wanted, self.dot, self.origin, self.inner, self.forward
        return *items, self.predicted, self.predicted_forward

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.arrays)

    @classmethod
    def joined(cls, several: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*(each.arrays for each in several), strict=True)))


@dataclass(frozen=True, eq=False)
class Chart:
    """The columns of some prefixes. They share those of the words that they have in common."""

    columns: tuple[Column, ...]
    ancestors: NDArray[np.int32]  # (rows, columns): each prefix's row in every column
    next_words: Floats  # (rows, tokens): the probability of each next word
    work: Floats  # for each row, the pairs that were joined for it since the first word
    nbytes: int  # of all the columns
    is_single: bool  # every column has one row
    group: int  # the most rows that the parser should take at once
