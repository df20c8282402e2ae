"""The method's promises, as properties, and the `abc` language worked by hand."""

import math
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from ariel_core.coding import batch, coder, recent, tree
from ariel_core.coding.box import cut_cube
from ariel_core.coding.points import short_centre
from ariel_core.coding.prefixes import Prefixes
from ariel_core.corpus.abc import COUNTS
from ariel_core.models.kinds.lstm import LstmShape

dims = st.one_of(st.integers(1, 4), st.integers(1, 1024), st.just(1024))
sentences = st.integers(0, 64).flatmap(
    lambda n: st.lists(st.integers(1, 840), min_size=n, max_size=n)
)
coordinates = st.one_of(st.sampled_from([F(0), F(1)]), st.fractions(0, 1))


def read(model, point):
    return [step.slab.token for step in coder.decode(model, point)][:-1]


def test_abc_by_hand(abc):
    # A starts 60 sentences of 100. Of those, 10 end, 10 go on with A, 15 with B and 25 with C.
    # Of the 15 that start AB, 5 end and 10 go on with C. Then the end is certain.
    tokens = abc.tokens("ABC")
    square = coder.encode(abc.model, tokens, 2)
    assert square.low == (F(60, 100) * F(5, 15), F(20, 60))
    assert square.high == (F(60, 100), F(35, 60))
    line = coder.encode(abc.model, tokens, 1)
    assert (line.low, line.high) == ((F(25, 100),), (F(35, 100),))


@pytest.mark.parametrize("dim", [1, 2, 3, 1024])
def test_volumes_are_frequencies(abc, dim):
    volumes = {text: coder.encode(abc.model, abc.tokens(text), dim).volume for text in COUNTS}
    assert volumes == {text: F(count, 100) for text, count in COUNTS.items()}


def test_a_border_belongs_to_the_slab_above_and_one_to_the_last_that_is_not_empty(abc):
    texts = [abc.vocabulary.decode(read(abc.model, (x,))) for x in (F(0), F(1, 10), F(3, 5), F(1))]
    assert texts == ["A", "AA", "B", "BCC"]


@given(seed=st.integers(0, 999), dim=st.integers(1, 5), sharpness=st.sampled_from([1, 100]))
def test_boxes_tile_the_cube(exact_lstm, seed, dim, sharpness):
    torch.manual_seed(seed)
    network = LstmShape(embedding=4, hidden=4).build(3, 3).requires_grad_(False)
    network.output.weight *= sharpness
    model = exact_lstm(network, max_length=3)
    language = [tokens for n in range(4) for tokens in product([1, 2], repeat=n)]
    boxes = [coder.encode(model, tokens, dim) for tokens in language]
    assert sum(box.volume for box in boxes) == 1
    for a, b in combinations(boxes, 2):
        assert any(
            max(lo) >= min(hi)
            for lo, hi in zip(
                zip(a.low, b.low, strict=True), zip(a.high, b.high, strict=True), strict=True
            )
        )


@given(tokens=sentences, dim=dims)
def test_any_sentence_comes_back(toy, tokens, dim):
    box = coder.encode(toy.model, tokens, dim)
    points = [box.centre, box.low, short_centre(box)]
    assert read(toy.model, box.centre) == tokens
    assert toy.decode(batch.Points.of(points)).sentences() == [tuple(tokens)] * 3
    assert batch.decode_all(toy.model, batch.Points.of(points)).sentences() == [tuple(tokens)] * 3


@given(some=st.lists(coordinates, min_size=1, max_size=6), dim=dims)
def test_any_point_lies_in_the_box_of_its_sentence(toy, some, dim):
    point = tuple(some * dim)[:dim]
    assert point in coder.encode(toy.model, read(toy.model, point), dim)


@given(tokens=sentences, dim=dims)
def test_volume_is_the_product_of_the_integer_shares(toy, tokens, dim):
    weights, state = toy.model.start()
    probability = F(1)
    for token in [*tokens, 0][:64]:  # after 64 tokens the end is certain
        probability *= F(int(weights[0, token]), int(weights.sum()))
        weights, state = toy.model.step(state, [0], [token])
    box = coder.encode(toy.model, tokens, dim)
    assert box.volume == probability == math.prod(map(F.__sub__, box.high, box.low))


def test_a_batch_gives_what_single_sentences_give(toy, monkeypatch):
    random = np.random.default_rng(0)
    some = [random.integers(1, 841, n).tolist() for n in random.integers(0, 12, 60)]
    some += [tokens[:3] for tokens in some]
    alone = [coder.encode(toy.model, tokens, 3) for tokens in some]
    for rows in (7, 1000):
        monkeypatch.setattr(tree, "CELLS", 842 * rows)
        assert [cut_cube(slabs, 3) for slabs in toy.encode(some)] == alone
        for dim in (3, 9, 16):
            assert toy.encode(some).centres(dim) == [b.centre for b in toy.boxes(some, dim)]
        centres = batch.Points.of([box.centre for box in alone])
        assert toy.decode(centres).sentences() == list(map(tuple, some))


@given(tokens=sentences, dim=st.integers(1, 20), bits=st.integers(30, 400))
def test_floats_never_decide_a_close_call(toy, tokens, dim, bits):
    box = coder.encode(toy.model, tokens[:12], dim)
    hair = F(1, 2**bits)
    points = [
        tuple(min(max(x + side * hair, F(0)), F(1)) for x in corner)
        for corner in (box.low, box.high)
        for side in (-1, 0, 1)
    ]
    found = toy.decode(batch.Points.of(points)).sentences()
    assert list(map(list, found)) == [read(toy.model, point) for point in points]


def test_an_empty_batch(toy):
    assert toy.encode([]).centres(2) == toy.decode(batch.Points.of([])).sentences() == []


def test_a_shared_prefix_costs_one_step(abc, monkeypatch):
    rows = []
    extend = Prefixes.extend
    monkeypatch.setattr(Prefixes, "extend", lambda p, r, t: rows.append(len(r)) or extend(p, r, t))
    list(batch.encode_all(abc.model, [abc.tokens(text) for text in COUNTS] * 10))
    assert rows == [2, 4, 2]


def test_threads_change_no_answer_and_no_setting(toy):
    points = batch.Points.of(np.random.default_rng(0).random((2000, 3)))
    alone = toy.decode(points).sentences()
    torch.set_num_threads(3)
    with threadpool_limits(2, "blas"):
        assert toy.decode(points).sentences() == alone
        assert {lib["num_threads"] for lib in threadpool_info() if lib["user_api"] == "blas"} == {2}
    with ThreadPoolExecutor() as pool:
        assert pool.submit(torch.get_num_threads).result() == torch.get_num_threads() == 3


def test_a_few_points_take_a_plain_path_with_a_bounded_memory(toy, monkeypatch):
    monkeypatch.setattr(recent, "_MOST_PREFIXES", 20)
    memory = recent.RecentPrefixes(toy.model)
    points = batch.Points.of(np.random.default_rng(0).random((40, 3)))
    together = [list(slabs) for slabs in batch.decode_all(toy.model, points)]
    assert [memory.decode(points, i) for i in range(40)] == together
    assert [memory.encode([slab.token for slab in slabs[:-1]]) for slabs in together] == together
    assert memory._child.cache_info().currsize == 20
    monkeypatch.setattr(Prefixes, "extend", None)  # the latest sentence needs no step at all
    assert memory.decode(points, 39) == together[39]
