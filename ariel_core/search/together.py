"""Running several searches side by side, so that their prefixes share the model's batches.

A search is a generator. It yields a level of prefixes, and is sent an iterator from which it takes
the shares of each one's next cut.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import TypeVar

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import Shares, Tokens, Wrapper
from ariel_core.models.text_model import ShareReader, TextModel
from ariel_core.search.frontier import Frontier
from ariel_core.search.walk import Slabs

R = TypeVar("R")
Search = Generator[list[Tokens], Iterator[Shares], R]


def run_together(searches: Sequence[Search[R]], read: ShareReader) -> list[R]:
    """Return each search's result. `read` knows each one's model by its number."""
    results, levels = dict[int, R](), dict(enumerate(map(next, searches)))
    while levels:
        shares = read([(number, prefix) for number, level in levels.items() for prefix in level])
        for number in list(levels):
            try:
                levels[number] = searches[number].send(shares)
            except StopIteration as end:
                results[number] = end.value
                del levels[number]
    return [results[number] for number in range(len(searches))]


@dataclass(frozen=True)
class _OneFurther(Wrapper):
    """A model that gives its own cut at its length limit, where the end marker would take all."""

    @property
    def max_length(self) -> int:
        return self.model.max_length + 1


def stepping(languages: Sequence[TextModel]) -> ShareReader:
    """Return a reader for any models. A level's prefixes must be in the order of their parents."""
    frontiers = [Frontier(_OneFurther(language.model)) for language in languages]

    def read(asked: Sequence[tuple[int, Tokens]]) -> Iterator[Shares]:
        for number, level in groupby(asked, itemgetter(0)):
            for _, batch in frontiers[number].open(prefix for _, prefix in level):
                for weights in batch.weights:
                    allow_interrupt()
                    yield Slabs(weights).shares()

    return read
