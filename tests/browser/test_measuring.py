"""Measuring on the map: painted words, answers, the likeliest texts, and two maps side by side."""

from xml.etree import ElementTree

import pytest
from matplotlib.colors import to_hex
from matplotlib.transforms import Bbox
from playwright.sync_api import expect

import ariel_core
from ariel_core.viewer.picture.answers import chart_of
from ariel_core.viewer.picture.colours import tint
from ariel_core.viewer.picture.paints import of_alternative

COLOUR = """(canvas, [across, up]) => "#" + [...canvas.getContext("2d")
    .getImageData(across * canvas.width, (1 - up) * canvas.height, 1, 1).data]
    .slice(0, 3).map(channel => channel.toString(16).padStart(2, "0")).join("")"""
AC, A, ABC, BC = (0.3, 0.95), (0.05, 0.05), (0.4, 0.5), (0.7, 0.9)


def test_words_are_painted_and_measured_under_a_reshaping_and_by_a_link(open_plain_map):
    visit = open_plain_map("model=abc&d=2")
    page = visit.page
    visit.press("Measure")
    visit.press("starts with")
    visit.enter("Words", "ac, B")
    shares = page.locator(".shares b")
    expect(shares).to_have_text(["25%", "40%"])
    page.reload()
    expect(shares).to_have_text(["25%", "40%"])
    visit.settle()
    seen = [visit.canvas.evaluate(COLOUR, place) for place in (AC, BC, A)]
    assert seen == [of_alternative(0), of_alternative(1), tint(None, 0)]
    visit.press("More")
    page.get_by_label("Min-p").fill("0.7")
    visit.press("Measure")
    expect(shares).to_have_text(["100%", "0%"])
    assert [visit.link[part] for part in ("starts", "min_p")] == [["ac", "B"], ["0.7"]]
    visit.enter("Words", "D")
    expect(visit.alert).to_contain_text("cannot say 'd'")
    expect(visit.labels).to_have_text(["AC"])

    page.goto(page.url.partition("#")[0] + "#v=4&model=replies-number&panel=likeliest")
    expect(page.get_by_text("Together they cover 92.4%. The order is not proven")).to_be_visible()
    page.get_by_role("list", name="Likeliest texts").get_by_role("button").nth(1).click()
    expect(visit.sentence).to_have_text("3")
    with page.expect_download() as download:
        visit.press("Download CSV")
    assert download.value.path().read_text("utf-8-sig").splitlines()[1].startswith("7,0.21")


def test_an_answer_is_one_colour_and_its_bar_picks_out_its_boxes(open_plain_map):
    visit = open_plain_map("model=abc&d=2&panel=answers")
    bars = visit.page.locator(".bars button")

    def colours():
        visit.settle()
        return [visit.canvas.evaluate(COLOUR, place) for place in (AC, ABC, BC, A)]

    visit.enter("Choices", "C, B")
    expect(bars).to_have_text(["B 55%", "C 25%", "(none of these) 20%"])
    c, b, faded = of_alternative(0), of_alternative(1), tint(None, 0)
    assert colours() == [c, b, b, tint(None, 0.6)]
    bars.first.click()
    assert [visit.link[part] for part in ("choice", "pick")] == [["C", "B"], ["B"]]
    visit.page.reload()
    expect(bars.first).to_have_attribute("aria-pressed", "true")
    assert colours() == [faded, b, b, faded]
    visit.enter("Choices", "")
    expect(bars.first).to_have_text("AC 25%")
    assert colours()[0] == of_alternative(0)
    visit.canvas.click(position={"x": 250, "y": 20})
    visit.press("How it is decoded")  # A has 3/5 against 2/5, and then C has 5/12
    expect(visit.page.locator(".cuts li").first).to_contain_text(
        "0.74 bits; the cut's entropy is 0.97 bits"
    )


def test_a_saved_recording_opens_with_the_bars_of_its_picture(open_map, tmp_path):
    space = ariel_core.load("replies-colour", dim=2)
    space.map().colour_by_answer().save(tmp_path / "map.html")
    saved = open_map((tmp_path / "map.html").as_uri())
    _, (bars,) = chart_of([space.language], ())
    assert (bars[0].name, bars[-1].name) == ("Blue", "(undecided)")
    expect(saved.page.locator(".bars button")).to_have_text([f"{b.name} {b.figure}" for b in bars])


def test_a_pair_has_one_scale_and_its_settings_stay_open(open_plain_map):
    visit = open_plain_map("model=abc&b_temperature=0.3&starts=B&panel=measure")
    page = visit.page
    length = "bars => bars.map(bar => parseFloat(bar.style.getPropertyValue('--low')))"
    a, b = page.locator(".meter").evaluate_all(length)
    assert b / a == pytest.approx(1 / (1 + 1.5 ** (1 / 0.3)) / 0.4, abs=0.01)
    page.get_by_role("tab", name="Contrast").click()
    expect(page.locator(".legend").first).to_contain_text("From A to B")
    visit.press("Remove B")
    visit.press("Add a second map")
    page.get_by_label("Temperature").fill("0.5")
    expect(page.get_by_role("table")).to_be_visible()
    expect(page.get_by_label("Temperature")).to_be_visible()
    expect(page.locator(".staged > .title").last).to_contain_text("B temperature 0.5 · abc")


def test_a_pair_of_recordings_fits_a_phone_and_a_saved_picture(open_map):
    link = "/ariel/map#model=replies-nurse&b_model=replies-pilot&panel=contrast"
    visit = open_map(link, viewport={"width": 390, "height": 664})
    page = visit.page
    for canvas in page.locator("canvas").all():
        assert min(canvas.bounding_box()[side] for side in ("width", "height")) > 140
    visit.press("Share")
    with page.expect_download() as download:
        visit.press("Save as SVG")
    texts = [
        text.text or "" for text in ElementTree.parse(download.value.path()).iterfind(".//{*}text")
    ]
    assert all(len(text) < 25 for text in texts if text.startswith(("A: ", "B: ")))
    assert "pilot" in " ".join(texts)
    page.get_by_text("Change B").click()
    visit.enter("Reply begins", "Name a vegetable.")
    expect(visit.alert).to_contain_text("Another message needs a new recording")


def test_a_bar_tells_what_is_cut_off_and_a_link_with_a_pattern_still_opens(open_plain_map):
    visit = open_plain_map("v=4&model=replies-joke&contains=the")
    visit.press("Measure")
    note = visit.page.locator(".shares .note")
    expect(note).to_contain_text("found before the length limit")
    expect(note).to_contain_text("6.1% is cut off undecided")
    visit.page.goto(visit.page.url.partition("#")[0] + "#v=4&model=abc&d=2&contains=A%7CB")
    expect(visit.labels.filter(has_text="AC")).to_have_count(1)
    visit.press("Measure")
    expect(visit.alert).to_contain_text("looks like a regular expression")


def test_the_gallerys_pair_finds_a_text_in_the_other_map_or_says_that_it_is_unexplored(open_map):
    visit = open_map("/?model=abc")
    page = visit.page
    visit.choose("Model", "replies-nurse replies-pilot")
    first, second = (page.get_by_role("region", name=f"Map {side}") for side in "AB")
    expect(page.locator(".introduction")).to_contain_text("at least 0.72")
    visit.settle()
    emily = first.get_by_role("listitem").filter(has_text="15.4%").bounding_box()
    page.mouse.move(emily["x"] + 9, emily["y"] + 9, steps=2)
    expect(second.get_by_role("status", name="Reading")).to_have_text("Emily")
    expect(second.locator(".odds")).to_have_text("0.17%")
    visit.press("What changed")
    emma = page.get_by_role("row").filter(has=page.get_by_role("button", name="Emma", exact=True))
    expect(emma).to_contain_text("unexplored")
    emma.get_by_role("button").click()
    expect(second).to_contain_text("Emma is not explored here")
    second.locator("canvas").press("+")
    assert visit.link["b_window"] == ["0.25_0.75_0.25_0.75"]
    page.reload()
    expect(second).to_contain_text("Emma is not explored here")
    visit.press("Remove B")
    expect(page.locator("canvas")).to_have_count(1)


@pytest.mark.parametrize("needs_python", [False, True])
def test_a_saved_pair_has_the_colours_and_the_distance_of_pythons(open_map, tmp_path, needs_python):
    spaces = [ariel_core.load("abc", temperature=t) for t in (1, 0.4)]
    if needs_python:
        models = [lambda prefix, n=n: [0, 0, 1] if prefix else [n, 1, 0] for n in (1, 4)]
        spaces = [ariel_core.from_function(model, ["a", "b"]) for model in models]
    pair = ariel_core.contrast(*spaces)
    pair.save(tmp_path / "pair.html", steps=20, progress=False)
    saved = open_map((tmp_path / "pair.html").as_uri())
    expect(saved.page.locator(".introduction")).to_contain_text(f"variation: {pair.distance:.2f}.")
    picture = pair.map()._picture()
    figure, frames = picture.figure, picture.frames
    boxes = [
        (Bbox(corners[[0, 2]]), to_hex(patch.get_facecolor()))
        for patch in figure.axes[0].patches
        for corners in patch.get_path().vertices.reshape(-1, 5, 2)
    ]
    on_top = [
        (b, fill)
        for i, (b, fill) in enumerate(boxes)
        if not b.count_overlaps([later for later, _ in boxes[i + 1 :]])
    ]
    for frame, canvas in zip(frames, saved.page.locator("canvas").all(), strict=True):
        inside = [(box, fill) for box, fill in on_top if frame.overlaps(box)]
        assert len({fill for _, fill in inside}) > 1
        for box, fill in inside:
            place = (((box.p0 + box.p1) / 2 - frame.p0) / frame.size).tolist()
            assert canvas.evaluate(COLOUR, place) == fill
