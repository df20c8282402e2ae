"""A walk of the tree of prefixes that keeps track of each box's area.

An area is known only between two bounds if the model is a reshaped recording. In any other model
the two are equal.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from ariel_core.coding.prefixes import Shares, Tokens
from ariel_core.models.text_model import TextModel
from ariel_core.search.walk import Slabs, walk

T = TypeVar("T")


class Area(NamedTuple, Generic[T]):
    tokens: Tokens
    low: float
    high: float
    state: T  # whatever the search carries from a prefix to its children


def walk_areas(
    language: TextModel,
    state: T,
    visit: Callable[[Area[T], Shares, Shares], Iterable[tuple[int, T]]],
    choose: Callable[[list[Area[T]]], list[Area[T]]] = list,
) -> None:
    """Do `walk`, where `visit` is given each opened box and the bounds on its slabs' shares.

    It returns the tokens that are worth opening, each with its state.
    """

    def children_of(box: Area[T], slabs: Slabs) -> Iterator[Area[T]]:
        lows, highs = language.share_bounds(box.tokens, slabs.shares())
        for t, its in visit(box, lows, highs):
            yield Area((*box.tokens, t), box.low * lows.item(t), box.high * highs.item(t), its)

    walk(language.model, Area((), 1.0, 1.0, state), children_of, choose)
