import hashlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import softmax

from ariel_core.coding.weights import to_weights


@given(st.lists(st.floats(-60, 60), min_size=1, max_size=50))
def test_shares_are_close_to_the_softmax_and_never_zero(logits):
    weights = to_weights(np.array([logits]))[0]
    assert weights.min() >= 1
    assert np.allclose(weights / weights.sum(), softmax(logits), rtol=0.016, atol=2**-31)


def test_the_table_never_changes():
    table = to_weights(-np.arange(1500)[None] / 64)[0]
    assert hashlib.sha256(str(table.tolist()).encode()).hexdigest()[:16] == "2913c37d7f8890f6"
