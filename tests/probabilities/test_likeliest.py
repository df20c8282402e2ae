import tracemalloc

import numpy as np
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


def test_a_text_is_listed_once_with_all_its_spellings(subword_language):
    found = likeliest(subword_language({"dog": 4, "cat": 3, "c|at": 2, "c|a|t": 1}), 5)
    assert (found.texts, found.proven) == (["cat", "dog"], True)
    assert found.probabilities == pytest.approx([0.6, 0.4])


def test_spellings_that_are_each_smaller_than_the_likeliest_box_are_added_up(subword_language):
    counts = {"dog": 4, "cats": 2, "c|ats": 2, "ca|ts": 2}
    found = likeliest(subword_language(counts), 1)
    assert (found.texts, found.proven) == (["cats"], True)
    assert not likeliest(subword_language(counts), 1, steps=3).proven


@given(st.integers(0, 10**6), st.integers(1, 6), st.integers(1, 400))
def test_a_proven_order_of_subwords_is_the_true_one(small_language, seed, n, steps):
    space, texts = small_language(seed, pieces=[b"a", b"b", b"ab", b" a"], longest=3)
    found, truth = likeliest(space, n, steps=steps), sorted(texts.values(), reverse=True)
    assert len(set(found.texts)) == len(found.texts)
    assert all(p <= texts[t] + 1e-12 for t, p in zip(found.texts, found.probabilities, strict=True))
    assert not found.proven or [texts[text] for text in found.texts] == truth[:n]


def test_memory_grows_with_the_steps_and_not_with_the_vocabulary():
    random = np.random.default_rng(0)
    weights = random.random(401)
    space = ariel_core.from_function(lambda _: weights, [f"w{i}" for i in range(400)])
    tracemalloc.start()
    found = likeliest(space, 10_000, steps=900)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(found.texts) > 500
    assert peak < 8e6  # a level's 160,000 boxes would take 25 MB


def test_the_table_tells_what_is_cut_off():
    space = ariel_core.from_function(lambda _: [3, 1], ["a"], max_length=2)
    rows = likeliest(space, 5).table().to_dict("list")
    assert rows == {
        "text": ["a a", "", "a"],
        "probability": [9 / 16, 1 / 4, 3 / 16],
        "finished": [False, True, True],
    }


def test_a_recording_proves_only_what_its_gaps_cannot_beat():
    assert likeliest(ariel_core.load("replies-number"), 3).proven
    space = ariel_core.load("replies-nurse")
    assert likeliest(space, 2).texts == ["Emily", "Emma"]
    assert not likeliest(space, 2).proven  # its gaps could spell "Emma" in other tokens
    many = likeliest(space, 500)
    assert not many.proven
    assert not any(ariel_core.UNEXPLORED in text for text in many.texts)
