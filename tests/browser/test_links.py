"""Links, read and written by the viewer's own code on the app's own models.

`released_links.json` holds what the release that defined versions 1 and 2 made of each link. If a
test on it fails, mend the code and not the file.
"""

import json
from pathlib import Path
from random import Random
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from ariel_core.viewer import BUNDLE
from layout import menu, slides

PAGES = BUNDLE.parent / "web/tests/pages"
RELEASED = json.loads(Path(__file__).with_name("released_links.json").read_bytes())
MOVES = [
    "pin",
    "start",
    "click",
    "fly",
    "join",
    "turn",
    "colour",
    "slide",
    "dim",
    "draw",
    "zoom",
    "prefix",
]


@pytest.fixture(scope="module")
def links(chromium, address):
    """Calls a function of `links.js`."""
    page = chromium.new_page()
    html, script = '<script type="module" src="links.js"></script>', PAGES / "links.js"
    page.route("**/links.html", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.route("**/links.js", lambda route: route.fulfill(path=script))
    page.route("**/viewer.js", lambda route: route.fulfill(path=BUNDLE))
    page.goto(f"{address}/links.html")
    yield lambda name, *args: page.evaluate(f"args => {name}(...args)", list(args))
    page.close()


@pytest.mark.parametrize("released", RELEASED, ids=lambda released: released["link"][:60])
def test_a_released_link_opens_the_view_that_it_did(links, released):
    for link in (released["link"], released["whole"]):
        opened = links("reopen", link)
        ours, theirs = parse_qs(opened["whole"]), parse_qs(released["whole"])
        theirs["v"] = ["5"]
        for name in ("temperature", "top_p"):  # 2.0 may now be written as 2
            assert float(*ours.pop(name, [1])) == float(*theirs.pop(name, [1]))
        assert (ours, opened["reading"]) == (theirs, released["reading"])


@pytest.mark.parametrize(
    "released", [r for r in RELEASED if "line" in r], ids=lambda r: r["link"][:60]
)
def test_a_released_line_crosses_the_sentences_that_it_did(new_page, released):
    line, page = released["line"], new_page(f"/?{released['link']}")
    rows = page.locator(".rows .text")
    expect(rows).to_have_count(line["count"])
    expect(rows.nth(line["count"] // 2)).to_have_text(line["middle"])


@pytest.mark.parametrize("dim", [1, 2, 16, 1024])
def test_a_link_restores_any_view_exactly(links, dim):
    for seed in range(8):
        assert links("isRestored", f"d={dim}", Random(f"{dim} {seed}").choices(MOVES, k=6))


def test_a_link_has_the_latest_version_and_no_option_at_its_default(links):
    assert links("reopen", "v=2&temperature=1")["whole"].startswith("v=5&model=toy&d=16&")
    assert links("reopen", "top_k=5")["whole"].startswith("v=5&model=toy&top_k=5&d=16&")


def test_a_recording_opens_by_answer_unless_its_link_is_older_than_that(links):
    for query, colour in ("", "answer"), ("v=4", "probability"), ("b_top_k=2", "change"):
        whole = parse_qs(links("reopen", f"model=replies-coin&{query}")["whole"])
        assert (whole["colour"], "panel" in whole) == ([colour], False)


def test_every_step_of_the_tour_is_a_sound_link(links):
    queries = links("mapsOfSlides", slides.TOUR, list(menu.by_path()))
    assert len(queries) == 9
    for query in queries:
        assert parse_qs(links("reopen", query)["whole"])["model"] == parse_qs(query)["model"]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("v=99", "Upgrade"),
        ("model=../pretrained/toy", "no model"),
        ("model=toy-ae-16", "no model"),
        ("d=0", "from 1 to 1024"),
        pytest.param("d=" + "9" * 5000, "whole number", id="long d"),
        ("d=2&d=3", "'d' is broken"),
        ("axes=1_1", "must differ"),
        ("axes=1_16", "from 0 to 15"),
        ("window=0_1_0.5", "four numbers"),
        ("window=0.5_0.5_0_1", "left below right"),
        ("at=0.5x15", "this one has 15"),
        ("at=0.5x99999", "over 1024"),
        ("pin=nanx16", "'pin' is broken: On axis 0, 'nan'"),
        ("point=1e-99999999x16", "decimal places"),
        ("end=0.5x16", "one is missing"),
        ("stroke=9_9_0_0_1_1", "'drawn'"),
        ("drawn=0_1_0_1&stroke=0_0_0_0_1_1", "canvas size"),
        ("model=abc&colour=grammar", "not one of"),
        ("top_k=5&sentence=is+it+a+foldable+piano+?", "cut away"),
        ("temperature=0", "The link is broken"),
        ("temperature=hot", "'temperature' is broken"),
        ("top_k=1.5", "The link is broken"),
        ("top_p=2", "The link is broken"),
        pytest.param("at=" + "5" * 70_000, "longer than the limit", id="long"),
    ],
)
def test_a_broken_link_names_its_cause(links, query, message):
    assert message in links("reopen", query)["refusal"]
