"""The search behind `answers`, against cases worked by hand and languages that are listed whole."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ariel_core
from ariel_core import ArielError
from ariel_core.api.probabilities import seeded_uniform
from ariel_core.probabilities.answers import measure_answers, measure_each
from ariel_core.probabilities.events import Phrases, verdict_on
from ariel_core.probabilities.uniform import uniform_numbers

PIECES = [b"cat", b" Cat", b" ca", b"t", b" fish", b".", b" "]


def answers(space, by=None, steps=50_000, seed=1):
    return measure_answers(space.language, by, steps, uniform_numbers(seed * 1_234_567))


def assert_exact(found, expected, no_answer=0, undecided=0):
    """Cut-off texts widen every upper bound."""
    assert found.answers.keys() == expected.keys()
    pairs = [(found.answers[name], share) for name, share in expected.items()]
    for result, share in [*pairs, (found.no_answer, no_answer)]:
        figures = [result.low, result.estimate, result.high - undecided]
        assert figures == pytest.approx([float(share)] * 3, abs=1e-12)
    assert [found.undecided.low, found.undecided.high] == pytest.approx([undecided] * 2)


def grouped(texts, answer_of):
    """Return each answer's probability, and that of none."""
    shares = Counter()
    for text, share in texts.items():
        shares[answer_of(text)] += share
    none = shares.pop(None, 0)
    return shares, none


def first_match(pattern):
    return lambda text: (match := re.search(pattern, text)) and (match[match.re.groups] or None)


@pytest.mark.parametrize("is_recorded", [False, True])
def test_abc_by_hand(is_recorded):
    abc = ariel_core.load("abc")
    abc = ariel_core.record(abc, steps=50, progress=False) if is_recorded else abc
    assert_exact(answers(abc, ["B", "AC"]), {"B": 0.55, "AC": 0.25}, no_answer=0.2)
    assert_exact(answers(abc, len), {1: 0.25, 2: 0.55, 3: 0.2})
    assert_exact(answers(abc, re.compile("^A(.)")), {"A": 0.1, "B": 0.15, "C": 0.25}, 0.5)
    assert list(answers(abc).answers)[:2] == ["AC", "B"]


def test_texts_are_one_answer_whatever_their_case_spacing_and_outer_signs(subword_language):
    counts = {"apple": 1, "Apple|.": 4, ' "|App|le|"': 2, "a|,|b": 1, "a| ,| B": 2, "...": 2}
    found = answers(subword_language(counts | {"apple| pie": 4}))
    assert_exact(found, {"Apple": 7 / 16, "apple pie": 4 / 16, "a , B": 3 / 16}, no_answer=2 / 16)
    assert list(found.answers) == ["Apple", "apple pie", "a , B"]


def test_the_choice_that_begins_first_wins_and_then_the_longest(subword_language):
    counts = {"not| sure": 1, "not| so| sure": 2, "not": 4, "so| not| so| good": 8, "nothing": 17}
    choices = ["sure", "not", "not sure", "not so good", "good"]
    expected = {"sure": 0, "not": 6 / 32, "not sure": 1 / 32, "not so good": 8 / 32, "good": 0}
    assert_exact(answers(subword_language(counts), choices), expected, no_answer=17 / 32)


@pytest.mark.parametrize("seed", range(3))
def test_choices_however_the_tokens_split_them(small_language, seed):
    space, texts = small_language(seed, pieces=PIECES)
    first = first_match(r"\b(cat +fish|cat|fish)\b")
    shares, none = grouped(texts, lambda text: first(re.sub(" +", " ", text.lower())))
    choices = ["fish", "cat", "cat fish"]
    assert_exact(answers(space, choices), {choice: shares[choice] for choice in choices}, none)


PATTERNS = [r"\w+", r"\bcat\b", "cat$", r"cat(?! f)", r"c.*h|t", r"(?i)(cat)\.?", r"t\Bt\B|a", "t*"]


@pytest.mark.parametrize("pattern", [*PATTERNS, r"(?x) [$.] | fish  # a comment"])
def test_a_pattern_is_decided_early_only_if_nothing_can_change_its_match(small_language, pattern):
    space, texts = small_language(2, pieces=PIECES)
    assert_exact(answers(space, re.compile(pattern)), *grouped(texts, first_match(pattern)))


def test_a_pattern_is_read_as_pythons_own_module_reads_it(subword_language):
    space = subword_language({"!\u0301|?": 1})  # to `regex`, an accent is a part of a word
    assert_exact(answers(space, re.compile(r"\W+")), {"!\u0301?": 1})


def test_a_text_that_is_cut_off_has_an_answer_only_if_that_is_settled(subword_language):
    space = subword_language({"4|2|!": 1, "4| or| 5": 2, "4": 5}).given("", max_tokens=2)
    assert_exact(answers(space, re.compile(r"\d+")), {"4": 7 / 8}, undecided=1 / 8)
    assert_exact(answers(space, ["4", "42"]), {"4": 7 / 8, "42": 0}, undecided=1 / 8)
    assert_exact(answers(space), {"4": 5 / 8}, undecided=3 / 8)


@given(st.integers(1, 10**6), st.integers(1, 100))
def test_the_bounds_hold_however_few_the_steps(small_language, seed, steps):
    space, texts = small_language(seed)
    for by, answer_of in [
        (None, lambda text: text or None),
        (["cat", "the"], first_match(r"\b(cat|the)\b")),
        (re.compile(r"cat\w*"), first_match(r"cat\w*")),
    ]:
        found, (shares, none) = answers(space, by, steps, seed), grouped(texts, answer_of)
        assert all(x.low <= shares[name] <= x.high for name, x in found.answers.items())
        assert found.no_answer.low <= none <= found.no_answer.high
        decided = sum(x.low for x in [*found.answers.values(), found.no_answer])
        assert decided + found.undecided.high >= 1 - 1e-9
        assert found.steps <= steps


def test_there_are_no_estimates_where_they_are_far_from_adding_up_to_one():
    language, lost = ariel_core.load("questions").language, 0
    for seed in range(1, 13):
        found = measure_answers(language, lambda text: len(text) > 30, 40, seeded_uniform(seed))
        results = [*found.answers.values(), found.no_answer, found.undecided]
        if found.undecided.estimate is None:
            lost += 1
            assert all(each.estimate is None for each in results)
        else:
            assert sum(each.estimate for each in results) == pytest.approx(1, abs=0.25)
    assert 0 < lost < 12


def test_a_recording_says_how_much_it_has_not_explored():
    fruit = ariel_core.load("replies-fruit")
    found = answers(fruit)
    assert next(iter(found.answers)) == "Apple"
    assert found.undecided.low == pytest.approx(fruit.recording.cut_off)
    assert found.undecided.high == pytest.approx(1 - fruit.recording.finished)


def test_a_text_is_painted_as_the_answer_that_it_is_counted_for(subword_language):
    counts = ["Apple|.", ' "|app|le', "apple| pie", "apple|.| pie", "apples", "❤️| apple| ❤️", "pie"]
    language = subword_language(dict.fromkeys(counts, 1)).language
    event, pieces = Phrases(language, "is", ["Apple!", "apple  pie"]), language.vocabulary.pieces
    texts = [tuple(pieces.index(piece.encode()) for piece in text.split("|")) for text in counts]
    assert [verdict_on(event, text, 0).found for text in texts] == [1, 1, 2, 0, 0, 1, 0]


def test_each_model_gets_what_it_would_alone():
    toy, by = ariel_core.load("toy").language, ["red", "blue"]
    rows = [toy.given(prompt) for prompt in ("is it", "is the object")]
    alone = [measure_answers(row, by, 60, uniform_numbers()) for row in rows]
    assert list(measure_each(iter(rows), by, 60, uniform_numbers)) == alone


@pytest.mark.parametrize(
    ("by", "message"),
    [
        (["a", "B", "A "], "'A ' is among the choices twice"),
        (list, "unhashable"),
        (re.compile("{s}"), "plain brace"),
    ],
)
def test_a_grouping_that_cannot_be_followed_is_refused(by, message):
    with pytest.raises(ArielError, match=message):
        answers(ariel_core.load("abc"), by)


def test_a_patterns_answer_is_the_first_group_that_takes_part():
    found = answers(ariel_core.load("abc"), re.compile("(B)|(C)"))
    assert_exact(found, {"B": 0.55, "C": 0.25}, no_answer=0.2)


def test_a_rare_text_that_a_sample_meets_is_not_credited_with_the_texts_that_it_stands_for():
    space = ariel_core.load("toy")
    found = answers(space, steps=400)
    rarest, result = min(found.answers.items(), key=lambda row: row[1].low or 1)
    assert result.estimate == pytest.approx(float(space.box(f"{rarest} ?").volume))
    assert result.estimate < 1e-6
    assert found.undecided.estimate > 0.9


@pytest.mark.parametrize("by", [None, [str(n) for n in range(1, 11)], re.compile(r"\d+")])
def test_a_recordings_estimates_add_up_to_one(by):
    found = answers(ariel_core.load("replies-number"), by)
    rows = [*found.answers.values(), found.no_answer, found.undecided]
    assert sum(row.estimate for row in rows) == pytest.approx(1)
    assert all(row.low <= row.estimate <= row.high for row in rows)
