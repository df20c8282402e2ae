import itertools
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


def held(intervals, expected):
    return sum(low <= expected <= high for low, high in intervals)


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
            assert found.low <= found.interval[0] <= found.interval[1] <= found.high
            assert (
                found.estimate is None or found.interval[0] <= found.estimate <= found.interval[1]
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
    runs = [probability(space, contains=phrase, steps=100, seed=seed) for seed in range(80)]
    assert all(found.high - found.low > 0.05 for found in runs)  # so there is something to estimate
    assert sum(f.interval[0] <= expected <= f.interval[1] for f in runs) / len(runs) >= 0.92
    errors = [found.estimate - expected for found in runs]
    spread = (sum(error**2 for error in errors) / len(runs)) ** 0.5
    assert abs(sum(errors) / len(runs)) < 3 * spread / len(runs) ** 0.5
    assert sum(f.interval[1] - f.interval[0] for f in runs) / len(runs) < 18 * spread


def test_prefixes_that_are_alike_do_not_all_go_on_alike():
    words = [f"w{n}" for n in range(30)]
    space = ariel_core.from_function(lambda _: [1] * 30 + [0], words, max_length=8)
    never, just_now = Fraction(1), Fraction(0)  # without "w1 w2" so far, by the last word
    for _ in range(8):
        never, just_now = (29 * never + 28 * just_now) / 30, (never + just_now) / 30
    expected = 1 - never - just_now
    runs = [probability(space, contains="w1 w2", steps=400, seed=seed) for seed in range(20)]
    assert held([found.sampling_interval for found in runs], expected) >= 19
    assert max(abs(found.estimate / expected - 1) for found in runs) < 0.6


def test_a_word_that_is_certain_after_a_rare_one_is_inside_the_interval():
    words = [*(f"w{n}" for n in range(199)), "hot", "dog"]

    def next_word(prefix):
        if len(prefix) != 1:
            return {ariel_core.END: 1} if prefix else dict.fromkeys(words[:-1], 1)
        return {"dog": 1} if prefix == ("hot",) else {"dog": 1, ariel_core.END: 9999}

    space = ariel_core.from_function(next_word, words)
    runs = [probability(space, contains="dog", steps=40, seed=seed) for seed in range(20)]
    assert held([found.interval for found in runs], (1 + 199 / 10_000) / 200) == 20
    assert all(found.interval[1] < found.high / 2 for found in runs)


def test_the_points_do_not_all_fall_on_even_numbers():
    space = ariel_core.from_function(
        lambda prefix: [not prefix] * 100 + [bool(prefix)], list(map(str, range(100)))
    )
    for steps in range(50, 66):  # some of these put a point in every second box
        runs = [
            probability(space, where=lambda text: int(text) % 2, steps=steps, seed=seed)
            for seed in range(4)
        ]
        assert held([found.interval for found in runs], 0.5) >= 2


def test_a_text_that_is_cut_off_stays_undecided():
    space = ariel_core.from_function(lambda _: [1, 1, 2], ["a", "b"], max_length=1)
    found = probability(space, contains="a")
    assert [found.low, found.estimate, found.high, found.cut_off] == pytest.approx(
        [0.25, 0.25, 0.5, 0.25]
    )
    assert [*found.sampling_interval, *found.interval] == pytest.approx([0.25, 0.25, 0.25, 0.5])
    assert repr(found) == (
        "contains 'a': 25% found before the length limit, and 25% is cut off undecided; "
        "proven to be 25% to 50%"
    )
    seen = []
    found = probability(space, where=seen.append)
    assert set(seen) == {""}
    assert (found.estimate, found.interval) == (None, pytest.approx((0, 0.5)))


def test_a_word_at_the_limit_might_go_on(subword_language):
    space = subword_language({"cat|fish": 3, "cat": 1, "dog": 4})
    found = probability(space.given("", max_tokens=1), contains=["cat", "dog"])
    assert [found["cat"].estimate, *found["cat"].interval] == pytest.approx([0, 0, 0.5])
    assert found["dog"].estimate == pytest.approx(0.5)  # the model can only end there


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_the_interval_holds_whatever_follows_the_limit(small_language, limit):
    space, texts = small_language(1, ("the", "cat", "a", "dog", "sees"), longest=5)
    short, expected = space.given("", max_tokens=limit), truth(texts, r"\bdog\b")
    recording = ariel_core.record(short, steps=12, progress=False)
    for each, seed in itertools.product([short, recording], range(3)):
        for event in ({"contains": "dog"}, {"where": lambda text: "dog" in text}):
            low, high = probability(each, **event, steps=30, seed=seed).interval
            assert low <= expected <= high


def test_a_grammars_sentence_that_ends_at_the_limit_is_finished():
    space = ariel_core.from_grammar("S -> 'a' 'b' [0.25] | 'a' [0.75]", max_length=2)
    assert_exact(probability(space, where=lambda text: "b" in text), Fraction(1, 4))


def test_no_estimate_is_made_if_the_steps_end_before_the_texts():
    space = ariel_core.from_function(lambda prefix: [len(prefix) < 9, len(prefix) == 9], ["a"])
    found = probability(space, where=bool, steps=5)
    assert (found.estimate, found.interval) == (None, (0, 1))


def test_a_table_is_counted_exactly_whatever_the_steps():
    sentences = [f"w{n} v{n % 7} {'dog' if n % 50 == 0 else 'cat'}" for n in range(3000)]
    space = ariel_core.train(sentences, kind="counts", progress=False)
    assert_exact(probability(space, contains="dog", steps=1), Fraction(1, 50))
    assert_exact(probability(space, starts="w7 v0"), Fraction(1, 3000))
    assert_exact(probability(space, where=lambda text: "v0 d" in text), Fraction(9, 3000))


@pytest.mark.parametrize(
    "options", [{"temperature": 0.4}, {"top_k": 2}, {"prompt": "A", "temperature": 3, "top_p": 0.7}]
)
def test_a_reshaped_table_is_counted_as_its_boxes_are_cut(options):
    space = ariel_core.load("abc", **options)
    texts = {text: space.box(text).volume for text in ariel_core.likeliest(space, 20).texts}
    assert sum(texts.values()) == 1
    assert_exact(probability(space, contains="C", steps=1), truth(texts, "C"))


def test_a_counted_sentence_that_ends_at_the_limit_is_finished():
    found = probability(ariel_core.load("abc", max_tokens=3), where=lambda text: len(text) == 3)
    assert_exact(found, Fraction(20, 100))
    found = probability(ariel_core.load("abc", max_tokens=2), contains="CC")
    assert [found.estimate, found.cut_off] == pytest.approx([0, 0.4])  # AB and BC may go on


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
        ("toy", {"starts": range(10**9)}, "from 1 to 50"),
        ("toy", {"starts": itertools.count()}, "from 1 to 50"),
        ("toy", {"starts": 10**5000}, "over 200 digits"),
        ("toy", {"contains": {"colour": ["red", "blue"]}}, "not a dict"),
        ("toy", {"contains": b"red"}, "not bytes"),
        ("toy", {"contains": bytearray(b"red")}, "not bytes"),
        ("toy", {"contains": [re.compile("red")]}, "`search` as `where`"),
        ("toy", {"where": "red"}, "is a function"),
        ("abc", {"where": lambda text: text[2]}, "raised IndexError.* for the text '[ABC]+'"),
        ("abc", {"starts": "A", "steps": 0}, "number of steps"),
    ],
)
def test_a_bad_event_is_refused(model, event, message):
    with pytest.raises(ArielError, match=message):
        probability(ariel_core.load(model), **event)


PATTERNS = ["(he|she)", "he | she", "colou?r", "cat.*", r"\bcat", "[Cc]at", "gr[ae]y", "[0-9]"]
PATTERNS += ["^cat", "cat$", "cat*", "(?i)cat", "cat(s)?", "a{2,3}", r"\d+"]
SIGNS = ["9.11", "she's", "?", "is it red ?", "why?", "C++", "$5", "5$", "(really)", "2*3", "..."]
SIGNS += ["*sigh*", "[1]", "|", "a+b", "U.S.", ":)", "x^2", "and/or"]


def test_a_pattern_is_refused_and_words_with_signs_are_not():
    space = ariel_core.load("replies-number")
    for pattern in PATTERNS:
        with pytest.raises(ArielError, match=r"regular expression.*alternative"):
            probability(space, contains=pattern)
    assert list(probability(space, contains=SIGNS)) == SIGNS


def test_only_a_language_model_is_measured():
    with pytest.raises(ArielError, match="gives no probabilities"):
        probability("questions", starts="is")
