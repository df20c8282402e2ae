"""A link holds a control's short value. The labels that earlier releases wrote still open."""

import io
from dataclasses import replace
from urllib.parse import urlencode

import pytest
from streamlit.testing.v1 import AppTest

from ariel_core.bundled import APP
from ariel_core.comparison import shipped
from ariel_core.corpus.reader import read_text
from jobs import queue, watch
from storage import visitors
from user_models import making

# A page, a part of its link, a released value, and the value that is written now.
RELEASED = [
    ("views/compare", "language", "Toy, d = 512", "toy-512"),
    ("views/compare", "language", "Questions, d = 16", "questions-16"),
    ("views/compare", "language", "toy, d = 16", "toy-16"),
    ("views/compare", "section", "Metrics", "metrics"),
    ("views/compare", "view", "Random points", "random"),
    ("views/compare", "view", "Encoded sentences", "encoded"),
    ("views/compare", "basis", "raw axes", "raw"),
    ("views/compare", "basis", "principal components", "principal"),
    ("views/interpolation", "language", "Questions", "questions"),
    ("lab/pages/gans", "look", "the whole language", "whole"),
    ("lab/pages/gans", "look", "words 3 and 4", "words"),
    ("lab/pages/even", "method", "Sobol", "sobol"),
    ("lab/pages/even", "chart", "Sobol", "sobol"),
]


def opened(script, **query):
    page = AppTest.from_file(str(APP / "main.py"), default_timeout=120)
    page.switch_page(f"{script}.py")
    page.query_params.update(query)
    assert not page.run().exception
    return page


@pytest.mark.parametrize(("script", "part", "released", "short"), RELEASED)
def test_a_released_value_opens_what_the_short_one_does(script, part, released, short):
    for given in (released, short):
        page = opened(script, **{part: given})
        assert page.session_state[f"linked-{part}"] == short
        assert part in page.query_params  # a value that is refused is removed


@pytest.mark.parametrize(
    ("script", "query", "finding"),
    [
        ("even", {"n": "16"}, "is not clearly steadier"),
        ("agent", {"goal": "length"}, "random search"),
    ],
)
def test_a_link_gives_the_labs_verdict_on_another_model(script, query, finding):
    page = opened(f"lab/pages/{script}", model="questions", **query)
    assert finding in "".join(element.proto.body for element in [*page.get("html"), *page.markdown])


def test_a_visitors_model_does_not_take_the_place_of_a_shipped_one(monkeypatch, tmp_path):
    monkeypatch.setenv("ARIEL_DATA", str(tmp_path))
    monkeypatch.setattr(visitors, "current", lambda: "ann")
    making.add_counts("ann", read_text(io.BytesIO(b"Is it mine?"), "questions.csv"))
    for given in ("questions", "Questions"):
        page = opened("views/interpolation", language=given)
        assert page.selectbox("linked-language").options == ["Toy", "Questions", "yours: questions"]
        assert page.selectbox("linked-language").value == "questions"
        assert "Transformer" in "".join(html.proto.body for html in page.get("html"))


def test_a_measured_curve_is_found_by_a_new_session(monkeypatch):
    stored = shipped.curves("toy")[0]
    asked = {"models": "toy", "lines": 7, "points": stored.points, "dims": shipped.DIMS}
    job = queue.Job("diversity", asked, None)
    slot = watch.Slot("interpolation", "The new diversity curve")
    job.owner, job.state, job.result = "ann", "done", replace(stored, lines=7)
    monkeypatch.setattr(visitors, "current", lambda: "ann")
    monkeypatch.setattr(watch, "_started", [watch.Started(job, slot, {}, is_pending=False)])
    page = opened("views/interpolation", lines="7", points=str(stored.points))
    assert "Measure it" not in [button.label for button in page.button]


def test_a_control_shows_the_label_and_writes_the_short_value():
    page = opened("views/compare", section="Metrics")
    models = page.selectbox("linked-language")
    assert models.options == ["Toy, d = 16", "Toy, d = 512", "Questions, d = 16"]
    models.select("questions-16").run()
    assert urlencode(page.query_params, doseq=True) == "section=metrics&language=questions-16"
