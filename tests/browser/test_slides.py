"""The tour and a lecturer's own slides, on a projector and with a clicker."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

# What each step speaks of, and the text that it must have.
SUBJECTS = [
    [("canvas", ""), ("[aria-label=Reading]", "AC")],
    [(".js-plotly-plot >> nth=2", "BCC"), (".st-key-linked-BCC", "")],
    [("canvas", ""), (".labels", "what time is it")],
    [("[type=search]", ""), ("canvas", ""), ("[aria-label=Reading]", "what color is the cat")],
    [(".axis.across", "10⁻"), ("[aria-label=Reading]", "quokka")],
    [(".axis.across", "foldable"), (".axis.up", "piano")],
    [("canvas", ""), (".rows li >> nth=3", "is it a")],
    [("canvas >> nth=0", ""), ("canvas >> nth=3", "")],
    [(".rows >> nth=0 >> li >> nth=0", "exact"), (".rows mark >> nth=0", "")],
    [("canvas", ""), (".rows li >> nth=1 >> mark >> nth=1", "")],
    [(".overlay", "★"), (".rows li:has-text('not on the beam')", "what time")],
    [("canvas", ""), ("[aria-label=Clue]", "hidden")],
    [("canvas", ""), (".recorded q", "random number"), (".labels", "21.5%")],
    [("canvas", ""), (".recorded q", "Name a fruit"), (".legend", "unexplored")],
    [(".playing", "Training step 0"), (".plot >> nth=2", "one of them100%")],
]


def at_step(page, n):
    expect(page.locator(".slide output")).to_contain_text(re.compile(rf"^{n}/"))
    expect(page).to_have_url(re.compile(rf"step={n}\b"))
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def test_each_step_of_the_tour_has_its_subject_in_view(new_page):
    page = new_page("/tour?large=1")
    steps = page.locator(".slides-page li")
    expect(steps).to_have_count(len(SUBJECTS))
    titles = steps.all_inner_texts()
    page.get_by_role("button", name="Start the tour").click()
    for n, (title, subjects) in enumerate(zip(titles, SUBJECTS, strict=True), 1):
        at_step(page, n)
        expect(page.locator(".slide b")).to_have_text(title)
        expect(page.locator(".slide output")).to_have_text(re.compile(rf"{re.escape(title)} \w"))
        for selector, words in subjects:
            expect(page.locator(selector)).to_contain_text(words)
            expect(page.locator(selector)).to_be_in_viewport(ratio=0.99)
        if n == 8:
            page.locator("canvas").nth(1).click(position={"x": 130, "y": 90})
            expect(page.locator(".plot output p")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("[role=alert]")).to_have_count(0)
        page.get_by_test_id("stMain").evaluate("main => main.scrollTo(0, 400)")
        page.keyboard.press("PageDown" if n % 2 else "ArrowRight")
    page.get_by_role("button", name="End").click()
    expect(page.locator(".st-key-slide")).to_have_count(0)


def test_the_clicker_works_after_typing_and_counts_quick_presses(new_page):
    page = new_page("/?step=2&large=1")
    for key in ("PageDown", "ArrowRight"):
        at_step(page, 2)
        page.get_by_label("AC", exact=True).first.fill("50")
        page.keyboard.press(key)
        at_step(page, 3)
        page.keyboard.press("ArrowLeft")
    at_step(page, 2)
    page.keyboard.press("PageDown")
    page.keyboard.press("PageDown")
    at_step(page, 4)
    search = page.get_by_role("searchbox")
    search.press_sequentially("is t")
    page.keyboard.press("ArrowLeft")  # this one moves the caret
    page.keyboard.type("i")
    expect(search).to_have_value("is it")
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    at_step(page, 5)


def test_a_slide_is_the_view_that_was_copied_and_a_reload_goes_on(new_page, on_map):
    page = new_page("/tour")
    page.get_by_text("Large type").click()
    links = [
        "<i>*One*</i> http://a.example/?model=abc&sentence=BC",
        "/temperature?top_k=5",
        "/temperature?top_k=9",
        "Read https://papers.example/abs/1 first.",
        "/cgmh?all=True",
        "/heads?word=in",
        "/how_it_works?AC=0&follow=B",
        "https://a.example/site/#page=game&model=abc&click=0.9_0.1",
    ]
    page.get_by_label("Links").fill("\n".join(links))
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("status", name="Reading")).to_have_text("BC")
    expect(page.locator(".st-key-slide b")).to_have_text("<i>*One*</i>")
    for n in (2, 3, 4):
        on_map(page).press("Zoom in") if n > 2 else on_map(page).fly("A")
        expect(page).to_have_url(re.compile("window="))
        page.keyboard.press("PageDown")
        at_step(page, n)
        assert "window" not in on_map(page).link
    expect(page.locator(".rows li")).to_have_count(241)
    expect(page.locator(".slide")).to_contain_text("Read https://papers.example/abs/1 first.")
    page.reload()
    on_map(page)
    at_step(page, 4)
    expect(page.locator("html")).to_have_css("font-size", "20px")
    page.keyboard.press("PageDown")
    expect(page.locator(".rows mark").first).to_have_text("in")
    page.keyboard.press("PageDown")
    expect(page.locator(".facts")).to_contain_text("probability 0.2 ")
    expect(page.locator(".cuts .head b")).to_have_text(["B", "⟨end⟩"])
    page.keyboard.press("PageDown")
    expect(page.locator(".rows .text")).to_have_text(["B"])


def test_a_list_too_long_for_an_address_plays_until_back_ends_it(new_page):
    page = new_page("/tour")
    page.get_by_label("Links").fill(f"{'é' * 11_000}\n/game?model=abc")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".slide output")).to_contain_text("1/1 éé")
    page.go_back()
    expect(page.get_by_label("Links")).to_be_visible()
    expect(page.locator(".slide")).to_have_count(0)


def test_a_step_that_the_slides_lack_is_named(new_page):
    page = new_page("/tour?" + urlencode({"slides": "/game", "step": 2}))
    expect(page.get_by_role("alert")).to_contain_text("steps 1 to 1, and no step '2'")


def test_a_list_outlasts_a_visit_to_another_page_and_a_reload(new_page):
    page = new_page("/tour")
    page.get_by_label("Links").press_sequentially("/nowhere")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 1: there is no page 'nowhere'")
    page.get_by_role("link", name="Your text", exact=True).click()
    expect(page.get_by_label("Paste sentences")).to_be_visible()
    page.get_by_text("Teach").click()
    page.get_by_role("menuitem", name="Tour and slides").click()
    expect(page).to_have_url(re.compile("slides=%2Fnowhere"))
    page.reload()
    expect(page.get_by_label("Links")).to_have_value("/nowhere")


def test_markup_in_a_step_or_a_list_stays_text(new_page):
    markup = "=1+1 **b** <hr>"
    page = new_page("/?" + urlencode({"model": "abc", "step": markup}))
    expect(page.get_by_role("alert")).to_contain_text(f"no step '{markup}'")
    page.goto("/tour?" + urlencode({"slides": f"{markup}\n{markup} /game"}))
    expect(page.get_by_label("Links")).to_have_value(f"{markup}\n{markup} /game")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".slide output")).to_have_text(f"1/1 {markup} {markup}")


def test_a_bookmarked_show_goes_back_a_step_and_its_list_can_be_edited(new_page):
    page = new_page("/?" + urlencode({"slides": "/your_text\n/tour", "step": 1}))
    field = page.get_by_label("Paste sentences")
    field.wait_for()
    page.get_by_role("button", name="Next").click()
    expect(page.get_by_label("Links")).to_be_visible()
    page.go_back()
    at_step(page, 1)
    expect(field).to_be_visible()
    page.get_by_role("button", name="Next").click()
    at_step(page, 2)
    page.get_by_role("button", name="End").click()
    expect(page.locator(".slide")).to_have_count(0)
    expect(page.get_by_label("Links")).to_have_value("/your_text\n/tour")
    expect(page.get_by_text("so bookmark it")).to_be_visible()
    expect(page).to_have_url(re.compile("slides="))
