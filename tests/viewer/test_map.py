"""`space.map()` without a browser."""

import io
import json
import re
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from PIL import Image, ImageColor

import ariel_core
from ariel_core import ArielError
from ariel_core.engine.engine import ModelSpec
from ariel_core.viewer import saving
from ariel_core.viewer.picture.colours import tint
from ariel_core.viewer.view import View


@pytest.fixture(params=["with anywidget", "without"])
def view(request, monkeypatch):
    if request.param == "without":
        monkeypatch.setitem(sys.modules, "anywidget", None)
    return ariel_core.load("abc", dim=2).map()


def landmarks(view):
    (trace,) = view.figure().select_traces({"name": "landmarks"})
    texts = [text.replace("<br>", " ") for text in trace.text]
    return dict(zip(texts, zip(trace.x, trace.y, strict=True), strict=True))


def test_what_is_set_is_read_back(view):
    assert isinstance(view, ariel_core.Map)
    assert (view.point, view.sentence, view.line, view.line_sentences) == (None, None, None, [])
    view.sentence = "bcc"
    assert view.point in ariel_core.load("abc", dim=2).box("BCC")
    view.point = corner = (Fraction(1, 5), Fraction(1, 3))  # no decimal holds it, and it is ABC's
    assert (view.point, view.sentence) == (corner, "ABC")
    view.line = [[0.1, 0], [0.1, 1]]
    assert view.line_sentences == ["A", "AA", "AB", "AC"]
    view.line = view.point = None
    assert (view.sentence, view.line) == (None, None)


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("sentence", "CA", "has no box"),
        ("point", [0.5], "2 coordinates"),
        ("point", [2, 0], "from 0 to 1"),
        ("line", ["A"], "two ends"),
        ("line", "AB", "Give a list"),
    ],
)
def test_a_refused_move_leaves_the_map_as_it_was(name, value, message):
    view = ariel_core.load("abc", dim=2).map("B")
    with pytest.raises(ArielError, match=message):
        setattr(view, name, value)
    assert (view.sentence, view.line) == ("B", None)


def test_a_page_overwrites_nothing_unasked(view, tmp_path):
    (tmp_path / "map.html").write_text("mine")
    with pytest.raises(ArielError, match="already exists"):
        view.save(tmp_path / "map.html")
    view.save(tmp_path / "map.html", overwrite=True)
    assert (tmp_path / "map.html").read_text("utf-8").startswith("<!doctype html>")


@pytest.mark.parametrize(
    ("space", "text"),
    [
        (lambda: ariel_core.load("questions-mos", dim=2, top_p=0.99), "is that zebra in a hat ?"),
        (lambda: ariel_core.from_function(lambda _: [1, 1, 1], ["a", "b"]), "a b b a b a a a b"),
        (lambda: ariel_core.load("toy", prompt="is it", max_tokens=3), "a piano ?"),
    ],
)
def test_a_model_that_needs_python_is_recorded_with_its_view(space, text, tmp_path, monkeypatch):
    packed = []
    monkeypatch.setattr(saving, "described", lambda language: packed.append(language) or {})
    view = (live := space()).map(text)
    view.line = [text, view.point]
    view.save(tmp_path / "map.html", steps=40, progress=False)
    recording = ariel_core.ArielSpace(*packed, live.dim)
    assert (recording.decode([view.point]), recording.box(text)) == ([text], live.box(text))
    opening = re.search('"opening":"([^"]*)"', (tmp_path / "map.html").read_text("utf-8"))[1]
    assert "point=" in opening
    assert "top_p" not in opening  # the recording has it already


def test_a_figure_of_a_recording_marks_the_unexplored_and_names_only_whole_replies():
    view = ariel_core.load("replies-fruit", dim=2).map()
    assert "Apple. 4.8%" in landmarks(view)
    assert not any(ariel_core.UNEXPLORED in text for text in landmarks(view))
    assert list(view.figure().select_traces({"name": "unexplored"}))


def test_each_landmark_of_the_figure_stands_in_its_own_box():
    space = ariel_core.load("questions", dim=2)
    found = landmarks(space.map())
    assert len(found) >= 12
    assert space.decode(list(found.values())) == list(found)
    names = [annotation.text for annotation in space.map().figure().layout.annotations]
    assert {"WHAT …", "IS …", "HOW …"} <= set(names)


@pytest.mark.parametrize("dim", [1, 2, 16])
def test_a_figure_names_the_chosen_sentence_however_deep_it_lies(dim):
    sentence = "is that quokka in a tuxedo ?"
    assert sentence in landmarks(ariel_core.load("questions", dim=dim).map(sentence))


def test_where_no_widget_runs_a_map_is_a_picture(view):
    data, _ = view._repr_mimebundle_()
    image = Image.open(io.BytesIO(data["image/png"]))
    in_ac = image.convert("RGB").getpixel((image.width // 5, image.height // 5))
    assert in_ac == pytest.approx(ImageColor.getrgb(tint(88, 1)), abs=8)


def test_a_figures_words_stay_text():
    space = ariel_core.from_function(lambda p: [int(not p), len(p)], ["<b>$x$"])
    assert list(landmarks(space.map())) == ["&lt;b&gt;&#36;x&#36;"]


def test_a_hub_model_answers_the_widget_through_the_python_engine(gpt2):
    view, sent = ariel_core.ArielSpace(gpt2.given("Thank you", 3), 2).map(" very much."), []
    view.send = lambda message, buffers=(): sent.append((message, *buffers))
    for text in (" very", " very" * 9):
        question = {"model": {"name": "mine"}, "question": {"kind": "find", "text": text}}
        view._answer(view, {"id": "1", "ask": json.dumps(question)}, [])
    sent = [each for each in sent if "isBegun" not in each[0]]
    assert view.sentence == " very much."
    assert len(json.loads(sent[0][1])) == 2
    assert "limit is 3" in sent[1][0]["refusal"]


def test_a_move_keeps_the_side_panel_but_a_line_opens_its_own():
    space = ariel_core.load("abc", dim=2)
    boxes = [space.box("A"), space.box("B")]
    view = replace(View.whole(ModelSpec(name="abc"), 2), link="model=abc&panel=point")
    assert "panel=point" in view.around(boxes[0].low, boxes[0]).link
    assert "panel" not in view.joining((boxes[0].low, boxes[1].low), boxes).link
