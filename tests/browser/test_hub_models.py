"""Hub models in the app. They share a file so that only one server imports `transformers`."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import ariel_core
from tiny_hub_model import write_tiny_hub_model

TEMPLATE = "{% for m in messages %}{{ m.role }}: {{ m.content }}<|endoftext|>{% endfor %}reply:"


@pytest.fixture(scope="module", autouse=True)
def tiny_models(app_folder):
    """The app offers these two from its start, and opens them only when they are asked for."""
    write_tiny_hub_model(app_folder / "tiny", positions=48)
    write_tiny_hub_model(app_folder / "tiny-chat", positions=48, chat_template=TEMPLATE)


def greedy_text(folder, prompt):
    space = ariel_core.load(folder, prompt=prompt, top_k=1, stop_at_sentence_end=True)
    return space.sample(1, seed=0)[0][:16]  # as much as the search box suggests


@contextmanager
def holding_scenes(page, answered=0):
    """Meanwhile Python gets only so many of the page's questions about the boxes in view."""
    scenes = []

    def hold(route):
        if route.request.post_data_json["question"]["kind"] == "scene":
            scenes.append(route)
        if route not in scenes[answered:]:
            route.continue_()

    page.route("**/ariel/ask", hold)
    yield
    for route in scenes[answered:]:
        route.abort()
    page.unroute_all(behavior="ignoreErrors")


def test_a_hub_model_fills_the_map_and_takes_a_prompt(open_map, app_folder):
    hub = open_map("/?model=tiny&d=2&prompt=I+love&stop=1&window=0_1_0_1")
    assert hub.labels.count() >= 20
    before, after = (greedy_text(app_folder / "tiny", text) for text in ("I love", "Thank you"))
    assert before != after
    expect(hub.search).to_have_attribute("placeholder", re.compile(f"“{re.escape(before)}"))
    hub.fly(" New York. Again")
    expect(hub.alert).to_contain_text("runs past the end of a sentence")
    hub.fly(" Zürich!")
    expect(hub.sentence).to_have_text("Zürich!")
    expect(hub.page.locator(".controls").locator("input, select, button")).to_have_count(8)
    hub.enter("Prompt", "Thank you")
    expect(hub.search).to_have_attribute("placeholder", re.compile(f"“{re.escape(after)}"))


def test_a_line_gets_its_sentences_while_a_hub_model_fills_in(new_page, address):
    page = new_page("about:blank")
    with holding_scenes(page, answered=1):
        page.goto(f"{address}/ariel/map#model=tiny&d=2&prompt=Thank+you&stop=1&window=0_1_0_1")
        page.locator(".legend .key").first.wait_for(timeout=120_000)
        page.mouse.move(100, 400)
        page.mouse.down()
        page.mouse.move(200, 420, steps=3)
        page.mouse.up()
        page.locator(".rows .text").first.wait_for(timeout=120_000)
        expect(page.locator(".pane")).to_have_attribute("aria-busy", "true")


@pytest.mark.small_window
def test_a_chat_model_is_asked_a_question(open_map, app_folder):
    chat = open_map("/?model=tiny-chat&d=2&prompt=Say+hello&chat=1&stop=1&top_k=1&window=0_1_0_1")
    reply = greedy_text(app_folder / "tiny-chat", [{"role": "user", "content": "Say hello"}])
    assert not greedy_text(app_folder / "tiny", "Say hello").startswith(reply)
    chat.press("More")
    expect(chat.page.get_by_label("Reply as a chat model")).to_be_checked()
    expect(chat.labels.first).to_have_text(re.compile(f"^{re.escape(reply)}"))
    assert chat.link["chat"] == ["1"]


def test_a_visitor_records_stops_shares_and_explores_further(
    new_page, on_map, open_map, holding_jobs
):
    page = new_page("/replies")
    own = on_map(page)
    expect(page.locator(".toolbar").locator("input, select, button")).to_have_count(6)
    own.enter("Your message", " ")
    expect(page.get_by_role("alert")).to_contain_text("Type something")
    own.choose("Model", "tiny")
    own.press("More")
    own.enter("Reply's tokens", "1e3")
    own.enter("Your message", "Thank you")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 128, not '1e3'")
    own.enter("Reply's tokens", "8")
    own.enter("Your message", "Thank you")
    expect(page.locator(".recorded q")).to_have_text("Thank you…", timeout=120_000)
    page.get_by_role("button", name="Stop and keep").click()
    expect(page.get_by_text("What it had is kept.")).to_be_visible()
    own.wait_for_the_map()
    student = open_map(page.url.replace("/replies", "/"))
    expect(student.page.locator(".recorded q")).to_have_text("Thank you…")

    own.hover(0.83, 0.31)
    page.mouse.wheel(0, -2000)
    window = own.window
    own.settle()
    before = own.labels.count()
    own.press("Explore further here")
    expect(page.get_by_role("button", name="Stop and keep")).to_be_visible()
    own.labels.nth(before + 3).wait_for(timeout=120_000)
    assert (own.window, own.link["model"]) == (window, student.link["model"])
    page.get_by_role("button", name="Stop and keep").click()
    expect(page.get_by_text("What it had is kept.")).to_be_visible()


@pytest.mark.small_window
def test_a_live_hub_map_is_recorded_with_its_borders(open_map, app_folder):
    options = {"prompt": "Thank you", "top_k": 2}
    space = ariel_core.load(app_folder / "tiny", stop_at_sentence_end=True, **options)
    text = max(space.sample(9, seed=0), key=len)
    live = open_map("/?model=tiny&d=2&stop=1&" + urlencode(options | {"sentence": text}))
    before = live.link
    live.press("Share")
    live.press("Record this view")
    expect(live.page.locator(".recorded")).to_contain_text("top_k 2", timeout=120_000)
    expect(live.sentence).to_have_text(text)
    assert [live.link[part] for part in ("point", "window")] == [before["point"], before["window"]]
    assert "top_k" not in live.link


def test_a_stored_link_to_a_hub_model_keeps_its_borders(new_page, address, gpt2):
    """Version 1 of the borders gave this point to " is a big city"."""
    place = "model=distilgpt2&prompt=The+capital&stop=0&d=1&point=0.290577562"
    page = new_page("about:blank")
    with holding_scenes(page):
        page.goto(f"{address}/ariel/map#v=1&{place}")
        reading = page.get_by_role("status", name="Reading")
        expect(reading).to_contain_text("is a big city", timeout=150_000)
        expect(page).to_have_url(re.compile("v=5.*borders=1"))
        page.get_by_role("button", name="More").click()
        page.get_by_role("button", name="Use the current borders").click()
        expect(page).not_to_have_url(re.compile("borders"))


def test_own_labels_colour_the_dots_and_an_encoder_gives_the_nearest(new_page, sentence_encoder):
    rows = ["text\tlabel", "Is it red?\tcolour", "Is it blue?\tcolour", "Is it a lamp?\tthing"]
    rows += ["Is it a piano?\tthing", "Is it a quokka?\tthing"]
    encoder = sentence_encoder.rpartition("/")[2]
    page = new_page("/compare?" + urlencode({"list": "\n".join(rows), "encoder": encoder}))
    names = ["AriEL", "AE", "VAE", "Transformer", encoder]
    expect(page.locator(".plot header b")).to_have_text(names, timeout=120_000)
    expect(page.get_by_text("1 of 5 sentences is left out for all")).to_contain_text("quokka")
    expect(page.locator(".classes bdi")).to_have_text(["colour", "thing"])
    panel = page.get_by_role("region", name=encoder, exact=True)
    panel.locator("canvas").press("ArrowUp")
    expect(panel.locator("output")).to_contain_text("The nearest dots:Is it")
