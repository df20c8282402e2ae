"""Grammars on Your text, Compare and Interpolation, and the pages on noise and pointing."""

import html
import json

import pytest
from streamlit.testing.v1 import AppTest

import ariel_core
from ariel_core.bundled import APP, RESULTS
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.engine.scheduler import Limits
from ariel_core.models.grammar import lengths
from jobs import turns
from maps import drafts, models
from storage import store


def visit(script, page=None, visitor=None, **query):
    page = page or AppTest.from_file(str(APP / "main.py"), default_timeout=120)
    if visitor:
        page.session_state.visitor = visitor
    page.switch_page(f"{script}.py")
    page.query_params.clear()
    page.query_params.update(query)
    assert not page.run().exception
    return page


def said(page):
    return html.unescape(" ".join(element.proto.body for element in page.get("html")))


def button(page, label):
    return next(each for each in page.button if each.label == label)


def test_a_grammar_is_edited_kept_and_compared():
    page = visit("views/your_text", source="grammar", example="arithmetic", limit="5")
    assert "11 rules and 9 words. The limit of 5 words cuts off" in said(page)
    page.text_area[0].set_value("S -> 'a'\nT -> <hr>").run()
    assert "Line 2: '<' stands outside quotes" in said(page)
    assert button(page, "Keep it as a model").disabled

    page.text_area[0].set_value("S -> 'Hi' | '<hr>' S").run()
    button(page, "Keep it as a model").click().run()
    (about,) = store.of(page.session_state.visitor)
    assert ariel_core.load(about.folder).box("<hr> Hi").volume == 0.25

    visit("views/compare", page, language=about.title, section="sentences")
    assert "samples of the grammar" in said(page)
    assert not [element for element in page.get("html") if "<hr>" in element.proto.body]
    visit("views/compare", page, language=about.title, section="line", to="<hr> " * 5)
    assert page.text_input[1].value == "<hr> " * 5  # the line's end is now the plane's B
    visit("views/compare", page, language=about.title, section="noise")
    assert "After a nudge of 1%" in said(page)


def reloaded(visitor, **query):
    return visit("views/your_text", visitor=visitor, **query)


def test_what_was_typed_comes_back_after_a_reload_and_to_nobody_else():
    page = reloaded("cy")
    page.text_area("pasted").set_value("My diary.")
    page.text_input("credit").set_value("By Cy")
    page.radio("method").set_value("N-gram").run()
    assert not page.query_params
    for visitor, typed in [("cy", ["My diary.", "By Cy", "N-gram"]), ("di", ["", "", "Counts"])]:
        state = reloaded(visitor).session_state
        assert [state["pasted"], state["credit"], state["method"]] == typed


def test_a_kept_grammar_and_a_shared_one_open_beside_the_visitors_edits():
    page = reloaded("ed", source="grammar", limit="7")
    robot = page.text_area[0].value
    page.text_area[0].set_value("S -> 'kept'  # a comment").run()
    button(page, "Keep it as a model").click().run()
    button(page := reloaded("ed"), "Edit").click().run()
    assert (page.text_area[0].value, page.number_input[0].value) == ("S -> 'kept'  # a comment", 7)
    assert "is left out" not in said(button(page, "Yes, delete").click().run())

    visit("views/your_text", page, source="grammar", example="link", rules="S -> 'shared'")
    assert page.text_area[0].value == "S -> 'shared'"
    page.selectbox[0].set_value("robot").run()
    assert page.text_area[0].value == "S -> 'kept'  # a comment"
    button(page, "Drop my edits").click().run()
    assert reloaded("ed", source="grammar").text_area[0].value == robot


def test_the_editor_gives_up_on_a_grammar_after_the_time_of_a_question(monkeypatch):
    def for_ever(*_):
        while True:
            allow_interrupt()

    page = visit("views/your_text", source="grammar")
    monkeypatch.setattr(lengths, "cut_off", for_ever)
    monkeypatch.setattr(turns.in_turn, "__defaults__", (Limits(0.2, ()),))
    page.text_area[0].set_value("S -> 'never' 'done'").run()
    assert "gave up on this after 0.2 seconds" in said(page)
    assert "as they were before" in said(page)


def test_work_for_a_page_ends_when_streamlit_stops_its_script():
    """Streamlit asks for that when a tab is closed."""

    def script():
        import streamlit as st
        from streamlit.runtime.scriptrunner import get_script_run_ctx

        from ariel_core.coding.interrupts import allow_interrupt
        from jobs.turns import in_turn

        def work():
            get_script_run_ctx().script_requests.request_stop()
            while True:
                allow_interrupt()

        st.text("begun")
        in_turn(work)

    page = AppTest.from_function(script).run(timeout=60)
    assert [each.value for each in page.text] == ["begun"]
    assert not page.exception


def test_a_draft_is_served_by_its_name_alone():
    name = drafts.add("S -> 'a' | 'b'")
    assert models.get(name).vocabulary.words.keys() == {"a", "b"}
    assert name not in (drafts.add("S -> 'a' | 'c'"), drafts.add("S -> 'a' | 'b'", 5))
    with pytest.raises(ariel_core.ArielError, match="no longer has this grammar"):
        models.get(drafts.PREFIX + "0")


def test_the_stored_noise_is_ranked():
    stored = json.loads((RESULTS / "noise-toy-16.json").read_bytes())
    ariel = stored["survival"]["AriEL"][stored["nudges"].index(0.01)][0]
    assert f"and {ariel:.1f}% in AriEL." in said(visit("views/compare", section="noise"))


@pytest.mark.slow
def test_the_network_learns_to_point_as_the_step_is_moved():
    page = visit("lab/pages/pointing")
    assert "It says 28 of the 28" in said(page)
    page.select_slider[0].set_value("0").run()
    assert said(page).count("✗ for") > 20
    assert not page.selectbox("linked-follow").select_index(1).run().exception
