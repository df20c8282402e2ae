"""Compare and Interpolation."""

import re
from urllib.parse import urlencode

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import ariel_core
from ariel_core.comparison.planes.slices import through
from ariel_core.comparison.remaking import open_model_set
from ariel_core.comparison.shipped import PLANES

SPACES = ["AriEL", "AE", "VAE", "Transformer"]


def panel(page, name):
    return page.get_by_role("region", name=name, exact=True)


def move(page, name, across, up):
    box = panel(page, name).locator("canvas").bounding_box()
    page.mouse.move(box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"], steps=3)


def drag(page, name, first, *others):
    move(page, name, *first)
    page.mouse.down()
    for place in others:
        move(page, name, *place)
    page.mouse.up()


def enter(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def test_four_large_linked_pictures_are_on_the_first_screen_and_are_read_and_saved(new_page):
    page = new_page("/compare")
    expect(page.locator(".plot header b")).to_have_text(SPACES)
    for canvas in page.locator("canvas").all():
        expect(canvas).to_be_in_viewport(ratio=1)
        box = canvas.bounding_box()
        assert round(box["width"]) == round(box["height"]) > 280
    expect(page.locator(".finding").first).to_contain_text("chance")
    expect(page.locator(".card").first).to_contain_text("by construction")
    move(page, "VAE", 0.5, 0.5)
    expect(panel(page, "VAE").locator("output")).to_contain_text("is ")
    for name in SPACES:
        expect(panel(page, name).locator(".lit")).to_be_in_viewport()

    page.mouse.move(0, 0)
    expect(page.locator(".plot output").first).not_to_contain_text("is ")
    page.locator("canvas").first.press("ArrowUp")
    expect(page.locator(".plot output").first).to_contain_text("is ")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save").first.click()
    assert download.value.suggested_filename.endswith(".png")
    picture = Image.open(download.value.path())
    assert picture.width > 500
    assert picture.getcolors(100) is None


def test_clicks_lines_and_lassos_are_read_and_kept_in_the_address(new_page):
    page = new_page("/compare")
    drag(page, "AriEL", (0.01, 0.99))
    expect(panel(page, "AriEL").locator("output p")).to_have_text(re.compile(r"^is .* \?$"))
    drag(page, "VAE", (0.1, 0.1), (0.9, 0.9))
    expect(panel(page, "VAE").locator("output p").nth(3)).to_be_attached()
    page.get_by_role("button", name="1 adjective").click()
    drag(page, "AE", (0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9))
    panel(page, "AE").get_by_role("button", name="Enlarge").click()
    expect(page).to_have_url(re.compile("full=AE"))
    holds = page.get_by_text("The lasso holds").inner_text()
    page.get_by_text("Sentences", exact=True).click()
    lists = page.locator(".side-by-side").first.locator("ol")
    expect(lists).to_have_count(4)
    assert len({each.locator("li").last.bounding_box()["y"] for each in lists.all()}) == 1
    page.reload()
    page.get_by_text("Spaces", exact=True).click()
    expect(page.locator("canvas")).to_have_count(1)
    expect(page.get_by_text(holds)).to_be_visible()
    held = panel(page, "AE").locator("output p").all_inner_texts()
    page.get_by_role("button", name="Show all").click()
    page.get_by_text("Axes and outlines").click()
    enter(page, "Across", "2")  # which Up has, so they change places
    expect(panel(page, "AE").locator(".axes")).to_have_text(re.compile("→ PC 2 .* ↑ PC 1"))
    expect(panel(page, "AE").locator("output p")).to_have_text(held)
    page.get_by_text("raw axes").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("axis 2 decides word 3")).to_be_in_viewport()
    enter(page, "Place a sentence", "Is it a quokka?")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    enter(page, "Place a sentence", "Is it a tiny piano?")
    stars = page.locator(".rows li", has_text="★")
    expect(stars).to_have_count(4)
    expect(stars.first).to_contain_text("is it a tiny piano ?exact")


def read_in(page, name):
    return panel(page, name).locator(".below output[aria-busy=false] p")


def test_planes_open_stored_and_a_gesture_on_one_acts_on_all(new_page):
    page = new_page("/compare?section=planes")
    expect(page.locator(".verdict")).to_contain_text("Transformer has the most holes.")
    for name in SPACES:
        expect(panel(page, name).locator("canvas")).to_be_in_viewport(ratio=1)
    expect(panel(page, "AriEL").get_by_text("outside the cube")).to_be_visible()
    expect(panel(page, "VAE").get_by_text("IS THE OBJECT A", exact=True)).to_be_visible()
    drag(page, "AE", (0.6, 0.45))
    expect(page).to_have_url(re.compile("read="))
    place = list(map(float, re.search(r"read=([\d.]+)_([\d.]+)", page.url).groups()))
    for name, space in open_model_set("toy", 16).items():
        (own,) = through(name, space, PLANES["toy-16"]).decode(np.array([place]))
        expect(read_in(page, name)).to_contain_text(own)
    move(page, "VAE", 0.25, 0.25)
    expect(panel(page, "AE").locator(".pointed")).to_have_text("is it red ?")
    for _ in range(5):
        page.mouse.wheel(0, -400)
    expect(page).to_have_url(re.compile(r"zoom=0\.24"))
    expect(panel(page, "AE").locator("dd").first).to_have_text("≥ 1")
    panel(page, "VAE").get_by_role("button", name="Enlarge").click()
    expect(page).to_have_url(re.compile("full=VAE"))
    expect(page.get_by_text("a grid of 257 × 257 points")).to_be_visible()
    expect(page.locator(".plot .labels li")).to_have_text([re.compile(r"is it\s+red\s\?")])
    page.get_by_role("button", name="Reset").press("Enter")  # which disables it
    expect(panel(page, "VAE").locator("canvas")).to_be_focused()


def test_a_link_to_the_section_line_opens_that_line_in_planes(new_page):
    ends = {"from": "is it teal ?", "to": "is it a tiny piano ?"}
    page = new_page(f"/compare?{urlencode({'section': 'Line', **ends})}")
    expect(read_in(page, "AriEL").first).to_have_text(ends["from"])
    expect(read_in(page, "AriEL").last).to_have_text(ends["to"])
    enter(page, "C", "Is it teal?")
    expect(page.get_by_role("alert")).to_contain_text("A and C both read 'is it teal ?'")


def test_saved_planes_are_read_from_disk_and_stack_on_a_phone(new_page, tmp_path):
    abc = ariel_core.load("abc", dim=2)
    flat = ariel_core.plane({"one": abc, "<b>two": abc}, resolution=33, progress=False)
    flat.save(tmp_path / "planes.html")
    page = new_page((tmp_path / "planes.html").as_uri(), viewport={"width": 390, "height": 750})
    drag(page, "one", (0.4, 0.5))
    expect(read_in(page, "<b>two")).to_have_text("ABC")
    first, second = (panel(page, name).bounding_box() for name in ("one", "<b>two"))
    assert first["y"] + first["height"] <= second["y"]
    expect(page.get_by_role("button", name="<b>two")).to_be_in_viewport(ratio=1)


def test_the_other_language_has_its_metrics_and_they_fit_a_phone(new_page):
    query = urlencode({"language": "Questions, d = 16", "section": "Metrics"})
    page = new_page(f"/compare?{query}", viewport={"width": 390, "height": 750})
    expect(page.get_by_text("published 87.91")).to_be_in_viewport(ratio=1)  # the last column
    expect(page.locator("tr", has_text="reconstruction % of test")).to_contain_text("92.56")
    expect(page.get_by_text("stand in for GuessWhat?!")).to_be_visible()
    expect(page.get_by_text("needs VQA's questions")).to_be_visible()


def test_fresh_figures_have_new_seeds_and_the_stored_ones_come_back(new_page):
    page = new_page("/compare?section=Metrics&samples=200")
    coverage = page.locator("tr", has_text="VC").locator("td").first
    stored = coverage.text_content()
    expect(page.locator("tr", has_text="PAU")).to_contain_text("53.1")
    page.get_by_role("button", name="Recompute").click()
    fresh = page.get_by_text("These are fresh")
    fresh.wait_for(timeout=240_000)  # `expect` would describe the whole page at each look
    expect(fresh).to_contain_text("VC is lower for that alone")
    expect(fresh).not_to_contain_text("seeds 0 to 4")
    page.reload()
    expect(coverage).not_to_have_text(stored)
    page.get_by_text("Stored", exact=True).click()
    expect(coverage).to_have_text(stored)


def test_interpolation_opens_on_a_line_and_a_marker_opens_another(new_page):
    page = new_page("/interpolation")
    expect(page.get_by_text("published floor, 0.746")).to_be_visible()
    expect(page.get_by_text("among 100 points on a random line: means of 30")).to_be_visible()
    expect(page.locator(".strip").last).to_be_in_viewport(ratio=1)
    expect(panel(page, "AriEL")).to_contain_text("at d = 16")
    expect(page.get_by_role("button", name="Download CSV")).to_be_visible()
    marker = page.locator(".curve .point").nth(1)
    expect(marker.locator("title")).to_contain_text("d = 2:")  # the browser's own tooltip
    marker.locator("polygon").click()
    expect(panel(page, "AriEL")).to_contain_text("at d = 2,")
    page.goto("/interpolation?language=Questions&points=10&line=2&at=3")
    expect(page.get_by_text("Point 3 of 10")).to_be_visible()
    expect(page.locator(".finding")).to_contain_text("distinct sentences in")


def test_the_report_draws_its_pictures_from_disk(new_page, tmp_path):
    spaces = {"AriEL": ariel_core.load("abc", dim=2)}
    result = ariel_core.compare(spaces, ["A", "B", "AB", "BC"], [*"abab"], progress=False)
    result.save(tmp_path / "report.html")
    page = new_page((tmp_path / "report.html").as_uri())
    expect(page.locator("#figure-0 .scatterlayer .point")).to_have_count(4)
