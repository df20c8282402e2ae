"""A hurried visitor, the browser's own buttons, and a server that goes away."""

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


def test_a_lost_server_stops_only_the_python_engine_and_only_until_it_is_back(open_map, own_server):
    quick = open_map(f"{own_server.url}/?model=abc")
    slow = open_map(f"{own_server.url}/?model=zoo&d=2&window=0_1_0_1")
    own_server.stop()
    slow.fly("is that yak in a van ?")
    expect(slow.alert).to_contain_text("cannot be reached")
    dialog = quick.page.get_by_role("dialog")  # Streamlit's own, which stays shut once it is closed
    expect(dialog).to_contain_text("Connection error", timeout=90_000)
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_have_count(0)
    quick.drag((0.8, 0.2))
    expect(quick.sentence).to_have_text("B")
    expect(quick.alert).to_have_count(0)
    link = quick.link

    own_server.start()
    expect(slow.sentence).to_have_text(re.compile("is that yak in a van"), timeout=60_000)
    expect(slow.alert).to_have_count(0)
    expect(quick.page.get_by_test_id("stApp")).to_have_attribute(
        "data-test-connection-state", "CONNECTED", timeout=90_000
    )
    assert quick.link == link
    expect(quick.sentence).to_have_text("B")


@pytest.mark.parametrize(("query", "size"), [("seed=4321", "16px"), ("seed=4322&large=1", "20px")])
def test_the_running_icon_is_clear_of_large_type(new_page, query, size):
    page = new_page(f"/cgmh?model=questions&{query}")  # a new chain takes seconds
    expect(page.get_by_text("Large type")).to_be_visible()
    expect(page.locator("html")).to_have_css("font-size", size)
    switch = page.locator(".st-key-large").bounding_box()
    running = page.get_by_test_id("stStatusWidget").bounding_box()
    assert running["x"] + running["width"] <= switch["x"]


def test_how_it_works_keeps_its_counts_and_resets_a_refused_one(new_page):
    page = new_page("/how_it_works")
    count, facts = page.get_by_label("BCC", exact=True).first, page.locator(".facts")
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
