from collections import Counter

import numpy as np
import pytest

import ariel_core
from ariel_core import ArielError, lab
from ariel_core.corpus.abc import COUNTS
from ariel_core.lab.methods import even_sampling as even


@pytest.mark.parametrize("seed", range(3))
def test_a_lattice_on_one_axis_gives_each_box_its_exact_due(seed):
    texts = lab.even_sample(ariel_core.load("abc", dim=1), 100, method="lattice", seed=seed)
    assert Counter(texts) == COUNTS


@pytest.mark.parametrize("method", ["lattice", "sobol", "sorted"])
def test_even_sets_are_unbiased_and_steadier(abc, method):
    random, truth = np.random.default_rng(0), sum(len(s) * n for s, n in COUNTS.items()) / 100
    ours, plain = (
        [even.draw(abc.model, way, 16, 3, random).lengths().mean() for _ in range(400)]
        for way in (method, "independent")
    )
    assert abs(np.mean(ours) - truth) < 3 * np.std(ours) / 20
    assert np.std(ours) < 0.8 * np.std(plain)


def test_another_order_is_the_same_language(abc):
    order = np.array([2, 3, 0, 1])
    routes = even.draw(
        even.Reordered(abc.model, order), "lattice", 100, 1, np.random.default_rng(0)
    )
    assert Counter(abc.vocabulary.decode(order[list(s)]) for s in routes.sentences()) == COUNTS


@pytest.mark.parametrize("method", ["lattice", "Sobol", "sorted"])
@pytest.mark.parametrize(("n", "dim"), [(1, 1), (7, 1024)])
def test_the_command_is_seeded(ariel, method, n, dim):
    command = ("sample", "--even", method, "-n", n, "--dim", dim, "--seed")
    first, again, other = (ariel(*command, seed).stdout.splitlines() for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == n


@pytest.mark.parametrize("bad", [{"n": 0}, {"n": 10**7}, {"n": 4, "method": "halton"}])
def test_bad_arguments_are_refused(bad):
    with pytest.raises(ArielError, match=r"number of even samples|no point set"):
        lab.even_sample(ariel_core.load("abc"), **bad)
