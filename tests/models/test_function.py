"""A user's function as a language model."""

import json
import random
from collections import Counter
from fractions import Fraction
from itertools import count

import numpy as np
import pandas as pd
import pytest
import torch

import ariel_core
from ariel_core import END, ArielError, from_function, lab
from ariel_core.engine import engine
from ariel_core.engine.budget import Budget

WORDS = ["the", "cat", "dog", "sat"]
BIGRAMS = {
    None: {"the": 1},
    "the": {"cat": 2, "dog": 1, "sat": 0},
    "cat": {"sat": 1, END: 1},
    "dog": {"sat": 3, END: 1},
    "sat": {END: 4, "the": 1},
}


def bigram(prefix):
    return BIGRAMS[prefix[-1] if prefix else None]


def in_order(prefix):
    return [bigram(prefix).get(word, 0) for word in [*WORDS, END]]


@pytest.fixture(scope="module")
def space():
    return from_function(bigram, WORDS)


def test_a_volume_is_the_product_of_the_functions_shares(space):
    assert space.box("The dog sat").volume == Fraction(1, 3) * Fraction(3, 4) * Fraction(4, 5)
    samples = space.sample(3000, seed=0)
    assert space.decode(space.encode(samples)) == samples
    assert Counter(samples)["the cat"] / 3000 == pytest.approx(1 / 3, abs=0.03)
    with pytest.raises(ArielError, match="'sat' never comes after 'the'"):
        space.box("the sat")


@pytest.mark.parametrize(
    "same",
    [
        in_order,
        lambda prefix: np.array(in_order(prefix), dtype=np.float32) / 8,
        lambda prefix: torch.tensor(in_order(prefix), dtype=torch.float64, requires_grad=True),
        lambda prefix: {w: Fraction(n, 7) for w, n in bigram(prefix).items()},
        lambda prefix: {w: n * 2**2000 for w, n in bigram(prefix).items()},
        lambda prefix: {w: np.int64(3 * n) for w, n in bigram(prefix).items()},
        lambda prefix: pd.Series(bigram(prefix)),
    ],
)
def test_the_form_and_the_scale_of_the_weights_move_no_border(space, same):
    other = from_function(same, WORDS)
    assert other.fingerprint == space.fingerprint
    assert other.box("the dog sat the cat").low == space.box("the dog sat the cat").low


def test_the_fingerprint_follows_the_words_the_limit_and_the_first_answers(space):
    others = [
        from_function(bigram, WORDS[::-1]),
        from_function(bigram, WORDS, max_length=29),
        from_function(lambda p: {END: 1} if p[-1:] == ("sat",) else bigram(p), WORDS),
    ]
    assert len({each.fingerprint for each in [space, *others]}) == 4


def test_a_torch_module_in_a_two_line_wrapper():
    torch.manual_seed(0)
    module = torch.nn.EmbeddingBag(5, 5)

    def next_word(prefix):
        return module(torch.tensor([[4, *map(WORDS.index, prefix)]]))[0].softmax(0)

    space = from_function(next_word, WORDS, dim=3)
    expected = next_word(())[1] * next_word(("cat",))[4]
    assert float(space.box("cat").volume) == pytest.approx(expected.item())
    with pytest.warns(ariel_core.ArielWarning, match="limit of 30 words"):
        assert space.decode(space.encode(["sat " * 30])) == [" ".join(["sat"] * 30)]


def test_the_thinnest_weight_still_has_a_slab_and_the_limit_ends_a_sentence():
    def next_word(prefix):
        assert len(prefix) < 2
        return {"a": 1.0, "b": 1e-300}

    space = from_function(next_word, ["a", "b"], max_length=2)
    with pytest.warns(ariel_core.ArielWarning, match="limit of 2 words"):
        assert space.decode(space.encode(["b b"])) == ["b b"]
    assert sum(space.box(f"{x} {y}").volume for x in "ab" for y in "ab") == 1


def test_words_keep_their_capitals_and_marks():
    words = ["I", "May", "may", "U.S.", "?", "don't"]
    space = from_function(lambda _: [1] * 7, words)
    typed = ["i may DON’T May?", "u.s. ?"]
    assert space.decode(space.encode(typed)) == ["I may don't May ?", "U.S. ?"]
    with pytest.raises(ArielError, match="does not know 'MAY'"):
        space.encode(["MAY"])


def test_reshaping_a_prompt_and_the_labs_searches(space):
    assert set(from_function(bigram, WORDS, top_k=1).sample(9, seed=0)) == {"the cat"}
    cold = from_function(bigram, WORDS, temperature=0.5)
    assert float(cold.box("the cat").volume) == pytest.approx(4 / 5 / 2, rel=0.01)
    assert space.given("the dog").box("sat").volume == Fraction(3, 5)
    assert lab.most_probable(space).text == lab.beam_search(space).best.text == "the cat"
    assert Counter(lab.even_sample(space, 64, seed=0))["the cat"] in range(19, 24)
    assert "dog" in lab.from_keywords(space, ["dog"], steps=30, seed=0).text
    assert lab.paraphrase(space, "the cat sat", steps=60, seed=0).text != "the cat sat"
    tries = lab.agent(space, lambda text: text == "the dog", tries=64, seed=0)
    assert max(one.reward for one in tries) == 1


def test_the_maps_engine_draws_it(space):
    square = {"anchor": ["0.5", "0.5"], "axes": [0, 1], "ends": ["0", "1", "0", "1"]}
    sizes = {"thinnest": [0.01, 0.01], "floor": 0.001, "breadth": 50, "steps": 99}
    asked = {"model": {"name": "mine"}, "question": {"kind": "scene", "slice": square} | sizes}
    request = engine.read_request(json.dumps(asked).encode())
    regions = json.loads(engine.reply(space.language, request, Budget()))["regions"]
    rects = {each["text"]: each["rect"] for each in regions if each["kind"] == "sentence"}
    assert rects["the cat"] == pytest.approx([0, 1 / 2, 0, 2 / 3])


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda: {"cat": -1, END: 2}, "'cat' is -1"),
        (lambda: {"cat": float("nan")}, "'cat' is nan"),
        (lambda: np.array([0, 0, 0, 0, np.inf]), "'⟨end⟩' is inf"),
        (lambda: {"cat": 0}, "Every weight is zero"),
        (dict, "Every weight is zero"),
        (lambda: {"cow": 1}, "'cow', which is not one of the words"),
        (lambda: {"cat": "3"}, "A weight is a number"),
        (lambda: [1, 1, 1, 1], "a list of 4.*array of 5"),
        (lambda: torch.ones(1, 5), "a list of 1.*flat array"),
        (lambda: None, "gave 'None'"),
        (lambda: {"cat": random.random(), END: 1}, "two different answers"),
    ],
)
def test_a_bad_answer_names_its_prefix(answer, message):
    with pytest.raises(ArielError, match=rf"\('the', 'dog'\).*{message}"):
        from_function(lambda p: answer() if p == ("the", "dog") else bigram(p), WORDS)


def test_a_function_that_changes_later_is_caught():
    counts = {"a": 1, END: 1}
    space = from_function(lambda _: counts, ["a"])
    points = space.encode(["a a"])
    counts["a"] = 2
    with pytest.raises(ArielError, match=r"empty prefix.*two different answers"):
        space.decode(points)


def test_chance_beyond_the_fingerprints_prefixes_is_caught_too():
    calls = count(1)
    space = from_function(lambda p: [1, 1, next(calls) if len(p) == 9 else 0], ["a", "b"])
    with pytest.raises(ArielError, match="two different answers"):
        space.sample(1)


def test_a_bug_in_the_function_keeps_its_traceback_and_gains_the_prefix():
    with pytest.raises(KeyError, match=r"prefix \('the',\)"):
        from_function({(): {"the": 1}}.__getitem__, WORDS)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((BIGRAMS, WORDS), "Give a function"),
        ((bigram, "the cat"), "list of words"),
        ((bigram, set(WORDS)), r"sorted\(words\)"),
        ((bigram, []), "from 1 to 50,000"),
        ((bigram, [*WORDS, "cat"]), "'cat' is listed 2 times"),
        ((bigram, [*WORDS, END]), "Leave ariel_core.END out"),
        ((bigram, ["New York"]), "no space"),
        ((bigram, [1]), "'1' is no word"),
        ((bigram, WORDS, 0), "from 1 to 1024"),
        ((bigram, WORDS, 2, 513), "from 1 to 512"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ArielError, match=message):
        ariel_core.from_function(*arguments)
