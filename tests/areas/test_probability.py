import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ariel_core
from ariel_core import ArielError, probability

PIECES = [b"cat", b" Cat", b" ca", b"t", b"fish", b".", b" "]


def truth(texts, pattern):
    return sum(share for text, share in texts.items() if re.search(pattern, text, re.IGNORECASE))


def assert_exact(found, expected):
    assert found.low <= expected <= found.high
    assert [found.low, found.estimate, found.high] == pytest.approx(
        [float(expected)] * 3, abs=1e-12
    )


def test_abc_by_hand():
    abc = ariel_core.load("abc")
    assert_exact(probability(abc, starts="ab"), Fraction(15, 100))
    assert_exact(probability(abc, contains="BC"), Fraction(35, 100))
    assert_exact(probability(abc, where=lambda text: len(text) == 1), Fraction(25, 100))
    assert_exact(probability(abc, contains="CA"), 0)
    assert_exact(probability(abc.given("A"), starts="B"), Fraction(15, 60))
    assert_exact(probability(ariel_core.load("abc", top_k=1), contains="C"), 1)


@given(st.integers(0, 10**6), st.integers(1, 150))
def test_the_bounds_hold_the_truth_however_few_the_steps(small_language, seed, steps):
    space, texts = small_language(seed)
    cases = {"cat": r"\bcat\b", "The CAT": r"\bthe cat\b", "the the cat": r"\bthe the cat\b"}
    options = {"steps": steps, "seed": seed}
    for relation, start in [("contains", ""), ("starts", "^")]:
        for phrase, found in probability(space, **{relation: list(cases)}, **options).items():
            assert found.low <= truth(texts, start + cases[phrase]) <= found.high
            assert (
                found.low <= found.interval[0] <= found.estimate <= found.interval[1] <= found.high
            )
            assert found.steps <= steps
    found = probability(space, where=lambda text: text.endswith("fish"), **options)
    assert found.low <= truth(texts, "fish$") <= found.high


@pytest.mark.parametrize("seed", range(4))
def test_a_word_is_whole_however_the_tokens_split_it(small_language, seed):
    space, texts = small_language(seed, pieces=PIECES)
    found = probability(space, contains=["cat", "catfish", "cat. cat"], steps=50_000)
    for phrase, pattern in zip(
        found, [r"\bcat\b", r"\bcatfish\b", r"\bcat *\. *cat\b"], strict=True
    ):
        assert_exact(found[phrase], truth(texts, pattern))
    assert_exact(probability(space, starts="cat", steps=50_000), truth(texts, r"^\W*cat\b"))


@pytest.mark.parametrize(
    ("pieces", "phrase", "pattern"),
    [
        ([b"\xe5\x96", b"\x9d", "茶".encode(), "我喝".encode()], "喝茶", "喝茶"),
        ([b"CAF", b"\xc3", b"\x89 ", "e\u0301 ".encode(), b"e "], "café", "\\bcaf(é|e\u0301) "),
        ([b"9", b".", b"1", b" "], "9", r"(?<!\d)(?<!\d\.)9(?!\d|\.\d)"),
    ],
    ids=["without spaces", "accents", "decimals"],
)
def test_any_script(small_language, pieces, phrase, pattern):
    space, texts = small_language(5, pieces=pieces)
    assert truth(texts, pattern) > 0
    assert_exact(probability(space, contains=phrase, steps=50_000), truth(texts, pattern))


@pytest.mark.parametrize(("phrase", "pattern"), [("cat", r"\bcat\b"), ("a dog", r"\ba dog\b")])
def test_the_estimate_is_unbiased_and_its_interval_covers(small_language, phrase, pattern):
    space, texts = small_language(1, ("the", "cat", "a", "dog", "sees"), longest=6)
    expected = truth(texts, pattern)
    runs = [probability(space, contains=phrase, steps=100, seed=seed) for seed in range(150)]
    assert all(found.high - found.low > 0.05 for found in runs)  # so there is something to estimate
    assert sum(f.interval[0] <= expected <= f.interval[1] for f in runs) / len(runs) >= 0.92
    errors = [found.estimate - expected for found in runs]
    spread = (sum(error**2 for error in errors) / len(runs)) ** 0.5
    assert abs(sum(errors) / len(runs)) < 3 * spread / len(runs) ** 0.5
    assert sum(f.interval[1] - f.interval[0] for f in runs) / len(runs) < 8 * spread


def test_prefixes_that_are_alike_do_not_all_go_on_alike():
    words = [f"w{n}" for n in range(30)]
    space = ariel_core.from_function(lambda _: [1] * 30 + [0], words, max_length=8)
    never, just_now = Fraction(1), Fraction(0)  # without "w1 w2" so far, by the last word
    for _ in range(8):
        never, just_now = (29 * never + 28 * just_now) / 30, (never + just_now) / 30
    expected = 1 - never - just_now
    runs = [probability(space, contains="w1 w2", steps=400, seed=seed) for seed in range(20)]
    assert sum(f.interval[0] <= expected <= f.interval[1] for f in runs) >= 19
    assert max(abs(found.estimate / expected - 1) for found in runs) < 0.6


def test_a_text_that_is_cut_off_stays_undecided():
    space = ariel_core.from_function(lambda _: [1, 1, 2], ["a", "b"], max_length=1)
    found = probability(space, contains="a")
    assert [found.low, found.estimate, found.high, found.cut_off] == pytest.approx(
        [0.25, 0.25, 0.5, 0.25]
    )
    seen = []
    probability(space, where=seen.append)
    assert set(seen) == {""}


def test_a_start_is_found_however_unlikely():
    space = ariel_core.load("questions")
    found = probability(space, starts="is the quokka", steps=200)
    assert space.box("is the quokka ?").volume < found.low


def test_a_recording_is_bounded_by_what_it_explored_and_estimated_from_its_own_points():
    live = ariel_core.load("questions", dim=2)
    recording = ariel_core.record(live, steps=400, progress=False)
    found, whole = probability(recording, contains="the"), probability(live, contains="the")
    assert found.low < whole.interval[0] < whole.interval[1] < found.high
    assert found.low <= found.interval[0] < whole.estimate < found.interval[1] <= found.high
    assert probability(recording.given("what"), contains="the").estimate is None
    unknown = probability(ariel_core.load("replies-fruit"), contains="zebra")
    assert unknown.low == 0 < unknown.interval[1] < unknown.high


def test_numbers_are_alternatives_and_ten_is_not_one():
    found = probability(ariel_core.load("replies-number"), starts=range(1, 11))
    assert list(found) == list(range(1, 11))
    assert found[1].high < 0.05
    assert 0.215 < found[7].low < found[7].high < 0.225


def test_a_hub_model_counts_every_spelling(gpt2):
    space = ariel_core.ArielSpace(gpt2.given("Thank you very", 3), 2)
    found = probability(space, starts="MUCH", steps=12)
    assert space.box(" much.").volume < found.low < found.high < 1


@pytest.mark.parametrize(
    ("model", "event", "message"),
    [
        ("toy", {}, "Give one of"),
        ("toy", {"starts": "is", "contains": "it"}, "Give one of"),
        ("toy", {"contains": " "}, "nothing to look for"),
        ("toy", {"contains": []}, "from 1 to 50"),
        ("toy", {"contains": [None]}, "are a string"),
        ("toy", {"contains": "a pianno"}, "cannot say 'pianno'.*'piano'"),
        ("toy", {"where": "red"}, "is a function"),
        ("abc", {"where": lambda text: text[2]}, "raised IndexError.* for the text '[AB]'"),
        ("abc", {"starts": "A", "steps": 0}, "number of steps"),
    ],
)
def test_a_bad_event_is_refused(model, event, message):
    with pytest.raises(ArielError, match=message):
        probability(ariel_core.load(model), **event)


def test_only_a_language_model_is_measured():
    with pytest.raises(ArielError, match="gives no probabilities"):
        probability("questions", starts="is")
