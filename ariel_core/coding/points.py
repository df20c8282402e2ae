"""Points as people write them: exact decimals in, exact decimals out."""

import math
import numbers
import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import count
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.batch import Points
from ariel_core.coding.box import HALF, Box, Point
from ariel_core.coding.numbers import coordinate, coordinates_of, number, to_python
from ariel_core.errors import ArielError, check_each, check_list, quoted

DEFAULT_DIM = 16
MAX_DIM = 1024
MARGIN = 0.02  # how far inside the cube a stray point is put
_FAR = 10**6
_BITS_PER_CUT = 48  # no slab is thinner than 2^-48 of its side

_SHORT = r"(?:0\.[0-9]{1,99}|[1-9]\.[0-9]{1,99}e-0[1-9])"  # sure to be from 0 to 1
_PLAIN = re.compile(f"{_SHORT}(?: {_SHORT})*+")
_PLAIN_ROW = re.compile(f"{_SHORT}(?:(?:, ?|[ \t]){_SHORT})*+")
_DECIMAL_COMMA = re.compile(r"\d+(,\d+)?([eE]-?\d+)?")
_PLASTIC = 1.324717957244746  # its inverse powers step evenly over a square, as φ's do over a line


def check_dim(dim: object) -> int:
    if isinstance(dim, bool) or not isinstance(dim, numbers.Integral):
        raise ArielError(f"The dimension must be a whole number, not {quoted(dim)}.")
    if not 1 <= int(dim) <= MAX_DIM:
        raise ArielError(f"The dimension must be from 1 to {MAX_DIM}, not {quoted(dim)}.")
    return int(dim)


def as_point(given: object, dim: int | None) -> Point:
    """Check a sequence of coordinates, and that there are `dim` of them if that is given."""
    values = coordinates_of(given)
    if len(values) != (dim or check_dim(len(values))):
        raise ArielError(
            f"The dimension is {dim}, so a point needs {dim} coordinate{'' if dim == 1 else 's'}; "
            f"this one has {len(values)}."
        )
    point = []
    for axis, value in enumerate(values):
        try:
            point.append(coordinate(value))
        except ArielError as error:
            raise ArielError(f"On axis {axis}, {error}") from None
    return tuple(point)


def as_points(points: object, dim: int) -> Points:
    """Check a batch. One of plain floats or short decimals is checked whole, with no fractions."""
    if (
        isinstance(points, np.ndarray)
        and (points.dtype.kind, points.shape[1:]) == ("f", (dim,))
        and ((points >= 0) & (points <= 1)).all()
    ):
        return Points.of(points)
    rows = point_list(points)
    if all(_is_plain(row, dim) for row in rows):
        near = np.array(rows, dtype=np.float64).reshape(len(rows), dim)
        return Points(near, lambda item, axis: coordinate(rows[item][axis]))
    return Points.of(check_each(rows, "point", lambda row: as_point(row, dim)))


def point_list(points: object) -> list[Any]:
    """Return a batch's points, unchecked. One point on its own is refused."""
    rows = check_list(to_python(points), "point")
    if rows and number(rows[0]) is not None:
        raise ArielError(
            "This is one point, and a list of points is needed. Write space.decode([point])[0]."
        )
    return rows


def _is_plain(row: object, dim: int) -> bool:
    """Return whether the row is sure to be a point: floats from 0 to 1, or short decimals."""
    if not isinstance(row, list) or len(row) != dim:
        return False
    types = set(map(type, row))
    if types == {str}:
        text = " ".join(row)
        return text.count(" ") == dim - 1 and bool(_PLAIN.fullmatch(text))
    return types == {float} and all(0 <= x <= 1 for x in row)


def as_vector(point: object, dim: int) -> NDArray[np.float64]:
    """Check one point that need not be in the cube nor exact: a rival's code, or an action."""
    if isinstance(point, np.ndarray) and point.dtype.kind == "f" and point.ndim == 1:
        vector = point.astype(np.float64)
    else:
        vector = np.array([x if type(x) is float else _float(x) for x in coordinates_of(point)])
    if len(vector) != dim:
        raise ArielError(f"This model's points have {dim} coordinates; this one has {len(vector)}.")
    if not (np.abs(vector) <= _FAR).all():
        raise ArielError(f"Every coordinate must be a finite number within ±{_FAR:,}.")
    return vector


def _float(value: object) -> float:
    read = number(value)
    if read is None:
        raise ArielError(f"A point is a list of numbers, and this one has {quoted(value)}.")
    return float(read) if -_FAR <= read <= _FAR else math.inf


def bring_inside(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Move each coordinate that is on or beyond a face of the cube to `MARGIN` inside it.

    Clipping would not do. The thinnest slabs and the end marker lie at 0 and 1, so a point on a
    face decodes to junk. A point inside stays as it is, so that every sentence can be reached.

    >>> bring_inside(np.array([[-3.0, 0.0, 0.001, 0.5, 1.0]])).tolist()
    [[0.02, 0.02, 0.001, 0.5, 0.98]]
    """
    return np.where(points <= 0, MARGIN, np.where(points >= 1, 1 - MARGIN, points))


def split_numbers(text: str) -> list[str]:
    """Return the numbers of a typed or saved row.

    >>> split_numbers("[0.5, 0.25]"), split_numbers("0,5;0,25;")
    (['0.5', '0.25'], ['0.5', '0.25'])
    """
    if _PLAIN_ROW.fullmatch(text):
        return text.replace(",", " ").split()
    text = re.sub(" +", " ", text)
    text = re.sub(r"""(?<=["']),\s*(?=["'])""", ";", text)  # quoted cells may hold decimal commas
    text = re.sub("[\"'\ufeff]", "", text).strip().lstrip("[(").rstrip("]),; \t").strip()
    cells = re.split(r" *[;\t] *| +", text)
    if len(cells) > 1 and all(map(_DECIMAL_COMMA.fullmatch, cells)):
        return [cell.replace(",", ".") for cell in cells]
    return re.split(r"\s*[,;]\s*|\s+", text) if text else []


def decimal_text(x: Fraction) -> str:
    """Return every digit of a fraction that has a finite decimal form.

    >>> decimal_text(Fraction(1, 8)), decimal_text(Fraction(1))
    ('0.125', '1')
    """
    places = x.denominator.bit_length()
    scaled, rest = divmod(x.numerator * 10**places, x.denominator)
    if rest:
        raise ValueError("the fraction has no finite decimal form")
    digits = f"{Decimal(scaled):f}".zfill(places + 1)  # str() refuses long integers
    return f"{digits[:-places]}.{digits[-places:]}".rstrip("0").rstrip(".")


def shorten(x: Fraction, tolerance: Fraction) -> Fraction:
    """Return the decimal with the fewest places within `tolerance` of x."""
    zeros = math.log10(tolerance.denominator) - math.log10(2 * tolerance.numerator)
    places = max(0, int(zeros) - 1)
    while abs(round(x, places) - x) > tolerance:
        places += 1
    return round(x, places)


def short_centre(box: Box) -> Point:
    """Return the shortest decimals in the middle half of each side."""
    return tuple(
        HALF if high - low == 1 else shorten((low + high) / 2, (high - low) / 4)
        for low, high in zip(box.low, box.high, strict=True)
    )


def even_places(seed: int, max_length: int, first: int = 0) -> Iterator[Point]:
    """Return an endless sequence in the square, of which every beginning is evenly spread.

    It is shifted at random, with enough bits for the longest text, so each point is uniform.
    """
    bits, random = _BITS_PER_CUT * max_length, Random(seed)
    shift = [Fraction(random.getrandbits(bits), 1 << bits) for _ in "xy"]
    strides = [Fraction(_PLASTIC**-power) for power in (1, 2)]
    for n in count(first):
        moved = (start + n * stride for start, stride in zip(shift, strides, strict=True))
        yield tuple(x - math.floor(x) for x in moved)  # `x % 1` would seek a gcd of all the bits


def random_points(n: int, dim: int, max_length: int, random: Random) -> Points:
    """Return uniform points with enough bits for every cut that a sentence can make on an axis.

    A float's 53 bits would run out in a long sentence at small d. Axes that no sentence is long
    enough to reach are left out.
    """
    bits, axes = _BITS_PER_CUT * math.ceil(max_length / dim) + 32, min(dim, max_length)
    tops = [random.getrandbits(bits) for _ in range(n * axes)]
    near = np.array([top >> (bits - 64) for top in tops], dtype=np.uint64) / 2.0**64
    return Points(near.reshape(n, axes), lambda i, axis: Fraction(tops[i * axes + axis], 1 << bits))
