"""What is called proven of a reshaped recording holds for the model that was recorded."""

from random import Random

import numpy as np
import pytest

import ariel_core
from ariel_core import ArielSpace, contrast, likeliest, probability
from ariel_core.coding.shaping import Shaping
from ariel_core.coding.weights import TOP, heaviest_first, to_weights
from ariel_core.recordings.bounds import share_bounds
from ariel_core.recordings.cuts import RecordedCut


def any_shaping(random):
    return Shaping(
        temperature=random.choice([1, 0.001, 0.3, 0.7, 1.3, 3, 100]),
        top_k=random.choice([None, None, 1, 5, 40]),
        top_p=random.choice([1, 1, 0.5, 0.9]),
        min_p=random.choice([0, 0, 0.01, 0.5, 1]),
    )


@pytest.mark.parametrize("acts_on", ["logits", "weights", "counts"])
def test_the_bounds_on_a_cut_hold_the_models_shares(acts_on):
    for seed in range(400):
        random, numbers = Random(seed), np.random.default_rng(seed)
        logits = numbers.normal(size=random.choice([3, 50, 2000])) * random.choice([0.01, 2, 15])
        (row,) = to_weights(logits[None].copy())
        row = numbers.integers(1, 9, len(row)) if acts_on == "counts" else row
        shaping = any_shaping(random)
        (live,) = shaping.applied(row[None])
        if acts_on == "logits":
            tempered = to_weights(logits[None] / shaping.temperature)
            (live,) = shaping._replace(temperature=1).applied(tempered)
        cut = RecordedCut.of(row, {*heaviest_first(row, 5), random.randrange(len(row))})
        shares = np.append(live[cut.tokens], np.delete(live, cut.tokens).sum()) / live.sum()
        low, high = share_bounds(cut, shaping, is_from_server=False)
        assert (low <= shares + 1e-14).all(), (seed, shaping)
        assert (shares <= high + 1e-14).all(), (seed, shaping)


def test_the_bounds_hold_if_the_end_marker_stands_for_several_tokens():
    for seed in range(600):
        random, numbers = Random(seed), np.random.default_rng(seed)
        logits = numbers.normal(size=random.choice([6, 50])) * random.choice([0.01, 2, 15])
        shaping, ends = any_shaping(random), random.choice([2, 4])
        tempered = to_weights(logits[None] / shaping.temperature)
        apart = [to_weights(logits[None].copy()), shaping._replace(temperature=1).applied(tempered)]
        row, live = (np.append(each[0, :ends].sum(), each[0, ends:]) for each in apart)
        cut = RecordedCut.of(row, {0, *heaviest_first(row, 5)})
        shares = np.append(live[cut.tokens], np.delete(live, cut.tokens).sum()) / live.sum()
        low, high = share_bounds(cut, shaping, is_from_server=False, end=0, ends=ends)
        assert (low <= shares + 1e-14).all(), (seed, shaping)
        assert (shares <= high + 1e-14).all(), (seed, shaping)


@pytest.mark.parametrize("temperature", [0.5, 2])
def test_a_servers_tail_may_be_one_token_or_very_many(temperature):
    cut = RecordedCut.of(np.array([5, 3, 2]) * TOP // 10, [0, 1])
    low, high = share_bounds(cut, Shaping(temperature), is_from_server=True)[:, 0]
    for count in (1, 250_000):
        first, second, each = np.array([0.5, 0.3, 0.2 / count]) ** (1 / temperature)
        assert low <= first / (first + second + count * each) <= high
    assert high - low < (0.1 if temperature < 1 else 0.5)


@pytest.mark.parametrize("seed", range(12))
def test_bounds_orders_and_distances_hold_for_the_live_model(small_language, seed):
    words = ("the", "cat", "a", "dog", "sees", "and", "it", "runs")
    plain, _ = small_language(seed, words, longest=2)
    recording = ariel_core.record(plain, steps=25, progress=False)
    shaping = any_shaping(Random(seed))
    live, replayed = (ArielSpace(x.language.reshaped(shaping), 2) for x in (plain, recording))
    truths = probability(live, contains=words, steps=10**5)
    for word, found in probability(replayed, contains=words).items():
        assert found.low <= truths[word].high
        assert truths[word].low <= found.high
    ranking, volumes = likeliest(replayed, 2), likeliest(live, 100)
    truth = dict(zip(volumes.texts, volumes.probabilities, strict=True))
    for text, low, high in zip(ranking.texts, ranking.probabilities, ranking.at_most, strict=True):
        assert low - 1e-12 <= truth.get(text, 0) <= high + 1e-12
    if ranking.proven:
        assert [truth.get(text, 0) for text in ranking.texts] == volumes.probabilities[:2]
    low, high = contrast(replayed, plain).interval
    assert low - 1e-9 <= contrast(live, plain).distance <= high + 1e-9


def test_the_bounds_stay_narrow_at_a_usual_temperature():
    space = ariel_core.load("replies-number", temperature=0.7)
    found = probability(space, starts=7)
    assert found.low < space.box("7").volume < found.high < found.low + 0.01
    assert repr(likeliest(space, 1)).startswith("27.7% to 28.5%  7")
    assert "b_at_most" in contrast(ariel_core.load("replies-number"), space).table()
