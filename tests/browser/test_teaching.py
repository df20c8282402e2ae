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
    expect(page.locator(".sentence")).to_have_text("BC")
    expect(page.locator(".st-key-slide b")).to_have_text("<i>*One*</i>")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".sentence")).to_have_text("AA")
    page.reload()
    expect(page.locator(".sentence")).to_have_text("AA")
    expect(page.locator("html")).to_have_css("font-size", "20px")
    expect(page.locator(".legend")).to_be_in_viewport(ratio=1)


def test_the_game_is_won_by_zooming(new_page, on_map, abc):
    game = on_map(new_page("/game?model=abc&game=3"))
    for clicks in range(1, 5):
        game.press("Zoom to the outline")
        game.settle()
        box = game.page.locator(".map").evaluate("root => root.map.data.marks[0].at")
        game.drag(tuple((low + high) / 2 for low, high in zip(*box, strict=True)))
        expect(game.rows).to_have_count(clicks)
        if game.page.get_by_text("Found in").count():
            break
    expect(game.sentence).to_have_text(abc.vocabulary.decode(Game.numbered(abc, 3).secret))


def test_a_drawn_box_is_read_without_the_server(new_page, on_map):
    abc_map = on_map(new_page("/?model=abc"))
    abc_map.page.locator(".map").evaluate("root => { root.map.send = () => {} }")
    abc_map.drag((0.8, 0.1))
    expect(abc_map.page.locator(".reading")).to_have_text("B")


def test_pictures_are_saved(new_page):
    for path, suffix in [("/", ".png"), ("/compare", ".png"), ("/how_it_works", ".svg")]:
        page = new_page(path)
        expect(
            page.locator(".legend .key, figcaption span:not(:empty), .modebar").first
        ).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("button", name=re.compile("Save|Download plot")).first.click()
        assert download.value.suggested_filename.endswith(suffix)
        if suffix == ".png":
            picture = Image.open(download.value.path())
            assert picture.width > 800
            assert picture.getcolors(100) is None


def test_a_phone_taps_and_pinches(new_page, on_map):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    abc_map = on_map(new_page("/?model=abc", **phone))
    page, box = abc_map.page, abc_map.canvas.bounding_box()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    abc_map.canvas.tap(position={"x": 0.8 * box["width"], "y": 0.9 * box["height"]})
    expect(abc_map.sentence).to_have_text("B")
    screen, box = page.context.new_cdp_session(page), abc_map.canvas.bounding_box()
    for kind, gap in [("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)]:
        fingers = [{"x": 200 + side * gap, "y": box["y"] + 100} for side in (-1, 1) if gap]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    expect(page.locator(".axis.across b")).to_contain_text("showing 0.5 of it")


def test_the_keyboard_reads_the_map_and_a_scatter_plot(new_page, on_map):
    abc_map = on_map(new_page("/?model=abc"))
    for key in ("+", "ArrowRight", "ArrowDown", "Enter"):
        abc_map.canvas.press(key)
    expect(abc_map.sentence).to_have_text("B")
    page = new_page("/compare")
    expect(page.locator("figcaption").first).to_contain_text("AriEL")
    page.locator("canvas").first.press("ArrowUp")
    expect(page.locator(".answer").first).to_contain_text("is ")
