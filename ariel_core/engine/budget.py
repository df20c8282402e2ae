"""What one question may cost. Any visitor can ask, and all of them share the processor."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import inf

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.numbers import coordinate, number
from ariel_core.errors import ArielError

MOST_DIGITS = 1_000_000  # in all of a question's coordinates together


class Abandoned(Exception):
    """Nobody is waiting for the answer any more."""


@dataclass
class Budget:
    """The time for an answer, which starts to run when this is made."""

    seconds: float = inf
    is_wanted: Callable[[], bool] = lambda: True
    clock: Callable[[], float] = time.monotonic

    def __post_init__(self) -> None:
        self._began = self.clock()

    def check(self) -> None:
        """Raise if the answer is unwanted or overdue. On a server, also wait for the turn."""
        if not self.is_wanted():
            raise Abandoned
        if self.clock() - self._began > self.seconds:
            raise ArielError(
                f"AriEL gave up on this after {self.seconds:g} seconds. Ask for less, such as "
                "a wider view or a shorter line, or use a simpler model or grammar."
            )


class CoordinateReader:
    """Reads the coordinates of one question, and refuses it once they have too many digits.

    Its length in bytes says little: "3e-19998" is a fraction of 20,000 digits.
    """

    def __init__(self) -> None:
        self._digits = 0
        self._known: dict[str, tuple[Fraction, int]] = {}  # a path's corners share most of theirs

    def read(self, given: object) -> Fraction:
        if str(given) not in self._known:
            allow_interrupt()
            self._known[str(given)] = coordinate(given), _digits_of(given)
        value, digits = self._known[str(given)]
        self._digits += digits
        if self._digits > MOST_DIGITS:
            raise ArielError(
                f"That would ask the server over {MOST_DIGITS:,} digits. Draw a shorter line."
            )
        return value


def _digits_of(given: object) -> int:
    """Return the digits that a coordinate takes as a fraction.

    >>> _digits_of("0.25"), _digits_of("3e-19998"), _digits_of("1/3")
    (2, 19998, 3)
    """
    value = number(given)
    return abs(int(value.as_tuple().exponent)) if isinstance(value, Decimal) else len(str(given))
