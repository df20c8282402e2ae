"""Markdown, HTML and formulas, in every text field and link of the pages, stay text."""

import pytest
from streamlit.testing.v1 import AppTest

from ariel_core.bundled import APP

HOSTILE = "=1+1 **b** <hr>"
PAGES = {
    "compare": ["language", "section", "view", "colour", "sentence", "list", "pick", "encoder"],
    "interpolation": ["language", "lines", "d", "at"],
    "how_it_works": ["AB", "follow"],
    "lab/pages/heads": ["word"],
    "lab/pages/temperature": ["sentence", "temperature", "top_k", "top_p", "min_p"],
    "lab/pages/beam": ["keywords", "width", "at"],
    "lab/pages/cgmh": ["keywords", "goal", "seed", "move", "model", "all"],
    "lab/pages/agent": ["hidden", "goal", "generation"],
}


def assert_inert(page):
    assert not page.exception
    assert not [element for element in page.markdown if "**b**" in element.value]
    assert not [element for element in page.get("html") if "<hr>" in element.proto.body]


@pytest.mark.parametrize("name", PAGES)
def test_it_stays_text(name):
    page = AppTest.from_file(str(APP / "main.py"), default_timeout=120)
    page.switch_page(f"{name}.py" if "/" in name else f"views/{name}.py")
    page.query_params.update(dict.fromkeys(PAGES[name], HOSTILE))
    assert_inert(page.run())
    shown = [element.proto.body for element in page.get("html")]
    assert any("&lt;hr&gt;" in body for body in shown)
    for field in [*page.text_input, *page.text_area]:
        field.set_value(f"{HOSTILE} !")
    assert_inert(page.run())
