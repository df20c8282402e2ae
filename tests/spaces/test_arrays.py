"""Points as arrays, tensors and text, for AriEL and its rivals alike."""

import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import torch

import ariel_core
from ariel_core import ArielError, ArielWarning

TEXTS = ["is it a tiny lamp ?", "is the thing red ?"]
FORMS = {
    "tensor": torch.tensor,
    "tensor with a gradient": lambda x: torch.tensor(x, requires_grad=True) * 1,
    "list of tensors": lambda x: list(torch.tensor(x, requires_grad=True)),
    "lists of scalar tensors": lambda x: [list(row) for row in torch.tensor(x)],
    "decimal strings": lambda x: [[str(Decimal(float(v))) for v in row] for row in x],
    "array of strings": lambda x: x.astype(np.float64).astype(str),
    "str(Fraction)": lambda x: [[str(Fraction(float(v))) for v in row] for row in x],
    "generator": lambda x: (tuple(row) for row in x),
}


@pytest.fixture(scope="module", params=["toy", "toy-ae-16"])
def space(request):
    return ariel_core.load(request.param, dim=16)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_point_means_the_same(space, form):
    array = space.encode(TEXTS, dtype=np.float32)
    assert (array.shape, array.dtype) == ((2, 16), np.float32)
    assert space.decode(FORMS[form](array)) == space.decode(array)
    if isinstance(space, ariel_core.ArielSpace):
        first, second = FORMS[form](array)
        assert space.trace(first).text == TEXTS[0]
        assert first in space.box(TEXTS[0])
        assert second not in space.box(TEXTS[0])


def test_a_tensor_that_numpy_has_no_type_for(space):
    halves = torch.full((1, 16), 0.5, dtype=torch.bfloat16)
    assert space.decode(halves) == space.decode([[0.5] * 16])


def test_the_warning_counts_the_points_that_rounding_moved():
    space = ariel_core.load("questions", dim=2)
    texts = space.sample(200, seed=0)
    with pytest.warns(ArielWarning) as caught:
        array = space.encode(texts, dtype="float32")
    lost = sum(back != text for back, text in zip(space.decode(array), texts, strict=True))
    assert 0 < lost < 200
    assert str(caught[0].message).startswith(f"{lost} of 200 points left their boxes in float32")
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_no_warning_when_no_point_moved(space):
    assert space.encode(TEXTS, dtype=float).dtype == np.float64
    assert space.encode([], dtype=np.float16).shape == (0, 16)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.encode(pd.DataFrame({"red": TEXTS})), r'table\["text"\]'),
        (lambda s: s.decode(pd.DataFrame(np.full((2, 16), 0.5))), r"table.to_numpy\(\)"),
        (lambda s: s.decode(np.full(16, 0.5)), r"space.decode\(\[point\]\)\[0\]"),
        (lambda s: s.decode(torch.full((16,), 0.5)), r"space.decode\(\[point\]\)\[0\]"),
        (lambda s: s.decode(("1/2",) * 16), r"space.decode\(\[point\]\)\[0\]"),
        (lambda s: s.decode(torch.tensor(0.5)), "list of points"),
        (lambda s: s.decode([["1/0"] * 16]), "'1/0'"),
        (lambda s: s.decode([["1e999999999"] * 16]), "from 0 to 1|finite"),
        (lambda s: s.encode(TEXTS, dtype=int), "float16, float32 or float64"),
        (lambda s: s.encode(TEXTS, dtype=torch.float32), "NumPy's float16"),
    ],
)
def test_a_slip_gets_the_right_call(space, call, message):
    with pytest.raises(ArielError, match=message):
        call(space)


def test_a_column_of_a_table_is_a_list(space):
    assert np.array_equal(space.encode(pd.Series(TEXTS, [7, 3])), space.encode(TEXTS))


def test_a_very_long_point_can_be_printed_and_read_again():
    space, text = ariel_core.load("questions", dim=1), "ж" * 250
    (point,) = space.encode([text])
    assert len(repr(point)) > 2 * 4300
    assert space.decode([[str(point[0])]]) == [text]
    assert pickle.loads(pickle.dumps(point)) == point
    assert "Fraction(" in repr(space.trace(point)) + f"{space.box(text).volume!r}"
