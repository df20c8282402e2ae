"""A hurried visitor, and the browser's own buttons."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

import ariel_core


@pytest.fixture
def motion():
    return "no-preference"


def coordinates(text):
    runs = (run.partition("x") for run in text.split("_"))
    return [value for value, _, times in runs for _ in range(int(times or 1))]


def test_a_new_d_and_two_searches_at_once(open_plain_map):
    page = open_plain_map("model=questions")
    page.search.fill("is it raining?")
    page.open_settings()
    page.page.get_by_label("Dimension d").fill("2")
    page.search.press("Enter")
    page.search.press("Enter")
    expect(page.sentence).to_have_text("is it raining ?")
    assert page.link["d"] == ["2"]
    expect(page.alert).to_have_count(0)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.small_window
def test_random_quick_actions_end_in_an_address_that_reopens_the_view(open_map, seed):
    random, page = Random(seed), open_map()
    mouse, undo = page.page.mouse, page.page.get_by_role("button", name="Undo", exact=True)

    def place():
        return random.uniform(0.02, 0.98), random.uniform(0.25, 0.98)

    def back():
        page.page.evaluate("location.search && history.back()")

    actions = [
        lambda: page.drag(place()),
        lambda: page.drag(place(), place()),
        lambda: (page.hover(*place()), mouse.wheel(0, random.choice([-400, -120, 240]))),
        lambda: page.canvas.dblclick(),
        lambda: page.canvas.press(random.choice(["+", "-", "ArrowLeft", "ArrowUp", "Enter"])),
        lambda: page.fly(random.choice(["is it red?", "is it a tiny lamp?", "abc", ""])),
        lambda: page.search.fill(random.choice(["is it ", "what", "b"])),
        lambda: page.set_dim(random.choice(["1", "2", "3", "16"])),
        lambda: page.choose("Model", random.choice(["abc", "toy", "questions", "questions-mos"])),
        lambda: (page.open_settings(), page.press(random.choice(["Line", "Freehand", "Pan"]))),
        lambda: undo.dispatch_event("click"),
        back,
    ]
    for action in random.sample(actions * 2, k=2 * len(actions)):
        action()
    page.settle()
    page.canvas.press("Enter")
    link = page.link
    page.settle()
    assert "Reload the page" not in " ".join(page.alert.all_inner_texts())
    space = ariel_core.load(*link["model"], dim=int(*link["d"]))
    assert page.sentence.all_text_contents() == space.decode([coordinates(*link["point"])])
    parts = [page.page.locator(part) for part in (".reading", ".axis.across", ".axis.up")]
    texts = [part.text_content() for part in parts]
    page.go(page.page.url)
    assert page.link == link
    for part, text in zip(parts, texts, strict=True):
        expect(part).to_have_text(text)


@pytest.mark.parametrize("model", ["questions", "questions-mos"])
@pytest.mark.small_window
def test_a_line_gets_its_sentences_though_the_map_is_scrolled_at_once(open_plain_map, model):
    page = open_plain_map(f"model={model}&d=2&window=0_1_0_1")
    page.drag((0.2, 0.2), (0.6, 0.7))
    for _ in range(4):
        page.page.mouse.wheel(0, -120)
    expect(page.rows.first).to_contain_text("how many")


def test_one_scroll_is_one_entry_and_undo_after_back_goes_back(open_map):
    page = open_map("/?model=abc")
    entries, widths = page.page.evaluate("history.length"), [page.window[0].width]
    for _ in range(2):
        page.page.wait_for_timeout(700)
        page.canvas.evaluate(
            """async canvas => {
                for (let i = 0; i < 8; i++) {
                    canvas.dispatchEvent(new WheelEvent("wheel", {deltaY: -40}));
                    await new Promise(requestAnimationFrame);
                }
            }"""
        )
        widths.append(page.window[0].width)
    assert page.page.evaluate("history.length") == entries + 2
    page.page.go_back()
    assert page.window[0].width == widths[1] < widths[0]
    expect(page.page.locator(".axis.across")).to_contain_text(f"showing {float(widths[1]):.3}")
    page.press("Undo")
    assert page.window[0].width == widths[0]


def test_two_pins_in_one_box_stay_two_when_d_changes(open_plain_map):
    page = open_plain_map("model=abc&pin=0.1_0.9&pin=0.2_0.8")
    page.set_dim("3")
    assert len(set(page.link["pin"])) == 2
    expect(page.rows).to_have_text(["AC", "AC"])
    page.page.get_by_role("button", name="Remove", exact=True).first.click()
    expect(page.rows).to_have_text(["AC"])


@pytest.mark.parametrize(("query", "size"), [("seed=4321", "16px"), ("seed=4322&large=1", "20px")])
def test_the_running_icon_is_clear_of_large_type(new_page, query, size):
    page = new_page(f"/cgmh?model=questions&{query}")  # a new chain takes seconds
    expect(page.get_by_text("Large type")).to_be_visible()
    expect(page.locator("html")).to_have_css("font-size", size)
    switch = page.locator(".st-key-large").bounding_box()
    running = page.get_by_test_id("stStatusWidget").bounding_box()
    assert running["x"] + running["width"] <= switch["x"]


def test_how_it_works_saves_a_picture_keeps_its_counts_and_reads_them_as_typed(new_page):
    page = new_page("/how_it_works")
    count, facts = page.get_by_label("BCC", exact=True).first, page.locator(".facts")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download plot").first.click()
    assert download.value.suggested_filename.endswith(".svg")
    count.fill("90")
    page.keyboard.press("Enter")
    expect(facts).to_have_text("probability 0.5 · 1.0 bits")
    page.get_by_role("link", name="Map").click()
    expect(page.locator("canvas")).to_be_visible()
    page.go_back()
    expect(count).to_have_value("90")
    page.reload()
    expect(count).to_have_value("90")
    other = page.get_by_label("AB", exact=True).first
    other.fill("-3")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Reset").click()
    expect(facts).to_have_text("probability 0.1 · 3.3 bits")
    expect(count).to_have_value("10")
    expect(other).to_have_value("5")

    field = page.get_by_label("AC", exact=True).first
    for typed, message in [("1e3", ""), ("2.7", "whole number, not 2.7"), ("abc", "is required")]:
        field.clear()
        field.press_sequentially(f"{typed}\n")
        expect(page.locator("body")).to_contain_text(message)
        expect(page).to_have_url(re.compile(r"\?AC=1000$"))
