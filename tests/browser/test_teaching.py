"""The tour, slides, the game, saved pictures, and ways to use the map without a mouse."""

import re

from PIL import Image
from playwright.sync_api import expect

from ariel_core.search.game import Game
from tour import slides


def test_a_clicker_plays_the_whole_tour(new_page):
    page, steps = new_page("/?step=1"), slides.tour()
    for n, slide in enumerate(steps, 1):
        expect(page.locator(".st-key-slide")).to_contain_text(f"{n}/{len(steps)} {slide.title}")
        expect(page).to_have_url(re.compile(rf"/{slide.page}\?.*step={n}\b"))
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(page.locator("[role=alert]")).to_have_count(0)
        page.keyboard.press("PageDown")
    page.get_by_role("button", name="End").click()
    expect(page.locator(".st-key-slide")).to_have_count(0)


def test_own_slides_in_large_type(new_page):
    page = new_page("/tour")
    page.get_by_text("Large type").click()
    links = "<i>*One*</i> http://a.example/?model=abc&sentence=BC\nTwo /?model=abc&sentence=AA"
    page.get_by_label("Links").fill(links)
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("status", name="Reading")).to_have_text("BC")
    expect(page.locator(".st-key-slide b")).to_have_text("<i>*One*</i>")
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_role("status", name="Reading")).to_have_text("AA")
    page.reload()
    expect(page.get_by_role("status", name="Reading")).to_have_text("AA")
    expect(page.locator("html")).to_have_css("font-size", "20px")
    expect(page.locator(".legend")).to_be_in_viewport(ratio=1)


def test_the_game_is_won_by_zooming(open_map, abc):
    game = open_map("/game?model=abc&game=3")
    for clicks in range(1, 5):
        game.press("Zoom to the outline")
        game.settle()
        outline = game.page.locator(".overlay [stroke-dasharray]").first.bounding_box()
        game.page.mouse.click(
            outline["x"] + outline["width"] / 2, outline["y"] + outline["height"] / 2
        )
        expect(game.rows).to_have_count(clicks)
        game.settle()
        if game.page.get_by_text("Found in").count():
            break
    secret = abc.vocabulary.decode(Game.numbered(abc, 3).secret)
    expect(game.page.locator(".sentence")).to_have_text(secret)


def test_quick_clicks_in_the_game_each_count_once(open_map):
    game = open_map("/game")
    for across in (0.03, 0.2, 0.5, 0.97):
        game.drag((across, 0.98))
    expect(game.rows).to_have_count(4)
    game.press("Give up")
    expect(game.page.get_by_text("That was it")).to_be_visible()
    assert game.window[0].width < 1
    game.press("Undo")
    assert game.window[0].width == 1
    expect(game.rows).to_have_count(4)


def test_pictures_are_saved(new_page):
    for path, suffix in [("/compare", ".png"), ("/how_it_works", ".svg")]:
        page = new_page(path)
        expect(page.locator(".plot, .modebar").first).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("button", name=re.compile("Save|Download plot")).first.click()
        assert download.value.suggested_filename.endswith(suffix)
        if suffix == ".png":
            picture = Image.open(download.value.path())
            assert picture.width > 500
            assert picture.getcolors(100) is None


def test_the_keyboard_reads_a_scatter_plot(new_page):
    page = new_page("/compare")
    page.locator("canvas").first.press("ArrowUp")
    expect(page.locator(".plot output").first).to_contain_text("is ")
