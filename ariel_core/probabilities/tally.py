"""The books of a search: the boxes that each outcome has found, and those that are undecided."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import Generic, NamedTuple, TypeVar

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.probabilities.events import Verdict, among

Term = TypeVar("Term", bound=tuple[float, ...])  # what is noted of a box. Its area comes first
S = TypeVar("S")


class Outcome(NamedTuple):
    """A set of texts whose probability is measured: an alternative, or one answer within it."""

    mask: int  # a box in which any of these alternatives is undecided may hold such texts
    answer: Hashable = None


NOTHING = Outcome(-1)  # the texts that fail every alternative
CUT_OFF = Outcome(-1, "cut off")  # those that the length limit stops while they are undecided


class Sums(NamedTuple, Generic[S]):
    """The boxes of one outcome. All but `found` and `failed` are undecided."""

    found: S
    closed: S
    cut_off: S
    abandoned: S  # under way when the steps ran out
    failed: S


class Tally(Generic[Term]):
    """The terms of each outcome's `Sums`. All but `found` keep them by a mask of alternatives."""

    def __init__(self, alternatives: int) -> None:
        self._found = defaultdict[Outcome, list[Term]](list)
        self.closed, self.cut_off, self.abandoned, self.failed = (
            defaultdict[int, list[Term]](list) for _ in range(4)
        )
        always = [*(Outcome(1 << i) for i in range(alternatives)), NOTHING]
        # Equal answers can be spelled differently. The largest box has the spelling that is kept.
        self._largest = {outcome: (0.0, outcome) for outcome in always}

    def add(self, verdict: Verdict, term: Term) -> None:
        """Note a box under whatever its verdict has found."""
        outcomes = [Outcome(1 << i, verdict.answer) for i in among(verdict.found)]
        for outcome in outcomes if verdict.found or verdict.undecided else [NOTHING]:
            self._found[outcome].append(term)
            if outcome not in self._largest or term[0] > self._largest[outcome][0]:
                self._largest[outcome] = term[0], outcome

    def sums(self, total: Callable[[list[Term]], S]) -> Iterator[tuple[Outcome, Sums[S]]]:
        """Yield the alternatives in their order, `NOTHING`, each answer, and last `CUT_OFF`."""

        @cache
        def others(mask: int) -> list[S]:
            failed = self.failed if mask > 0 else {}  # only an alternative can fail
            return [
                total([term for its, terms in book.items() if its & mask for term in terms])
                for book in (self.closed, self.cut_off, self.abandoned, failed)
            ]

        for _, outcome in self._largest.values():
            allow_interrupt()
            yield outcome, Sums(total(self._found[outcome]), *others(outcome.mask))
        closed, cut_off, abandoned, failed = others(CUT_OFF.mask)
        yield CUT_OFF, Sums(cut_off, closed, total([]), abandoned, failed)
