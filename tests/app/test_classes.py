"""Choosing among many classes on Compare."""

import html

import pytest
from streamlit.testing.v1 import AppTest

import ariel_core
from ariel_core.bundled import APP
from compare import choosing
from compare.model_set import ModelSet
from widgets import viewer

ODD = "<hr> **a,b&c=d**"
LABELS = [ODD, "(other)", *(f"class {n}" for n in range(75))]


@pytest.fixture
def drawn(monkeypatch):
    """Compare gets 77 classes. The dict holds the legend and the choices that it drew last."""
    spaces = {"plane": lambda texts: [[int(text), int(text) % 7] for text in texts]}
    labels = LABELS + LABELS[-8:]
    comparison = ariel_core.compare(spaces, list(map(str, range(85))), labels, progress=False)
    compared, last = ModelSet("own", 2, {}, comparison, "your sentences"), {}

    def figure(key, data, choices):
        last.update(choices, legend=[look["name"] for look in data["classes"]])

    monkeypatch.setattr(choosing, "show", lambda messages: compared)
    monkeypatch.setattr(viewer, "figure", figure)
    return last


def opened(query):
    page = AppTest.from_file(str(APP / "main.py"), default_timeout=120)
    page.switch_page("views/compare.py")
    page.query_params.update(query)
    assert not page.run().exception
    return page


def said(page):
    return html.unescape(" ".join(element.proto.body for element in page.get("html")))


def test_a_choice_survives_a_rerun_another_colouring_and_a_reload(drawn):
    page, chosen = opened({}), [ODD, "(other)", "class 3"]
    assert drawn["legend"] == [*LABELS[-8:], "(69 other classes)"]
    assert sorted(page.multiselect("linked-class").options) == sorted(LABELS)

    page.multiselect("linked-class").set_value(chosen).run()
    page.selectbox("linked-colour").select("length").run()
    assert not page.multiselect
    page.selectbox("linked-colour").select("label").run()
    assert drawn.pop("legend") == [*chosen, "(74 other classes)"]

    page = opened(page.query_params)
    assert drawn["legend"] == [*chosen, "(74 other classes)"]
    assert "Of the 77 classes, 3 are in colour and 74 are grey." in said(page)
    page.multiselect("linked-class").set_value([]).run()
    assert "class" not in page.query_params


def test_a_link_keeps_the_classes_that_can_be_shown(drawn):
    page = opened({"class": ["<hr>", *LABELS[2:12], LABELS[2]]})
    assert drawn["legend"] == [*LABELS[2:10], "(69 other classes)"]
    assert "'<hr>' is left out, as are 2 more." in said(page)
    assert not [element for element in page.get("html") if "<hr>" in element.proto.body]
    assert page.query_params["class"] == LABELS[2:10]


@pytest.mark.parametrize(("real", "shown"), [(False, "(69 other classes)"), (True, "(other)")])
def test_a_released_link_to_the_grey_class_shows_it_alone(drawn, real, shown):
    if not real:
        vars(choosing.show(None).comparison)["all_labels"] -= {"(other)"}
    opened({"only": "(other)"})
    assert drawn["only"] == shown
