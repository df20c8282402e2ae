"""Numbers as people hold and write them, read exactly, and fractions that can always be printed."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Protocol, SupportsFloat

from ariel_core.errors import ArielError, quoted

MAX_DIGITS = 20_000  # the thinnest box of a 512-token model needs under 8,000
_PRINTABLE_BITS = 14_000  # Python refuses to print an integer of over 4,300 digits
_RATIO = re.compile(rf"\s*([-+]?\d{{1,{MAX_DIGITS}}})/(\d{{1,{MAX_DIGITS}}})\s*")

Number = Fraction | Decimal | float


class Array(Protocol):
    """A NumPy array, a torch tensor, or the like."""

    def tolist(self) -> object: ...


PointLike = Sequence[SupportsFloat | str] | Array
PointsLike = Iterable[PointLike] | Array


class LongFraction(Fraction):
    """A fraction with more digits than Python's `int` will print. `Decimal` has no such limit."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{Decimal(self.numerator)}/{Decimal(self.denominator)}"

    def __repr__(self) -> str:
        return f"Fraction({str(self).replace('/', ', ')})"


def fraction(numerator: int, denominator: int) -> Fraction:
    """Return a fraction from 0 to 1 that can be printed, however many digits it has."""
    kind = Fraction if denominator.bit_length() < _PRINTABLE_BITS else LongFraction
    return kind(numerator, denominator)


def to_python(value: object) -> object:
    """Return an array or a tensor, with a gradient or not, as Python's own lists and numbers."""
    return value.tolist() if hasattr(value, "tolist") else value


def number(value: object) -> Number | None:
    """Return the value of a number or of its text, without rounding. None if it is neither, or NaN.

    >>> number("0.1"), number("1/3"), number("a third")
    (Decimal('0.1'), Fraction(1, 3), None)
    """
    value = to_python(value)
    try:
        if isinstance(value, str) and (ratio := _RATIO.fullmatch(value)):
            return Fraction(*(int(Decimal(part)) for part in ratio.groups()))
        if isinstance(value, str):
            value = Decimal(value)
        if isinstance(value, Number | int) and not isinstance(value, bool) and value == value:
            return value
    except (InvalidOperation, ZeroDivisionError):
        pass
    return None


def coordinate(value: object) -> Fraction:
    """Return a number in [0, 1], or its text, as a fraction.

    >>> coordinate("0.1"), coordinate(0.5)
    (Fraction(1, 10), Fraction(1, 2))
    """
    if isinstance(value, Fraction) and 0 <= value.numerator <= value.denominator:
        return value
    read = number(value)
    if read is None or not 0 <= read <= 1:
        raise ArielError(f"{quoted(value)} is not a number from 0 to 1.")
    if isinstance(read, Decimal) and abs(int(read.as_tuple().exponent)) > MAX_DIGITS:
        raise ArielError(f"{quoted(value)} has more than {MAX_DIGITS:,} decimal places.")
    return Fraction(read)


def coordinates_of(point: object) -> list[object]:
    """Return the items of one point, which are yet to be checked."""
    values = to_python(point)
    if not isinstance(values, list | tuple):
        raise ArielError(f"A point is a list of numbers, not {quoted(values)}.")
    if values and isinstance(to_python(values[0]), list | tuple):
        raise ArielError("This is a list of points, and one point is needed. Give points[0].")
    return list(values)
