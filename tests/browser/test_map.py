import csv
import io

import pytest
from playwright.sync_api import expect

from explorer import link


@pytest.fixture
def toy_map(new_page, on_map):
    return on_map(new_page())


@pytest.fixture
def abc_map(new_page, on_map):
    return on_map(new_page("/?model=abc"))


def test_a_click_reads_the_box_that_hovering_showed(toy_map):
    toy_map.hover(0.13, 0.8)
    hovered = toy_map.page.locator(".tip b").inner_text()
    assert hovered.startswith("is it a ")
    assert hovered != toy_map.sentence.inner_text()
    toy_map.drag((0.13, 0.8))
    expect(toy_map.sentence).to_have_text(hovered)
    expect(toy_map.page.locator(".cuts li")).to_have_count(len(hovered.split()) + 1)


def test_a_line_lists_its_sentences_and_downloads(abc_map):
    abc_map.drag((0.1, 0.45), (0.95, 0.45))
    expect(abc_map.rows).to_have_text(["AB", "ABC", "BC", "BCC"])
    with abc_map.page.expect_download() as download:
        abc_map.press("Download CSV")
    table = list(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    shares = [float(row["share"]) * 0.85 for row in table]
    assert shares == pytest.approx([0.1, 0.4, 0.24, 0.11], abs=0.005)


def test_a_freehand_path(abc_map):
    abc_map.press("Freehand")
    abc_map.drag((0.3, 0.1), (0.3, 0.25), (0.7, 0.25), (0.7, 0.9), (0.3, 0.9))
    expect(abc_map.rows).to_have_text(["A", "AA", "B", "BC", "AC"])


def test_the_line_between_two_sentences(new_page, on_map):
    toy_map = on_map(new_page("/?d=2"))
    toy_map.open_panel("Line")
    toy_map.page.get_by_label("From", exact=True).fill("is it red?")
    toy_map.page.get_by_label("To", exact=True).fill("is the thing a tiny lamp?")
    toy_map.press("Draw the line")
    expect(toy_map.page.get_by_text("too many boxes to list")).to_be_visible()
    expect(toy_map.rows.first).to_have_text("is it red ?")
    expect(toy_map.rows.last).to_have_text("is the thing a tiny lamp ?")
    expect(toy_map.rows.locator("mark").first).to_be_attached()


def test_zoom_pan_undo_and_the_way_out(toy_map):
    home = toy_map.view
    toy_map.hover(0.25, 0.5)
    toy_map.page.mouse.wheel(0, -300)
    zoomed = toy_map.view
    assert zoomed.window[0].width < home.window[0].width / 2
    assert home.window[0].share(zoomed.window[0].at(0.25)) == pytest.approx(0.25, abs=0.01)
    toy_map.press("Pan")
    toy_map.drag((0.7, 0.5), (0.5, 0.5), (0.2, 0.5))
    assert zoomed.window[0].share(toy_map.view.window[0].low) == pytest.approx(0.5, abs=0.01)
    toy_map.press("Undo")
    assert toy_map.view == zoomed
    toy_map.press("Whole slice")
    assert toy_map.view.window == ((0, 1), (0, 1))
    for _ in range(5):  # faster than the server answers
        toy_map.press("Zoom in across")
    assert [reach.width for reach in toy_map.view.window] == pytest.approx([1 / 32, 1], rel=1e-3)
    toy_map.press("Start")
    assert toy_map.view == home


def test_flying_far_below_what_a_float_can_hold(new_page, on_map):
    page = on_map(new_page("/?d=1"))
    page.fly("Piano " * 64)
    expect(page.sentence).to_have_text(" ".join(["piano"] * 64))
    before = page.view.window[0].width
    page.press("Zoom in")
    assert float(before) == 0
    assert float(page.view.window[0].width / before) == pytest.approx(0.5, rel=1e-3)
    page.hover(0.5, 0.5)
    expect(page.page.locator(".tip b")).to_have_text(" ".join(["piano"] * 64))


def test_pins_and_the_link(abc_map, new_page, on_map):
    abc_map.drag((0.8, 0.2))
    expect(abc_map.sentence).to_have_text("B")
    abc_map.press("Pin")
    abc_map.open_panel("Pins")
    for typed, rows in [("0.1, 1.5", ["B"]), ("0.1; 1", ["B", "AC"])]:
        abc_map.page.get_by_label("A point").fill(typed)
        abc_map.press("Go there and pin it")
        expect(abc_map.alert).to_have_count(2 - len(rows))
        expect(abc_map.rows).to_have_text(rows)
    abc_map.drag((0.1, 0.1), (0.9, 0.9))
    expect(abc_map.page.get_by_text("in order")).to_be_visible()
    view, line = abc_map.view, abc_map.rows.all_inner_texts()
    other = on_map(new_page(abc_map.page.url))
    assert (other.view, other.rows.all_inner_texts()) == (view, line)
    other.open_panel("Pins")
    other.page.get_by_role("button", name="Remove", exact=True).first.click()
    expect(other.rows).to_have_text(["AC"])


def test_the_controls(toy_map):
    toy_map.choose("colour", "Adjective count")
    expect(toy_map.page.locator(".legend")).to_contain_text("ungrammatical")
    toy_map.choose("Across", "2: ")
    expect(toy_map.page.locator(".axis.across")).to_contain_text("axis 2")
    toy_map.page.get_by_role("button", name="Other axes").click()
    toy_map.page.locator(".st-key-axis1").get_by_role("slider").press("End")
    expect(toy_map.page.locator(".prefix")).to_contain_text("iszipper")  # the last word owns 1
    toy_map.page.keyboard.press("Escape")
    toy_map.choose("model", "abc")
    expect(toy_map.sentence).to_have_text("ABC")


def test_bad_input_stays_text_and_the_page_keeps_its_state(toy_map, new_page, on_map):
    home = toy_map.view
    toy_map.fly("is it **<b>pianno</b>** ?")
    expect(toy_map.alert).to_contain_text("'**<b>pianno</b>**'")
    expect(toy_map.alert).to_contain_text("'piano'")
    assert toy_map.view == home
    broken = on_map(new_page("/?window=0_1_<i>"))
    expect(broken.alert).to_contain_text("The link's 'window' is broken: '<i>'")
    assert broken.view == link.read({})


def test_how_it_works_follows_the_frequencies(toy_map, on_map):
    toy_map.press("Zoom out")
    view, page = toy_map.view, toy_map.page
    page.get_by_role("link", name="How it works").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    page.get_by_label("BCC", exact=True).first.fill("90")
    page.keyboard.press("Enter")
    expect(page.locator(".facts")).to_have_text("probability 0.5 · 1.0 bits")
    page.get_by_role("link", name="Map").click()
    assert on_map(page).view == view


def test_a_hub_model_fills_the_map_and_takes_a_prompt(new_page, on_map, gpt2):
    hub = on_map(new_page("/?model=distilgpt2&prompt=I+love&stop=1&axes=1_3"))
    hub.fly(" New York. Again")
    expect(hub.alert).to_contain_text("runs past the end of a sentence")
    hub.fly(" Zürich!")
    expect(hub.sentence).to_have_text("Zürich!")
    hub.settle()
    hub.hover(0.5, 0.04)  # "!" is the first token, so its box is at the bottom face
    expect(hub.page.locator(".tip b")).to_have_text("Zürich!")
    hub.page.get_by_label("Prompt").fill("Thank you very")
    hub.page.keyboard.press("Enter")
    expect(hub.sentence).to_contain_text("much")


def test_the_map_is_reshaped_from_its_menu(abc_map):
    abc_map.drag((0.3, 0.1))
    expect(abc_map.sentence).to_have_text("A")
    abc_map.page.get_by_role("button", name="Reshape").click()
    abc_map.page.get_by_label("Top-k (0 keeps all)").fill("1")
    abc_map.page.keyboard.press("Enter")
    expect(abc_map.sentence).to_have_text("AC")
    assert abc_map.view.model.shaping.top_k == 1
