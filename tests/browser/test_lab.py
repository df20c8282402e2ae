import re

import pytest
from playwright.sync_api import expect


def drawn(page, maps=1):
    expect(page.locator(".legend:has(.key)")).to_have_count(maps)
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    return page


def enter(page, label, value):
    page.get_by_label(label, exact=True).fill(value)
    page.keyboard.press("Enter")


@pytest.mark.small_window
def test_top_k_cuts_a_sentence_away_and_a_point_is_read_on_both_maps(new_page):
    page = drawn(new_page("/temperature"), 2)
    expect(page.get_by_text("and now has")).to_be_visible()
    enter(page, "Top-k (0 keeps all)", "1")
    enter(page, "Is this sentence still there?", "Is it raining?")
    expect(page.locator("[role=alert]")).to_contain_text("was cut away")
    page.locator("canvas").first.click(position={"x": 3, "y": 3})
    expect(page.get_by_role("status", name="Reading").last).to_have_text(
        "what is the man holding ?"
    )
    expect(page.get_by_role("status", name="Reading").first).to_contain_text("are ")
    assert "top_k=1" in page.url


@pytest.mark.small_window
def test_the_beam_is_stepped_through_and_misses_the_best(new_page):
    page = drawn(new_page("/beam"))
    expect(
        page.get_by_text("misses the most probable sentence: it drops its box at step 2")
    ).to_be_visible()
    expect(page.locator(".rows .note", has_text="kept")).to_have_count(3)
    page.locator(".st-key-linked-at").get_by_test_id("stNumberInputStepUp").click()
    expect(page.get_by_text("Step 3:")).to_be_visible()


def test_a_chain_from_typed_keywords(new_page):
    page = drawn(new_page("/cgmh"))
    area = page.locator(".overlay").bounding_box()
    for badge in page.locator(".overlay circle").all():  # this walk runs along three edges
        box = badge.bounding_box()
        for start, size in [("x", "width"), ("y", "height")]:
            assert 0 <= box[start] - area[start] <= area[size] - box[size]
    enter(page, "Keywords", "Piano")
    expect(page.locator(".sentence")).to_contain_text("piano")
    expect(page.locator(".overlay")).to_contain_text("★")
    expect(page.locator(".rows .tag", has_text="★")).to_have_count(1)
    page.get_by_text("Show all 240 proposals").click()
    expect(page.locator(".rows li")).to_have_count(241)
    enter(page, "Keywords", "<b>pianno</b>")
    expect(page.locator("[role=alert]")).to_contain_text("does not know '<b>pianno</b>'")


@pytest.mark.parametrize(
    ("path", "maps", "finding"),
    [
        ("/even?model=toy&n=16", 2, "lattice set is steadier"),
        ("/heads", 3, "clearly beats the softmax"),
        ("/gans", 3, "the constant reward:"),
    ],
)
def test_a_page_gives_its_verdict(new_page, path, maps, finding):
    page = drawn(new_page(path), maps)
    expect(page.get_by_text(finding).first).to_be_visible()
    if "even" in path:
        expect(page.get_by_text("true mean").first).to_be_in_viewport()
    page.locator("canvas").last.click()
    expect(page.locator(".reading:not(:empty)")).to_have_count(maps)


@pytest.mark.small_window
def test_a_broken_link_is_named_and_a_step_past_the_end_is_the_last(new_page):
    page = drawn(new_page("/beam?width=**9**&model=TOY&at=99"))
    expect(page.locator("[role=alert]")).to_contain_text("from 1 to 32, not '**9**'")
    expect(page.locator(".rows .text").first).to_contain_text("is the object")
    expect(page.get_by_label("Step, of 16")).to_have_value("16")
    expect(page.locator(".st-key-linked-at").get_by_test_id("stNumberInputStepUp")).to_be_disabled()


def test_a_lab_map_keeps_its_zoom_and_point_in_the_address_and_undoes(open_map, address):
    lab = open_map("/temperature?model=toy")
    lab.press("Zoom in")
    lab.drag((0.3, 0.3))
    link, readings = lab.link, lab.sentence.all_inner_texts()
    assert (link["window"], link["model"]) == (["0.25_0.75_0.25_0.75"], ["toy"])
    assert open_map(lab.page.url.removeprefix(address)).sentence.all_inner_texts() == readings
    expect(lab.alert).to_have_count(0)
    enter(lab.page, "Top-k (0 keeps all)", "7")
    expect(lab.page).to_have_url(re.compile("point=.*top_k=7"))
    assert lab.link == link | {"top_k": ["7"]}
    lab.press("Undo")
    lab.press("Undo")
    assert lab.link == {"model": ["toy"], "top_k": ["7"]}


@pytest.mark.small_window
def test_a_lab_map_goes_to_its_new_home_and_back_brings_the_zoom_again(open_map):
    lab = open_map("/beam?window=0.2_0.3_0.2_0.3")
    lab.press("Zoom in")
    zoomed, axis = lab.link, lab.page.locator(".axis.across")
    lab.press("It fails a keyword")
    expect(lab.page.get_by_text("Step 6:")).to_be_visible()
    expect(lab.page.get_by_text("No sentence on the beam had the keywords")).to_be_visible()
    assert "window" not in lab.link
    expect(axis).not_to_contain_text("showing 0.05 of it")
    lab.page.go_back()
    expect(lab.page.get_by_text("Step 2:")).to_be_visible()
    assert lab.link == zoomed
    expect(axis).to_contain_text("showing 0.05 of it")


def test_a_race_goes_on_behind_another_page_and_is_shown_from_there(new_page):
    page = drawn(new_page("/agent?model=toy&goal=length&length=5"))
    expect(page.get_by_text("random search").first).to_be_visible()
    best = page.locator(".rows li", has_text="the best try of all").locator(".text")
    expect(page.locator(".overlay")).to_contain_text(best.inner_text()[:20])
    page.locator("canvas").click()
    expect(page.locator(".reading:not(:empty)")).to_have_count(1)
    page.get_by_role("button", name="Run in all four spaces").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("link", name="Your text").click()
    page.get_by_role("button", name="Show it").click(timeout=240_000)
    expect(page.get_by_text("Means of 4 seeds")).to_be_visible()
    assert "length=5" in page.url
