from streamlit.testing.v1 import AppTest


def columns():
    from ariel_core import ArielError
    from widgets import text

    def rows_of(name):
        yield text.SentenceRow("", f"a row of {name}")
        if name == "AE":
            raise ArielError("The grammar is too large.")

    text.side_by_side(["AriEL", "AE"], rows_of)


def test_one_spaces_refusal_is_a_message_and_the_others_are_shown():
    page = AppTest.from_function(columns, default_timeout=60).run()
    assert not page.exception
    alert, shown = (element.proto.body for element in page.get("html"))
    assert "AE: The grammar is too large." in alert
    assert "a row of AriEL" in shown
    assert "a row of AE" not in shown
