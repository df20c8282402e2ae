"""The map in any hands: on a phone, by keyboard alone, and in large type."""

import pytest
from playwright.sync_api import expect

# The texts that are cut short by the box that they stand in.
CUT = """elements => elements
    .filter(it => getComputedStyle(it).overflowX !== "visible")
    .filter(it => it.scrollWidth > it.clientWidth + 1)
    .map(it => it.textContent)"""


def share_in_sight(visit):
    box, height = visit.canvas.bounding_box(), visit.page.viewport_size["height"]
    return (min(box["y"] + box["height"], height) - max(box["y"], 0)) / height


def test_a_phone_gives_the_map_most_of_its_height_and_shows_what_a_tap_opens(open_map, phone):
    visit = open_map("/?model=abc&d=2&sentence=BC", **phone)
    page = visit.page
    assert share_in_sight(visit) >= 0.6
    assert visit.search.bounding_box()["width"] >= 170
    for button, opened in [("How it is decoded", ".sentence"), ("More", "[aria-label=Across]")]:
        page.get_by_role("button", name=button).tap()
        expect(page.locator(opened)).to_be_in_viewport(ratio=1)
        expect(visit.canvas).to_be_in_viewport(ratio=1)
        page.get_by_role("button", name="Close the panel").tap()
    for part in page.locator(".headline > *").all():  # neither is clipped, nor lies over the map
        assert part.evaluate("it => it.scrollWidth <= it.clientWidth + 1")
        box, canvas = part.bounding_box(), visit.canvas.bounding_box()
        assert box["y"] + box["height"] <= canvas["y"] or box["x"] + box["width"] <= canvas["x"]
    visit.fly("CC")
    expect(visit.alert).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Share").tap()
    expect(page.locator(".menu")).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    visit.choose("Model", "replies-fruit")
    expect(page.get_by_role("region", name="Recording")).to_be_visible()
    page.get_by_role("button", name="Close the panel").tap()  # of its answers
    assert share_in_sight(visit) >= 0.6

    expect(page.get_by_test_id("stMainMenu")).to_be_in_viewport(ratio=1)
    page.get_by_test_id("stExpandSidebarButton").tap()
    page.get_by_role("link", name="Your text").tap()
    expect(page.get_by_test_id("stSidebar")).not_to_be_in_viewport()
    page.get_by_role("button", name="Make the model").tap()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)


def test_the_keyboard_never_loses_its_place(open_plain_map):
    visit = open_plain_map("model=abc&d=2")
    page, press = visit.page, visit.page.keyboard.press
    more = page.get_by_role("button", name="More")
    more.press("Enter")
    expect(page.get_by_role("tab", name="Settings and pins")).to_be_focused()
    press("ArrowLeft")
    expect(page.get_by_role("tab", name="Line", selected=True)).to_be_focused()
    press("Escape")
    expect(more).to_be_focused()

    visit.search.press("a")
    words = page.get_by_role("group", name="Likeliest next words").get_by_role("button")
    expect(words.first).to_contain_text("C")
    press("ArrowDown")
    press("ArrowRight")
    expect(words.nth(1)).to_be_focused()
    press("Enter")
    expect(visit.search).to_have_value("AB")
    expect(visit.search).to_be_focused()
    page.get_by_role("button", name="Whole map").press("Enter")  # which then goes
    expect(visit.canvas).to_be_focused()

    more.press("Enter")
    press("ArrowLeft")
    page.get_by_label("From", exact=True).fill("A")
    visit.enter("To", "BC")  # the form then folds away
    expect(page.get_by_role("tab", name="Line")).to_be_focused()
    page.get_by_text("in order").click()  # plain text
    press("z")
    assert "end" not in visit.link
    visit.drag((0.1, 0.1), (0.9, 0.9))
    page.get_by_role("button", name="Close the panel").press("Enter")
    expect(page.locator(".viewer :focus")).to_be_visible()
    visit.drag((0.1, 0.9), (0.9, 0.1))
    press("Escape")  # on the map
    expect(page.get_by_role("tablist")).to_be_hidden()


def test_back_after_undo_goes_back_and_no_hurry_passes_safaris_limit(open_map):
    visit = open_map("/?model=abc&d=2&window=0_1_0_1")
    page = visit.page
    for key in "+++z":
        visit.canvas.press(key)
    assert visit.window[0].width == 1 / 4
    page.go_back()
    assert visit.window[0].width == 1 / 2

    page.evaluate("""() => {
        window.writes = [];
        for (const name of ["pushState", "replaceState"]) {
            const write = history[name].bind(history);
            history[name] = (...args) => (writes.push(performance.now()), write(...args));
        }
        window.press = (canvas, key) => canvas.dispatchEvent(new KeyboardEvent("keydown", {key}));
    }""")
    visit.canvas.evaluate("it => { for (let i = 0; i < 161; i++) press(it, i % 2 ? '-' : '+') }")
    page.wait_for_function("new URLSearchParams(location.search).get('window').startsWith('0.37')")
    times = page.evaluate("writes")
    assert len(times) <= 50 + (times[-1] - times[0]) / 600


def test_pins_and_a_line_keep_their_sentences_under_a_reshaping(open_plain_map):
    visit = open_plain_map("model=abc&d=2&pin=0.59_0.99&pin=0.61_0.01&panel=settings")
    pins = visit.page.get_by_role("list", name="Pins").locator(".text")
    expect(pins).to_have_text(["AC", "B"])
    for temperature in ("0.2", "3"):
        visit.page.get_by_label("Temperature").fill(temperature)
        assert visit.link["temperature"] == [temperature]
        expect(pins).to_have_text(["AC", "B"])
    visit.enter("Top-k", "1")
    expect(visit.alert).to_contain_text("dropped 1 pin: a sentence that is cut away has no box")
    expect(pins).to_have_text(["AC"])


@pytest.mark.parametrize("path", ["/?model=abc&d=2&sentence=BC&panel=point&", "/beam?width=24&"])
def test_large_type_hides_nothing(open_map, path):
    page = open_map(f"{path}large=1").page
    expect(page.locator(".legend .key").first).to_be_in_viewport(ratio=1)
    assert page.locator("h1, .name, .introduction, .axis .title, .legend").evaluate_all(CUT) == []
    fields = page.get_by_test_id("stNumberInput")
    expect(page.get_by_test_id("stNumberInputStepUp")).to_have_count(fields.count())
    if "beam" in path:
        assert page.locator(".leaders path").count() > 0
