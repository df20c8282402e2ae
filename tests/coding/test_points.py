from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ariel_core import ArielError
from ariel_core.coding.numbers import coordinate
from ariel_core.coding.points import (
    as_point,
    as_points,
    decimal_text,
    shorten,
    split_numbers,
)


@pytest.mark.parametrize(
    "bad",
    [
        *("nan", "inf", "-0.1", "1.0000000000000000000001", "", "x", "1e999999999", "1e-999999999"),
        *(float("nan"), float("inf"), Decimal("sNaN"), F(3, 2), F(-1, 2), None, True, 1j, [0.5]),
        pytest.param(10**5000, id="huge"),
    ],
)
def test_bad_coordinates(bad):
    with pytest.raises(ArielError, match=r"not a number from 0 to 1|decimal places"):
        coordinate(bad)


@pytest.mark.parametrize("good", ["0.25", " .25 ", "2.5E-1", 0.25, np.float32(0.25), F(1, 4)])
def test_good_coordinates(good):
    assert coordinate(good) == F(1, 4)


def test_more_digits_than_python_will_print():
    x = F(1, 3) - F(1, 3 * 10**9000)
    assert decimal_text(x) == "0." + "3" * 9000
    assert coordinate(decimal_text(x)) == x


@given(st.fractions(0, 1), st.integers(1, 10**30))
def test_shorten_is_near_and_has_no_spare_digit(x, n):
    short = shorten(x, F(1, n))
    places = len(decimal_text(short).partition(".")[2])
    assert abs(short - x) <= F(1, n)
    assert places == 0 or abs(round(x, places - 1) - x) > F(1, n)


@pytest.mark.parametrize(
    "row",
    [
        "0.5,0.25",
        "0.5 , 0.25,,",
        "0.5\t0.25",
        "(0.5 0.25)",
        "0,5;0,25",
        "0,5 0,25",
        '"0.5","0.25"',
        '"0,5","0,25"',
    ],
)
def test_rows_as_people_write_them(row):
    assert split_numbers(row) == ["0.5", "0.25"]


@pytest.mark.parametrize(
    "cell", ["0.25", "9.5e-01", "1", "1.0000000000000000001", "0.1 0.2", "nan"]
)
def test_a_batch_is_checked_as_its_points_are(cell):
    def outcome(check):
        try:
            return check()
        except ArielError as error:
            return str(error)

    row = ["0.5", cell]
    assert outcome(lambda: as_points([row], 2).exact(0, 1)) == outcome(lambda: as_point(row, 2)[1])
