import pytest
from hypothesis import given
from hypothesis import strategies as st

import ariel_core
from ariel_core import likeliest


@given(st.integers(0, 10**6), st.integers(1, 12), st.integers(1, 120))
def test_a_proven_order_is_the_true_one(small_language, seed, n, steps):
    space, texts = small_language(seed)
    truth = [float(share) for share in sorted(texts.values(), reverse=True)[:n]]
    hurried, patient = likeliest(space, n, steps=steps), likeliest(space, n)
    assert patient.proven
    assert patient.probabilities == pytest.approx(truth)
    assert patient.covered == pytest.approx(sum(truth))
    assert hurried.probabilities == pytest.approx([float(texts[text]) for text in hurried.texts])
    assert not hurried.proven or hurried.probabilities == pytest.approx(truth)


def test_the_table_tells_what_is_cut_off():
    space = ariel_core.from_function(lambda _: [3, 1], ["a"], max_length=2)
    rows = likeliest(space, 5).table().to_dict("list")
    assert rows == {
        "text": ["a a", "", "a"],
        "probability": [9 / 16, 1 / 4, 3 / 16],
        "finished": [False, True, True],
    }


def test_a_recording_proves_only_what_its_gaps_cannot_beat():
    space = ariel_core.load("replies-fruit")
    assert (likeliest(space, 1).texts, likeliest(space, 1).proven) == (["Apple."], True)
    many = likeliest(space, 500)
    assert not many.proven
    assert not any(ariel_core.UNEXPLORED in text for text in many.texts)
