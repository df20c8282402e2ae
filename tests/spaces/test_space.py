"""The public interface."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import ariel_core
from ariel_core import ArielError
from ariel_core.corpus.abc import COUNTS

CLEAN = "is it huge , tiny and teal ?"


@pytest.fixture(scope="module")
def space():
    return ariel_core.load("toy", dim=16)


@pytest.mark.parametrize(
    "typed", ["Is it HUGE,tiny and teal?", "\ufeff is  it\thuge ,tiny and\xa0teal ?\r\n"]
)
def test_typing_makes_no_difference(space, typed):
    (point,) = space.encode([typed])
    assert [point] == space.encode([CLEAN])
    assert all(type(x) is Fraction for x in point)
    assert space.decode([point]) == [CLEAN]


def test_arrays_decode_as_their_exact_values(space):
    array = np.random.default_rng(0).random((20, 16))
    array[0], array[1] = 0, 1
    assert space.decode(array) == space.decode([tuple(map(Fraction, row)) for row in array])
    assert space.decode(np.empty((0, 16))) == space.encode([]) == []


def test_a_trace_tells_the_whole_story(space):
    trace = space.trace(space.encode([CLEAN])[0])
    assert (trace.text, list(trace.tokens), trace.box) == (CLEAN, CLEAN.split(), space.box(CLEAN))
    assert [cut.axis for cut in trace.cuts] == list(range(9))
    assert math.prod(cut.chosen.probability for cut in trace.cuts) == trace.box.volume
    assert all(c.position == c.chosen.start + c.chosen.probability / 2 for c in trace.cuts)
    assert trace.cuts[1].alternatives[0].token == "the"


def test_a_cut_has_its_bits_and_its_entropy():
    trace = ariel_core.load("abc", dim=2).trace([0.4, 0.5])
    assert [2**-cut.bits for cut in trace.cuts] == pytest.approx([3 / 5, 1 / 4, 2 / 3, 1])
    second = sum(n / 12 * math.log2(12 / n) for n in (2, 2, 3, 5))  # the end, A, B and C
    assert [cut.entropy for cut in trace.cuts] == pytest.approx([0.971, second, 0.918, 0], abs=1e-3)
    assert trace.cuts[0].alternatives[0].bits == pytest.approx(math.log2(5 / 2))
    assert "≥" not in str(trace)
    assert "≥" in str(ariel_core.load("replies-coin", dim=2).trace([0.5, 0.5]))


def test_the_empty_sentence(space):
    assert space.decode(space.encode(["", "⟨empty⟩"])) == ["", ""]


def test_samples_follow_the_seed_and_the_volumes():
    space = ariel_core.load("abc", dim=1)
    samples = space.sample(10_000, seed=0)
    assert samples == space.sample(10_000, seed=0) != space.sample(10_000, seed=1)
    assert {s: n / 100 for s, n in Counter(samples).items()} == pytest.approx(COUNTS, abs=1.5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: s.encode(["is it red ?", "is it a pianno ?"]), "Sentence 2.*'pianno'.*'piano'"),
        (lambda s: s.encode(["red " * 65]), "65 tokens.*limit is 64"),
        (lambda s: s.encode(["x" * 10**7]), "characters"),
        (lambda s: s.encode("is it red ?"), "list of sentences"),
        (lambda s: s.encode([None]), "string"),
        (lambda s: s.decode([[0.5] * 15]), "needs 16 coordinates; this one has 15"),
        (lambda s: s.decode(np.full((2, 16), np.nan)), "Point 1: On axis 0, 'nan'"),
        (lambda s: s.decode(np.full(16, 0.5)), r"space.decode\(\[point\]\)\[0\]"),
        (lambda s: s.trace([2] * 16), "from 0 to 1"),
        (lambda s: s.sample(-1), "whole number"),
        (lambda s: s.sample(1, seed="x"), "seed"),
        (lambda _: ariel_core.load("toy", dim=0), "from 1 to 1024"),
        (lambda _: ariel_core.load("toy", dim=1025), "from 1 to 1024"),
        (lambda _: ariel_core.load("toy", dim=2.5), "whole number"),
        (lambda _: ariel_core.load("tyo"), "neither a model folder.*toy"),
        (lambda _: ariel_core.load("abc").box("BA"), "'A' never comes after 'B'"),
    ],
)
def test_bad_input_names_its_cause(space, call, message):
    with pytest.raises(ArielError, match=message):
        call(space)
