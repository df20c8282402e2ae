import csv
import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

import ariel_core


@pytest.fixture
def abc_map(open_plain_map):
    return open_plain_map("model=abc")


def downloaded(page, button):
    with page.page.expect_download() as download:
        page.press(button)
    return download.value.path()


def table(page):
    return list(
        csv.DictReader(io.StringIO(downloaded(page, "Download CSV").read_text("utf-8-sig")))
    )


@pytest.mark.small_window
def test_a_click_reads_what_hovering_showed_and_decode_gives(open_plain_map):
    home = open_plain_map()
    home.hover(0.985, 0.93)
    expect(home.tip).to_contain_text(" ")
    home.page.wait_for_timeout(300)
    hovered = home.tip.inner_text()
    home.drag((0.985, 0.93))
    expect(home.sentence).to_have_text(hovered)
    trace = ariel_core.load("questions", dim=2).trace(home.link["point"][0].split("_"))
    assert trace.text == hovered
    home.press("How it is decoded")
    expect(home.page.locator(".cuts b")).to_have_text([cut.chosen.token for cut in trace.cuts])
    assert [float(row["probability"]) for row in table(home)] == [
        float(cut.chosen.probability) for cut in trace.cuts
    ]


@pytest.mark.small_window
def test_no_gesture_reaches_the_server(new_page, on_map):
    page, sent = new_page("/_stcore/health"), []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto("/")
    home = on_map(page)
    assert sent
    sent.clear()
    page.on("request", lambda request: sent.append(request.url))
    home.drag((0.3, 0.3))
    page.mouse.wheel(0, -300)
    home.drag((0.1, 0.1), (0.9, 0.9))
    home.canvas.press("ArrowLeft")
    home.search.press_sequentially("are cars red?\n")  # Streamlit has shortcuts on R and C
    expect(home.sentence).to_have_text("are cars red ?")
    home.settle()
    assert sent == []


@pytest.mark.small_window
def test_typing_is_zooming(open_plain_map):
    home, space = open_plain_map(), ariel_core.load("questions", dim=2)
    offered = home.page.get_by_role("group", name="Likeliest next words").get_by_role("button")
    home.search.press_sequentially("What col")
    expect(offered.first).to_contain_text("color")
    expect(home.page.locator(".footer .word")).to_have_text(["what"])
    offered.first.click()
    expect(home.search).to_have_value("what color ")
    expect(offered.first).to_have_text("is 78.3%")
    expect(home.page.locator(".footer .word")).to_have_text(["what", "color"])
    home.page.keyboard.type("is the cat?\n")
    expect(home.sentence).to_have_text("what color is the cat ?")
    box = space.box("what color is the cat ?")
    for reach, low, high in zip(home.window, box.low, box.high, strict=True):
        assert reach.low <= low < high <= reach.high < reach.low + 5 * (high - low)
    home.press("Undo")
    assert home.window == ((0, 1), (0, 1))


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_a_move_glides_unless_motion_is_reduced(open_plain_map, motion, glides):
    page = open_plain_map("model=abc", reduced_motion=motion)
    before, at_once = page.canvas.evaluate(
        """async canvas => {
            const dot = () => canvas.parentNode.querySelector("circle").getAttribute("cx");
            const before = dot();
            canvas.dispatchEvent(new KeyboardEvent("keydown", {key: "+"}));
            await null;  // the move is drawn in a microtask
            return [before, dot()];
        }"""
    )
    page.settle()
    after = page.page.locator(".overlay circle").get_attribute("cx")
    assert after != before
    assert at_once == (before if glides else after)


def test_a_line_lists_its_sentences_and_downloads(abc_map):
    abc_map.drag((0.1, 0.45), (0.95, 0.45))
    expect(abc_map.rows).to_have_text(["AB", "ABC", "BC", "BCC"])
    shares = [float(row["share"]) * 0.85 for row in table(abc_map)]
    assert shares == pytest.approx([0.1, 0.4, 0.24, 0.11], abs=0.005)


def test_a_freehand_path(abc_map):
    abc_map.choose_tool("Freehand")
    abc_map.drag((0.3, 0.1), (0.3, 0.25), (0.7, 0.25), (0.7, 0.9), (0.3, 0.9))
    expect(abc_map.rows).to_have_text(["A", "AA", "B", "BC", "AC"])


@pytest.mark.small_window
def test_the_line_between_two_sentences(open_plain_map):
    toy_map = open_plain_map("d=2")
    toy_map.press("More")
    toy_map.page.get_by_role("tab", name="Line").click()
    toy_map.page.get_by_label("From", exact=True).fill("is it red?")
    toy_map.enter("To", "is the thing a tiny lamp?")
    expect(toy_map.page.get_by_text("too many boxes to list")).to_be_visible()
    expect(toy_map.rows.first).to_have_text("is it red ?")
    expect(toy_map.rows.last).to_have_text("is the thing a tiny lamp ?")
    expect(toy_map.rows.locator("mark").first).to_be_attached()


@pytest.mark.small_window
def test_zoom_pan_undo_and_the_way_out(open_plain_map):
    toy_map = open_plain_map("model=toy")
    home, (old, _) = toy_map.link, toy_map.window
    toy_map.hover(0.25, 0.5)
    toy_map.page.mouse.wheel(0, -300)
    zoomed, (new, _) = toy_map.link, toy_map.window
    assert new.width < old.width / 2
    assert (new.low + new.width / 4 - old.low) / old.width == pytest.approx(0.25, abs=0.01)
    toy_map.choose_tool("Pan")
    toy_map.drag((0.7, 0.5), (0.5, 0.5), (0.2, 0.5))
    assert (toy_map.window[0].low - new.low) / new.width == pytest.approx(0.5, abs=0.01)
    toy_map.press("Undo")
    assert toy_map.link == zoomed
    toy_map.press("Whole map")
    assert toy_map.window == ((0, 1), (0, 1))
    toy_map.press("More")
    for _ in range(5):
        toy_map.press("Zoom in across")
    assert [reach.width for reach in toy_map.window] == pytest.approx([1 / 32, 1], rel=1e-3)
    toy_map.press("Start")
    assert toy_map.link == home | {"panel": ["settings"]}


@pytest.mark.small_window
def test_flying_far_below_what_a_float_can_hold(open_plain_map):
    page = open_plain_map("d=1")
    page.fly("Piano " * 64)
    expect(page.sentence).to_have_text(" ".join(["piano"] * 64))
    before = page.window[0].width
    page.canvas.press("+")
    assert float(before) == 0
    assert float(page.window[0].width / before) == pytest.approx(0.5, rel=1e-3)
    page.hover(0.5, 0.9)
    expect(page.tip).to_have_text(" ".join(["piano"] * 64))


def test_pins_and_the_shared_link(open_map, address):
    abc_map = open_map("/?model=abc")
    abc_map.drag((0.8, 0.2))
    expect(abc_map.sentence).to_have_text("B")
    abc_map.press("More")
    abc_map.press("Pin")
    for typed, rows in [("0.1, 1.5", ["B"]), ("0.1; 1", ["B", "AC"])]:
        abc_map.enter("A point: 2 numbers from 0 to 1", typed)
        expect(abc_map.alert).to_have_count(2 - len(rows))
        expect(abc_map.rows).to_have_text(rows)
    assert [(row["sentence"], row["point"]) for row in table(abc_map)][1] == ("AC", "[0.1, 1]")
    abc_map.drag((0.1, 0.1), (0.9, 0.9))
    expect(abc_map.page.get_by_text("in order")).to_be_visible()
    link, line = abc_map.link, abc_map.rows.all_inner_texts()
    abc_map.press("Share")
    shared = abc_map.page.get_by_label("just this view").input_value()
    assert shared.startswith(f"{address}/?")
    other = open_map(shared.removeprefix(address))
    assert (other.link, other.rows.all_inner_texts()) == (link, line)
    other.press("More")
    other.page.get_by_role("button", name="Remove", exact=True).first.click()
    expect(other.rows).to_have_text(["AC"])


def test_the_settings(open_plain_map):
    toy_map = open_plain_map("model=toy")
    page = toy_map.page
    expect(page.locator(".axis.across b")).to_have_text("across: word 4, now “foldable”")
    toy_map.press("More")
    toy_map.choose("Colour by", "Adjective count")
    expect(page.locator(".legend")).to_contain_text("ungrammatical")
    toy_map.choose("Across", "2")
    expect(page.locator(".axis.across")).to_contain_text("word 3, now “a” axis 2")
    page.get_by_text("Other axes").click()
    page.get_by_role("slider", name="axis 1)").press("End")
    expect(page.locator(".footer .word").nth(1)).to_have_text("zipper")  # the last word owns 1
    toy_map.choose("Model", "abc")
    expect(toy_map.sentence).to_have_text("ABC")


def test_the_map_is_reshaped(abc_map):
    abc_map.drag((0.3, 0.1))
    expect(abc_map.sentence).to_have_text("A")
    abc_map.press("More")
    abc_map.enter("Top-k", "1")
    expect(abc_map.sentence).to_have_text("AC")
    expect(abc_map.labels).to_have_text(["AC"])
    assert abc_map.link["top_k"] == ["1"]


def test_a_move_that_drops_a_line_or_a_point_says_so_and_offers_undo(abc_map):
    abc_map.drag((0.1, 0.1), (0.9, 0.9))
    before = abc_map.link
    abc_map.set_dim("3")
    expect(abc_map.alert).to_contain_text("That dropped the line")
    abc_map.press("Undo that")
    abc_map.choose("Model", "toy")
    expect(abc_map.alert).to_contain_text("dropped the chosen point and the line")
    abc_map.press("Undo that")
    assert abc_map.link == before


@pytest.mark.small_window
def test_bad_input_stays_text_beside_a_map_that_still_works(open_plain_map):
    toy_map = open_plain_map("model=toy")
    home, typed = toy_map.link, "is it **<b>pianno</b>** ?"
    toy_map.fly(typed)
    expect(toy_map.alert).to_contain_text("'**<b>pianno</b>**'")
    expect(toy_map.alert).to_contain_text("'piano'")
    expect(toy_map.search).to_have_value(typed)
    toy_map.set_dim("0")
    expect(toy_map.alert).to_contain_text("from 1 to 1024, not '0'")
    assert toy_map.link == home | {"panel": ["settings"]}


def test_a_bad_link_stays_text_beside_a_map_that_still_works(open_map):
    visit = open_map("/?model=abc&window=0_1_<i>")
    expect(visit.alert).to_contain_text("The link's 'window' is broken: '<i>'")
    visit.drag((0.8, 0.25))
    expect(visit.sentence).to_have_text("B")
    visit.page.goto("/?model=abc&sentence=<i>")
    expect(visit.alert).to_contain_text("does not know '<'")
    expect(visit.search).to_have_value("<i>")
    visit.page.goto("/ariel/map#sentence=what+is+it")
    expect(visit.alert).to_contain_text("no model means 'toy'. This model does not know 'what'")
    visit.page.goto("/?model=<hr>")
    expect(visit.alert).to_contain_text("There is no model '<hr>'")
    expect(visit.page.get_by_label("Model")).to_have_value("questions")


def test_the_view_outlives_a_visit_to_another_page_and_large_type(open_map, on_map):
    abc_map = open_map("/?model=abc")
    abc_map.canvas.press("+")
    link, page = abc_map.link, abc_map.page
    page.get_by_role("link", name="Your text").click()
    expect(page.get_by_label("Paste sentences")).to_be_visible()
    page.get_by_role("link", name="Map").click()
    assert on_map(page).link == link
    abc_map.canvas.press("+")
    link = abc_map.link
    page.get_by_text("Large type").click()
    expect(page).to_have_url(re.compile("window=.*large=1"))
    assert abc_map.link == link | {"large": ["1"]}


@pytest.mark.small_window
def test_questions_takes_a_prompt_and_its_link_keeps_it(open_map):
    questions = open_map()
    questions.press("More")
    questions.enter("Prompt", "What color")
    expect(questions.labels.first).to_have_text(re.compile("^(is|are) "))
    link = questions.link
    assert link["prompt"] == ["What color"]
    questions.page.reload()
    questions.wait_for_the_map()
    assert questions.link == link
    questions.enter("Prompt", "")
    assert "prompt" not in questions.link
    questions.page.go_back()
    expect(questions.page.get_by_label("Prompt", exact=True)).to_have_value("What color")


def test_pictures_are_saved_without_the_selection(abc_map):
    abc_map.press("How it is decoded")
    abc_map.press("Pin")
    abc_map.press("Close the panel")
    abc_map.settle()
    abc_map.press("Share")
    assert abc_map.page.locator(".overlay circle").count() == 2
    svg = ElementTree.parse(downloaded(abc_map, "Save as SVG"))
    words = [element.text for element in svg.iterfind(".//{*}text")]
    assert {*abc_map.labels.all_inner_texts(), "Bits (fewer is likelier)"} <= set(words)
    assert len(svg.findall(".//{*}circle")) == 1  # the pin
    assert "#d1491f" not in ElementTree.tostring(svg.getroot(), "unicode")
    abc_map.press("Share")
    picture = Image.open(downloaded(abc_map, "Save as PNG"))
    assert picture.width > 3000
    assert picture.getcolors(100) is None


def test_a_phone_taps_pinches_pans_and_scrolls(open_map):
    phone = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
    abc_map = open_map("/?model=abc", **phone)
    page, box = abc_map.page, abc_map.canvas.bounding_box()
    main, screen = page.get_by_test_id("stMain"), page.context.new_cdp_session(page)
    assert main.evaluate("main => main.scrollWidth") <= 390
    page.touchscreen.tap(box["x"] + 0.8 * box["width"], box["y"] + 0.8 * box["height"])
    expect(abc_map.sentence).to_have_text("B")
    expect(abc_map.sentence).to_be_in_viewport(ratio=1)

    def touch(*moments):
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": box["y"] + y} for x, y in fingers]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch(*([(200 - gap, 100), (200 + gap, 100)] for gap in (30, 45, 60)))
    pinched = abc_map.window
    assert pinched[0].width == pytest.approx(0.5, abs=0.01)
    swipe = [[(200, y)] for y in range(300, 100, -25)]
    touch(*swipe)
    assert abc_map.window[1].low < pinched[1].low

    page.goto(page.url.split("?")[0] + "beam?model=toy")
    abc_map.settle()
    box = abc_map.canvas.bounding_box() | {"y": 350}
    touch(*swipe)
    page.wait_for_function("main => main.scrollTop > 50", arg=main.element_handle())


def test_the_keyboard_reads_the_map_and_undoes(abc_map):
    for key in ("+", "ArrowRight", "ArrowDown", "Enter"):
        abc_map.canvas.press(key)
    expect(abc_map.sentence).to_have_text("B")
    abc_map.canvas.press("z")
    expect(abc_map.sentence).to_have_text("ABC")
