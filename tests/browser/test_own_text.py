"""Text as it was written, n-gram models and captions: in the app, on a site, in a saved page."""

import pytest
from playwright.sync_api import expect

import ariel_core
from ariel_core.viewer.page import data_url, page, without_python

TEXT = ["„Wir gehen“, sagte sie.", "Wir bleiben.", "Wir bleiben.", "私 は 学生 です。"]
TITLE, CREDIT = "</title><b>Märchen</b>", "© Grimm & <i>Söhne</i>"


def trained(kind="counts", **options):
    return ariel_core.train(TEXT, kind, progress=False, **options)


@pytest.fixture
def site(tmp_path):
    """One with no models of its own, which needs no server."""
    blank = data_url(without_python(trained(keep_case=False).language))
    site = {"games": 0, "pictures": {}, "blank": blank}
    (tmp_path / "index.html").write_bytes(page({"models": [], "opening": "", "site": site}))
    return (tmp_path / "index.html").as_uri()


def expect_the_caption(page):
    expect(page.get_by_role("heading", name=TITLE)).to_be_in_viewport()
    expect(page.get_by_text(CREDIT)).to_be_in_viewport()


def test_the_app_makes_an_ngram_model_with_a_caption(new_page, on_map):
    page = new_page("/your_text")
    page.get_by_label("Paste sentences").fill("\n".join(TEXT))
    page.get_by_text("N-gram", exact=True).click()
    expect(page.get_by_text("how many words in a row")).to_be_visible()
    page.get_by_role("textbox", name="Title").fill(TITLE)
    page.get_by_role("textbox", name="Credit").fill(CREDIT)
    page.get_by_role("button", name="Make the model").click()
    mine = on_map(page)
    expect_the_caption(page)
    mine.fly("wir bleiben, sagte sie.")
    expect(mine.sentence).to_have_text("Wir bleiben, sagte sie.")


def test_pasted_text_has_pythons_borders_at_each_order(new_page, on_map, site):
    page = new_page(f"{site}#page=your_text")
    page.get_by_label("Sentences").fill("\n".join(TEXT))
    page.get_by_label("Model", exact=True).select_option("2-gram")
    page.get_by_role("button", name="Make the map").click()
    mine = on_map(page)
    for order in (2, 4):
        mine.choose("Model", f"yours: {order}-gram")
        mine.settle()
        mine.fly("wir は 学生.")
        expect(mine.sentence).to_have_text("Wir は 学生.")
        space = trained("ngram", order=order, keep_case=True)
        assert mine.link["point"][0].split("_") in space.box("Wir は 学生.")


def test_a_released_link_to_pasted_text_stays_in_lower_case(new_page, on_map, site):
    page = new_page(f"{site}#page=your_text")
    page.get_by_label("Sentences").fill("Hi!")
    page.get_by_role("button", name="Make the map").click()
    expect(on_map(page).labels).to_have_text(["Hi!"])
    page.goto(f"{site}#v=1&model=yours-1jxc&d=2&window=0_1_0_1")
    expect(on_map(page).labels).to_have_text(["hi !"])


def test_a_saved_page_shows_the_caption_and_so_does_its_picture(open_map, tmp_path):
    trained(title=TITLE, credit=CREDIT).map().save(tmp_path / "map.html")
    saved = open_map((tmp_path / "map.html").as_uri())
    expect_the_caption(saved.page)
    assert saved.page.title() == TITLE
    saved.press("Share")
    with saved.page.expect_download() as download:
        saved.press("Save as SVG")
    picture = download.value.path().read_text("utf-8")
    assert "&lt;b&gt;Märchen" in picture
    assert "Grimm &amp; &lt;i&gt;" in picture
