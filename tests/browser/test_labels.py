"""A map that can be read: how many sentences it names, where, and whether they are true."""

import re
from itertools import combinations
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

import ariel_core
from ariel_core.viewer.picture.contents import contents_of

BOUNDS = """items => items.map(item => {
    const range = document.createRange();
    range.selectNodeContents(item);
    return {text: item.textContent, size: parseFloat(getComputedStyle(item).fontSize),
            ink: range.getBoundingClientRect().width, ...item.getBoundingClientRect().toJSON()};
})"""
BOX = "element => element.getBoundingClientRect().toJSON()"
INWARD = {"left": 1, "right": -1, "top": 1, "bottom": -1}


def overlap(a, b):
    """By more than the pixel that rounding may take."""
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1


def legible(page, least=12):
    """The labels, having checked that each is in sight, large enough, and on no other text."""
    page.settle()
    labels, frame = page.labels.evaluate_all(BOUNDS), page.canvas.bounding_box()
    for label in labels:
        assert label["size"] >= least
        assert label["ink"] <= label["width"] + 2
        assert frame["x"] <= label["left"] < label["right"] <= frame["x"] + frame["width"] + 1
        assert frame["y"] <= label["top"] < label["bottom"] <= frame["y"] + frame["height"] + 1
    assert [(a["text"], b["text"]) for a, b in combinations(labels, 2) if overlap(a, b)] == []
    names = page.page.locator(".overlay .name").evaluate_all(BOUNDS)
    assert [(a["text"], b["text"]) for a in labels for b in names if overlap(a, b)] == []
    return labels


def test_the_first_screen(open_map):
    home = open_map()
    page, frame = home.page, home.canvas.bounding_box()
    assert frame["width"] * frame["height"] >= 0.6 * 1280 * 720
    assert 25 <= len(legible(home)) <= 45
    expect(home.labels.filter(has_text="what time is it ?")).to_have_count(1)
    expect(page.locator(".overlay")).to_contain_text("HOW MANY")
    expect(page.locator(".introduction")).to_be_in_viewport(ratio=1)
    expect(page.get_by_label("Model")).to_have_value("questions")
    buttons = page.locator(".viewer").get_by_role("button")
    expect(buttons).to_have_text(["Measure", "Undo", "Share", "More"])
    home.press("More")
    for label in ("Dimension d", "Across", "Colour by", "Temperature", "A point"):
        expect(page.get_by_label(label).first).to_be_in_viewport(ratio=1)


def is_within(inner, outer):
    return all((inner[side] - outer[side]) * inward > -2 for side, inward in INWARD.items())


def on_screen(regions, frame):
    """The regions that Python finds, with their edges in the page's pixels."""
    for region in regions:
        left, right = (frame["x"] + u * frame["width"] for u in region["rect"][:2])
        bottom, top = (frame["y"] + (1 - v) * frame["height"] for v in region["rect"][2:])
        sides = {"left": left, "right": right, "top": top, "bottom": bottom}
        thinness, area = min(right - left, bottom - top), (right - left) * (bottom - top)
        yield {"text": ""} | region | sides | {"thinness": thinness, "area": area}


@pytest.mark.parametrize(
    ("model", "screen", "fewest", "most"),
    [
        ("questions", (1254, 659), 25, 45),
        ("questions", (390, 690), 8, 16),
        ("replies-fruit", (1254, 659), 25, 45),
    ],
)
def test_the_map_is_calm(open_map, model, screen, fewest, most):
    viewport = dict(zip(("width", "height"), screen, strict=True))
    page = open_map(f"/ariel/map#model={model}&d=2&at=0.5x2&window=0_1_0_1", viewport=viewport)
    labels, frame = legible(page, least=11), page.canvas.bounding_box()
    assert fewest <= len(labels) <= most
    space = ariel_core.load(model, dim=2)
    found = contents_of(space.language, space.map()._view, (400, 300)).regions
    regions = list(on_screen(found, frame))
    districts = [r for r in regions if r["level"] == 1 and r["text"]]
    homes = [
        district
        for label in labels
        for district in districts
        if seen(label).startswith(district["text"]) and is_within(label, district)
    ]
    assert len(homes) >= 0.9 * len(labels)
    large = [d for d in districts if d["area"] > 0.05 * frame["width"] * frame["height"]]
    assert [d["text"] for d in large if d not in homes and d["thinness"] > 60] == []
    boxes = [r for r in regions if r["kind"] == "sentence" and r["thinness"] > 10]
    for label in labels:
        text = re.sub(r"\W+[\d.]+%$", "", seen(label)).rstrip(".")
        own = max((box["area"] for box in boxes if box["text"].rstrip(".") == text), default=None)
        larger = [box for box in boxes if box["area"] > (own or 500)]
        assert [box["text"] for box in larger if overlap(label, box)] == []


def test_a_double_click_on_a_name_fills_the_screen_with_its_district(open_plain_map):
    page = open_plain_map("model=abc&d=2&window=0_1_0_1")
    name = page.page.locator(".overlay .name", has_text="BC").bounding_box()
    page.page.mouse.dblclick(name["x"] + 4, name["y"] + name["height"] / 2, delay=100)
    ends = [float(end) for side in page.window for end in (side.low, side.high)]
    assert ends == pytest.approx([0.6, 1, 0.375, 1], abs=0.001)  # B is 0.4, and C 0.625 of it


def test_a_thin_unexplored_box_has_a_hollow_frame_and_no_axis_says_that_it_ends(open_plain_map):
    page = open_plain_map("model=replies-fruit&d=2&point=0.99999_0.5&window=0_1_0_1")
    expect(page.page.locator(".axis.up b")).to_have_text(re.compile("unexplored here$"))
    expect(page.page.locator(".axis b", has_text="end")).to_have_count(0)
    frame = page.page.locator(".overlay .outline")
    assert frame.bounding_box()["width"] >= 8
    expect(frame).to_have_css("stroke-width", "1.25px")


@pytest.mark.parametrize(
    "link",
    [
        "model=toy&d=2&window=0_1_0_1",  # flat: no sentence is likely
        "model=toy&window=0_1_0_1&colour=adjectives",
        "model=questions&d=1&window=0_1_0_1",
        "model=questions&d=1024&axes=1_0&window=0_1_0_1",
        "model=questions&d=2&temperature=0.2&window=0_1_0_1",
        "model=questions&d=2&sentence=is+that+quokka+in+a+tuxedo+playing+the+accordion+?",
        "model=questions-kerbs&d=2&window=0.7_0.8_0.1_0.3",
    ],
)
def test_any_view_names_twenty_sentences(open_plain_map, link):
    assert len(legible(open_plain_map(link))) >= 20


def test_slivers_beside_a_box_that_fills_the_view_get_few_labels_and_none_on_it(open_plain_map):
    page = open_plain_map("model=questions&d=2&window=0.703_0.706_0.1_0.28")
    large, *slivers = legible(page)
    frame = page.canvas.bounding_box()
    assert seen(large) == "what color is the cat ?"
    assert 1 <= len(slivers) <= 4
    assert max(label["bottom"] for label in slivers) < frame["y"] + 0.1 * frame["height"]


def test_a_small_language_is_named_whole(open_plain_map):
    texts = [label["text"] for label in legible(open_plain_map("model=abc&d=1"))]
    assert sorted(texts) == ["A", "AA", "AB", "ABC", "AC", "B", "BC", "BCC"]


def test_a_click_on_a_label_reads_that_sentence_however_small_its_box(open_plain_map):
    flat, toy = (
        open_plain_map("model=toy&d=2&at=0.5x2&window=0_1_0_1"),
        ariel_core.load("toy", dim=2),
    )
    for n in (0, 9, 19):
        label = legible(flat)[n]
        middle = label["left"] + label["width"] / 2, label["top"] + label["height"] / 2
        flat.page.mouse.move(*middle)
        expect(flat.tip).to_have_text(label["text"])
        flat.page.mouse.click(*middle)
        expect(flat.sentence).to_have_text(label["text"])
        assert toy.decode([flat.link["point"][0].split("_")]) == [label["text"]]


def seen(label):
    return " ".join(label["text"].split())


@pytest.mark.parametrize(
    ("sentence", "zooms"),
    [
        ("is the cat sleeping on the bed ?", 3),
        ("is that quokka in a tuxedo playing the accordion next to the old red bus ?", 2),
    ],
)
def test_the_chosen_sentence_is_named_whole_and_alone_in_its_box(open_plain_map, sentence, zooms):
    page = open_plain_map(urlencode({"model": "questions", "d": 2, "sentence": sentence}))
    for zoom in range(zooms + 1):
        if zoom:
            page.canvas.press("+")
        labels = legible(page)
        box = page.page.locator(".overlay .outline").evaluate(BOX)
        box |= {side: box[side] + 5 * inward for side, inward in INWARD.items()}  # less its frame
        assert sentence in map(seen, labels)
        assert [seen(label) for label in labels if overlap(label, box)] in ([sentence], [])
        for text in map(seen, labels):
            assert not text.startswith("…") or len(re.findall(r"\w+", text)) >= 3


def test_a_box_that_fills_the_view_is_named_whole_though_it_is_not_chosen(open_plain_map):
    sentence = "is the cat sleeping on the bed ?"
    box = ariel_core.load("questions", dim=2).box(sentence)
    ends = [f"{float(end):.15f}" for side in zip(box.low, box.high, strict=True) for end in side]
    page = open_plain_map(f"model=questions&d=2&at=0.5x2&window={'_'.join(ends)}")
    assert sentence in map(seen, legible(page))


def test_labels_keep_still_during_a_pan(open_plain_map):
    page = open_plain_map("model=questions&d=2&at=0.5x2&window=0.6_0.9_0.1_0.6")
    page.choose_tool("Pan")
    before = {label["text"]: label for label in legible(page)}
    page.drag((0.5, 0.5), (0.48, 0.5), (0.45, 0.5))
    shift = -0.05 * page.canvas.bounding_box()["width"]
    moves = [
        (label["left"] - old["left"] - shift, label["top"] - old["top"])
        for label in legible(page)
        if (old := before.get(label["text"]))
    ]
    assert sum(max(map(abs, move)) <= 1.5 for move in moves) >= 0.85 * len(before)


def test_no_dot_pin_or_number_covers_a_label(open_plain_map):
    page = open_plain_map("model=questions&d=2&window=0_1_0_1&pin=0.25_0.4&pin=0.8_0.45")
    page.drag((0.05, 0.2), (0.95, 0.8))
    labels = legible(page)
    discs = page.page.locator(".overlay circle").evaluate_all(
        "discs => discs.map(disc => disc.getBoundingClientRect().toJSON())"
    )
    assert len(discs) > 10
    assert [label["text"] for label in labels for disc in discs if overlap(label, disc)] == []
    assert len(labels) >= 20


def test_large_type_in_the_dark_theme(open_map):
    page = open_map("/?large=1", color_scheme="dark")
    labels = legible(page)
    assert len(labels) >= 15
    assert min(label["size"] for label in labels) >= 15
    expect(page.labels.first).to_have_css("color", "rgb(244, 246, 249)")
    expect(page.page.locator(".legend")).to_be_in_viewport(ratio=1)
