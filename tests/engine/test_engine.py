import json
from fractions import Fraction

import pytest

from ariel_core import ArielError
from ariel_core.coding.interrupts import interrupted_by
from ariel_core.engine import engine
from ariel_core.engine.budget import Abandoned, Budget
from ariel_core.engine.paths import Path

SQUARE = {"anchor": ["0", "0"], "axes": [0, 1], "ends": ["0", "1", "0", "1"]}
DETAIL = {"thinnest": [0.01, 0.01], "floor": 0.01, "breadth": 50, "steps": 500}


def ask(language, kind, budget=None, model=None, **question):
    request = {"model": {"name": "any", **(model or {})}, "question": {"kind": kind, **question}}
    asked = engine.read_request(json.dumps(request))
    return json.loads(engine.reply(language, asked, budget or Budget()))


def test_the_slabs_of_a_sentence_by_hand(abc):
    assert ask(abc, "find", text="bc") == [[2, 60, 40, 100], [3, 15, 25, 40], [0, 0, 15, 25]]


def test_a_half_typed_word_is_completed_and_a_whole_one_is_followed(toy):
    begun, whole = (ask(toy, "complete", text=text) for text in ("Is the th", "is the thing"))
    assert (len(begun["slabs"]), begun["suggestions"][0]["text"]) == (2, "is the thing ")
    assert all(each["label"].startswith("th") for each in begun["suggestions"])
    assert whole == ask(toy, "complete", text="is the thing ")
    assert whole["slabs"] == ask(toy, "find", text="is the thing")[:-1]


def test_suggestions_are_the_likeliest_and_include_the_end(abc):
    offered = ask(abc, "complete", text="b")["suggestions"]
    assert [(s["text"], s["probability"], s["ends"]) for s in offered] == [
        ("BC", 25 / 40, False),
        ("B", 15 / 40, True),
    ]


def test_a_beam_finds_the_likeliest_in_view_or_all_that_there_are(abc):
    assert [each["text"] for each in ask(abc, "beam", slice=SQUARE, count=1)] == ["AC"]
    right = SQUARE | {"ends": ["0.6", "1", "0", "1"]}
    assert {each["text"] for each in ask(abc, "beam", slice=right, count=9)} == {"B", "BC", "BCC"}


def test_a_probe_gives_the_part_of_the_box_that_is_in_view(abc):
    lower_half = SQUARE | {"ends": ["0", "1", "0", "0.5"]}
    (found,) = ask(abc, "probe", slice=lower_half, places=[[0.4, 0.9]])
    assert (found["text"], found["rect"]) == ("ABC", [0.2, 0.6, 2 / 3, 1])


def test_a_band_is_named_by_its_likeliest_words(toy):
    after = ask(toy, "complete", text="is it ")["suggestions"]
    at = {"anchor": ["0.5", "0.1", *["0.5"] * 14], "axes": [2, 15], "ends": SQUARE["ends"]}
    coarse = DETAIL | {"thinnest": [1, 1], "floor": 1}
    scene = ask(toy, "scene", slice=at, **coarse)
    assert scene["shared"] == ["is", "it"]
    assert scene["regions"][0]["likeliest"] == [each["label"] for each in after[:3]]


def test_work_that_nobody_waits_for_stops(toy):
    priority = iter([True, True, False])
    with pytest.raises(Abandoned):
        ask(toy, "scene", Budget(is_wanted=priority.__next__), slice=SQUARE, **DETAIL)


def test_work_stops_when_its_time_is_over_even_between_the_steps_of_the_model(toy):
    with pytest.raises(ArielError, match="gave up on this after 0 seconds"):
        ask(toy, "scene", Budget(0), slice=SQUARE, **DETAIL)
    line = Path(((Fraction(0),), (Fraction(1),)))
    with pytest.raises(ArielError, match="gave up"), interrupted_by(Budget(0).check):
        line.at(Fraction(1, 2))


def test_the_longest_ordinary_path_is_within_the_limit_of_digits():
    corners = [[f"0.{n:012}", f"0.{n:012}", *["0.5"] * 1022] for n in range(200)]
    question = {"kind": "path", "corners": corners, "lengths": [1] * 199}
    asked = engine.read_request(json.dumps({"model": {"name": "any"}, "question": question}))
    assert asked.question.corners[199][1] == Fraction(199, 10**12)


@pytest.mark.parametrize(
    ("kind", "question", "message"),
    [
        ("guess", {}, "broken"),
        ("read", {"point": ["2"]}, "not a number from 0 to 1"),
        ("read", {"point": ["0"] * 1025}, "at most 1024"),
        ("read", {"point": ["0"], "model": {"temperature": 0}}, "temperature must be"),
        ("read", {"point": ["0"], "length": 10**30}, "length"),
        ("read", {"point": ["0"], "model": {"top_k": 10**30}}, "op-k must be"),
        ("follow", {"tokens": [10**30]}, "tokens"),
        ("find", {"text": "A" * 100_001}, "at most 100000"),
        ("read", {"point": [f"{n + 1}e-19998" for n in range(60)]}, "1,000,000 digits"),
        ("path", {"corners": [["3e-19998"] * 1024] * 12, "lengths": [1] * 11}, "1,000,000 digits"),
        ("follow", {"tokens": [4]}, "no sentence of this model"),
        ("complete", {"text": "CA"}, "No sentence of this model has 'C' there"),
        ("beam", {"slice": SQUARE | {"axes": [1, 1]}, "count": 1}, "different axes"),
        ("beam", {"slice": SQUARE | {"ends": ["0"] * 4}, "count": 1}, "window is empty"),
        ("scene", {"slice": SQUARE, **DETAIL, "steps": 10**6}, "steps"),
        ("path", {"corners": [["0"], ["0", "1"]], "lengths": [1]}, "one dimension"),
    ],
)
def test_a_bad_question_is_refused(abc, kind, question, message):
    with pytest.raises(ArielError, match=message):
        ask(abc, kind, **question)
