"""`given` and `prompt=`. Hub models have their own tests."""

import json
from fractions import Fraction

import pytest

import ariel_core
from ariel_core import ArielError


@pytest.mark.parametrize("model", ["questions", "questions-mos", "questions-kerbs"])
def test_a_continuation_has_the_cuts_that_follow_the_prompt(model):
    space = ariel_core.load(model, dim=2)
    whole = space.trace(space.encode(["what zebu is the cat ?"])[0])
    given = space.given("What zebu")
    rest = given.trace(given.encode(["is the cat ?"])[0])
    assert [cut.chosen for cut in rest.cuts] == [cut.chosen for cut in whole.cuts[-5:]]
    assert (rest.text, rest.cuts[0].axis) == ("is the cat ?", 0)


def test_the_continuations_of_a_by_hand():
    space = ariel_core.load("abc", dim=2).given("a")
    sixtieths = {"": 10, "A": 10, "B": 5, "BC": 10, "C": 25}
    assert {text: space.box(text).volume * 60 for text in sixtieths} == sixtieths
    cut_short = ariel_core.load("abc", prompt="a", max_tokens=1)
    assert cut_short.box("B").volume == Fraction(15, 60)


def test_every_way_to_one_prompt_gives_one_space():
    plain = ariel_core.load("questions", temperature=0.7, top_k=9)
    same = [
        plain.given("what color"),
        plain.given("what").given("COLOR"),
        ariel_core.load("questions", prompt="what color", temperature=0.7, top_k=9),
    ]
    assert len({(each.fingerprint, *each.sample(9, seed=0)) for each in same}) == 1
    others = [plain, plain.given("what"), plain.given("what color", max_tokens=3)]
    assert len({each.fingerprint for each in [same[0], *others]}) == 4
    assert plain.given(" ").fingerprint == plain.fingerprint
    assert same[0].language.original is plain.language.original  # nothing was loaded again


def test_top_k_cuts_the_continuation_and_never_the_prompt():
    greedy = ariel_core.load("toy", top_k=1).given("zipper zipper")
    assert len(set(greedy.sample(9, seed=0))) == 1


def test_the_command_takes_a_prompt(ariel):
    options = ("--model", "questions", "--prompt", "what color")
    record = ariel("encode", *options, stdin="is the cat ?").stdout
    assert json.loads(record)["bits"] < 9
    assert ariel("decode", *options, stdin=record).stdout == "is the cat ?\n"
    assert "the same prompt" in ariel("decode", *options[:2], stdin=record).stderr
    assert ariel("best", *options, "--max-tokens", 2).stdout == "is the\n"
    assert "chat template" in ariel("sample", *options, "--chat").stderr


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        ("abc", {"prompt": "C"}, "The prompt: 'C' has no box"),
        ("toy", {"prompt": "pianno"}, "The prompt: This model does not know"),
        ("toy", {"prompt": "red " * 64}, "leave no room"),
        ("toy", {"prompt": 3}, "takes a string"),
        ("toy", {"max_tokens": 0}, "from 1 to 512"),
        ("toy-ae-16", {"prompt": "is"}, "Only a language model"),
    ],
)
def test_bad_prompts(model, options, message):
    with pytest.raises(ArielError, match=message):
        ariel_core.load(model, **options)
