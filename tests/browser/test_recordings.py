"""Maps of replies: the gallery, a visitor's own recording, and the pages that Share saves."""

import re
import shutil

import pytest
from playwright.sync_api import expect

import ariel_core
from ariel_core import END

ODD = "</script><img/src=x/onerror=alert(1)>**$5**"
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def seen(locator):
    """Without the words that only a screen reader gets."""
    script = "all => all.map(li => [...li.querySelectorAll('.line, .share')].map(x => x.innerText))"
    return [" ".join(" ".join(parts).split()) for parts in locator.evaluate_all(script)]


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desk", "phone"])
def test_the_gallery_shows_that_seven_has_a_fifth(open_map, device):
    visit = open_map("/?model=abc", **device)
    visit.choose("Model", "replies-number")
    expect(visit.page.locator(".recorded q")).to_contain_text("Pick a random number from 1 to 10")
    visit.settle()
    bars = visit.page.locator(".bars button")
    expect(bars.first).to_have_text("7 ≥ 22.1%")
    expect(bars.last).to_have_text("(undecided) 2%")
    for bar in bars.first, bars.last:
        expect(bar).to_be_in_viewport(ratio=0.9)
    seven = visit.labels.filter(has_text=re.compile(r"^7\W*21\.5%$"))
    expect(seven).to_be_in_viewport(ratio=1)
    box = seven.bounding_box()
    for other in visit.labels.filter(has_not_text="21.5%").all():
        them = other.bounding_box()
        is_level = abs(them["y"] - box["y"]) < 100
        assert not (is_level and them["x"] < box["x"] + 20 < them["x"] + them["width"])
    visit.page.go_back()
    expect(visit.page.locator(".recorded, .bars")).to_have_count(0)


def test_the_unexplored_is_no_reply_and_a_reshaping_is_in_sight(open_plain_map):
    fruit = open_plain_map("model=replies-fruit&d=2&point=0.1_0.5")
    expect(fruit.sentence).to_have_text("A fruit is the⟨…⟩")
    expect(fruit.page.locator(".headline")).to_contain_text("unexplored from here on")
    (chosen,) = (label for label in seen(fruit.labels) if "⟨…⟩" in label)
    assert "unexplored" in chosen
    expect(fruit.page.locator(".overlay")).to_contain_text("A fruit… 14.1%")
    assert fruit.labels.count() >= 20
    fruit.fly("A fruit is a quokka.")
    expect(fruit.alert).to_contain_text("only as far as 'A fruit is a'")
    fruit.press("More")
    fruit.enter("Top-k", "1")
    expect(fruit.page.locator(".headline")).to_contain_text("top-k 1")
    expect(fruit.page.locator(".recorded")).to_contain_text("as recorded, 37.8% finished")
    fruit.press("Remove the reshaping")
    assert "top_k" not in fruit.link


def test_long_replies_are_whole_and_those_that_were_cut_off_say_so(open_plain_map):
    sky = open_plain_map("model=replies-sky")
    reply = "The sky appears blue due to the scattering of sunlight by the Earth's atmosphere."
    assert any(label.startswith(reply) and "14.1%" in label for label in seen(sky.labels))
    counting = "1, 2, 3, 4, 5, 6"
    small = open_plain_map(f"model=replies-number-135m&d=2&sentence={counting}")
    expect(small.page.locator(".headline")).to_contain_text(
        "cut off at the length limit: all that begins so has probability 0.0268"
    )
    assert "cut off, 2.7%" in seen(small.labels.and_(small.page.locator(".chosen")))[0]


def test_a_text_that_breaks_off_also_gets_the_probability_of_its_beginning(open_plain_map):
    fruit = open_plain_map("model=replies-fruit&d=2&sentence=A+fruit+is+an")
    expect(fruit.page.locator(".headline")).to_contain_text(
        re.compile(r"all that begins so has probability 0\.04\d+; ending here, \d\.\d × 10⁻")
    )


@pytest.mark.small_window
def test_no_label_shows_raw_bytes(open_plain_map):
    deep = open_plain_map("model=questions&d=2&window=0_1_0_1")
    for typed in ("is é ", "🙂 "):
        deep.search.fill(typed)
        deep.settle()
        for _ in range(2):
            deep.page.get_by_role("navigation").get_by_role("button").nth(-2).click()
            deep.settle()
            assert "\\x" not in deep.page.locator("body").inner_text()
            assert "\\x" not in deep.page.locator(".overlay").text_content()


def test_an_uploaded_recordings_words_stay_text(new_page, on_map, tmp_path):
    def next_word(prefix):
        return {END: 1} if len(prefix) == 2 else {ODD: 1}

    space = ariel_core.from_function(next_word, [ODD]).given(ODD)
    ariel_core.record(space, out=tmp_path / "odd", progress=False)
    page = new_page("/your_text")
    page.get_by_text("Load a model that you downloaded").click()
    zipped = shutil.make_archive(tmp_path / "odd", "zip", tmp_path, "odd")
    page.locator("input[type=file]").last.set_input_files(zipped)
    expect(page.get_by_text("odd.zip")).to_be_visible()
    page.get_by_role("button", name="Load it").click()
    own = on_map(page)
    expect(own.labels).to_have_text([f"{ODD} · 100%"])
    expect(page.locator(".recorded q")).to_have_text(f"{ODD}…")
    expect(page.locator(".viewer img")).to_have_count(0)
    expect(page.get_by_role("button", name="Explore further here")).to_have_count(0)


def test_share_saves_a_page_of_a_model_that_needs_python(open_map, tmp_path):
    live = open_map("/?model=zoo&d=2&temperature=0.8&sentence=is+that+eel+in+a+hat+?")
    live.press("Share")
    with live.page.expect_download(timeout=120_000) as download:
        live.press("Save as a web page, for offline")
    download.value.save_as(tmp_path / "map.html")
    saved = open_map((tmp_path / "map.html").as_uri(), offline=True)
    expect(saved.sentence).to_contain_text("is that eel in a hat")
    expect(saved.page.locator(".recorded")).to_contain_text("zoo · temperature 0.8")
    assert saved.window == live.window
    assert saved.labels.count() >= 10
