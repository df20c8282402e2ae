"""A saved map from disk, an exported site behind a plain file server, and embeds."""

import json
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import ariel_core
from ariel_core.engine.browser_file import pack
from ariel_core.viewer import BUNDLE
from ariel_core.viewer.page import data_url
from game_rules import Game

ODD = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def root(ariel, tmp_path_factory):
    """The site lies below a path."""
    root = tmp_path_factory.mktemp("www")
    ariel_core.train([ODD, "$5 & up"], progress=False).save(root / "week 1")
    models = [f"--model={name}" for name in ("questions", "toy", "abc", root / "week 1")]
    assert ariel("export", "--out", root / "course/site", *models).exit_code == 0
    return root


@pytest.fixture
def site(serve, root):
    command = [sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", root]
    return serve(lambda port: [*command, port]) + "/course/site/"


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


@pytest.mark.small_window
def test_a_saved_map_opens_from_disk_and_asks_for_nothing(new_page, on_map, tmp_path):
    file = tmp_path / "map.html"
    ariel_core.load("questions", dim=2).map("Is it raining?").save(file)
    assert file.stat().st_size < 4_000_000
    page, asked = new_page("about:blank", offline=True), []
    page.on("request", lambda request: asked.append(request.url[:200]))
    page.goto(file.as_uri())
    saved = on_map(page)
    expect(saved.sentence).to_have_text("is it raining ?")
    saved.fly("Is that a quokka?")
    assert saved.link["model"] == ["questions"]
    page.reload()
    expect(saved.sentence).to_have_text("is that a quokka ?")
    page.go_back()
    expect(saved.sentence).to_have_text("is it raining ?")
    page.goto(f"{file.as_uri()}#d=3&sentence=why?")
    expect(saved.sentence).to_have_text("why ?")
    expect(page.locator("footer")).to_contain_text("CC BY 4.0")
    saved.press("Share")
    expect(page.locator(".menu")).to_contain_text("opened from disk")
    expect(page.locator(".menu input")).to_have_count(0)
    assert {url for url in asked if not url.startswith(("data:", "blob:"))} == {file.as_uri()}


@pytest.mark.small_window
def test_a_saved_map_keeps_its_prompt_and_its_reshaping(open_map, tmp_path):
    space = ariel_core.load("questions", dim=2, prompt="what color", temperature=0.5, top_k=9)
    space.map([0.3, 0.6]).save(tmp_path / "map.html")
    saved = open_map((tmp_path / "map.html").as_uri())
    expect(saved.sentence).to_have_text(space.decode([[0.3, 0.6]]))


def test_the_map_is_reshaped_and_a_models_words_stay_text(open_map, site):
    visit = open_map(site)
    assert visit.labels.count() >= 20
    visit.press("More")
    visit.enter("Top-k", "1")
    expect(visit.labels).to_have_text(["what is the man holding ?"])
    visit.choose("Model", "toy")
    expect(visit.page.get_by_label("Colour by").locator("option")).to_have_count(3)
    visit.choose("Model", "week 1")
    expect(visit.labels.filter(has_text="</script><img src=x")).to_have_count(1)
    expect(visit.page.locator("img")).to_have_count(0)
    visit.page.goto(f"{site}#model=questions-mos")
    expect(visit.alert).to_contain_text("This page has no model 'questions-mos'")


@pytest.mark.small_window
def test_the_game_hides_the_sentence_that_the_app_does(open_map, site, toy):
    game = open_map(f"{site}#page=game&model=toy&game=7")
    game.press("Give up")
    secret = toy.vocabulary.decode(Game.numbered(toy, 7).secret)
    expect(game.page.get_by_role("status", name="Clue")).to_have_text(f"{secret} That was it.")


def test_the_stored_pictures_are_read(new_page, site):
    page = new_page(f"{site}#model=abc")
    follow(page, "Compare")
    expect(page.locator(".plot header b")).to_have_text(["AriEL", "AE", "VAE", "Transformer"])
    page.get_by_label("Models").select_option("Questions, d = 16")
    expect(page.get_by_text("samples of AriEL's language model")).to_be_visible()
    page.locator("canvas").nth(2).click()
    page.reload()
    expect(page.get_by_role("status", name="Read in VAE").locator("p")).to_have_count(3)
    page.get_by_label("Show").select_option("Planes")
    page.get_by_role("button", name="A to B").click()
    line = page.get_by_role("status", name="Read in VAE").locator("p")
    expect(line.first).to_have_text("what color is the cat ?")
    follow(page, "Interpolation")
    page.locator(".curve .point polygon").nth(1).click()
    expect(page.locator(".finding")).to_contain_text("At d = 2,")
    page.go_back()
    expect(page.locator(".strip").first).to_contain_text("at d = 16")


def test_a_space_learns_and_the_link_holds_beta_and_the_frame(new_page, site):
    page = new_page(f"{site}#page=learning&frame=18&beta=7")
    step, vae = page.get_by_text("Training step"), page.get_by_role("region", name="VAE")
    expect(page.get_by_role("alert")).to_contain_text("β, '7', is none of 0, 0.1")
    page.get_by_role("slider", name="β").press("End")
    page.reload()
    expect(step).to_have_text("Training step 512")
    page.get_by_role("button", name="Play").click()
    expect(step).to_have_text("Training step 600")
    expect(page).to_have_url(f"{site}#page=learning&beta=2")
    expect(vae).to_contain_text("Posterior collapseSentences that come back2.8%")
    vae.locator("canvas").hover(position={"x": 20, "y": 20})
    expect(vae.get_by_role("status")).to_contain_text("we ")


def test_a_students_sentences_become_a_map_that_outlasts_a_reload(new_page, on_map, site):
    page = new_page(f"{site}#page=your_text")
    for text, problem in [(" \n", "no sentence"), ("1\tA cat.\n2\tA dog.", "looks like a table")]:
        page.get_by_label("Sentences").fill(text)
        page.get_by_role("button", name="Make the map").click()
        expect(page.get_by_role("alert")).to_contain_text(problem)
    page.get_by_label("Sentences").fill(f"\ufeffA cat.\r\n\r\n A cat. \r\n我想喝茶。\n{ODD}")
    page.get_by_role("button", name="Make the map").click()
    mine = on_map(page)
    expect(mine.labels).to_have_count(3)
    page.reload()
    mine.fly("a cat.")
    expect(page.locator(".odds")).to_have_text("probability 0.5 · 1.0 bits")
    expect(new_page(page.url).get_by_role("alert")).to_contain_text("this browser does not have")
    mine.press("Share")
    expect(page.locator(".menu")).to_contain_text("no link can open this map")
    expect(page.locator(".menu input")).to_have_count(0)
    page.keyboard.press("Escape")
    follow(page, "Your text")
    page.get_by_label("Sentences").fill("A dog.")
    page.reload()
    expect(page.get_by_label("Sentences")).to_have_value("A dog.")
    expect(page.get_by_role("alert")).to_contain_text("replaces your earlier text, which begins")
    expect(page.get_by_role("button", name="Replace my earlier map")).to_be_visible()


def test_own_slides_follow_a_clicker_and_a_reload(new_page, on_map, site):
    page = new_page(f"{site}#page=tour")
    page.get_by_label("Links").fill("/baem")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 1: there is no page 'baem'")
    links = [f"<b>One</b> {site}#model=abc&sentence=BC", "/?model=abc&sentence=AA", "/compare"]
    page.get_by_label("Links").fill("\n".join(links))
    page.get_by_role("button", name="Play").click()
    shown = on_map(page)
    expect(page.get_by_role("status", name="Slide")).to_have_text("1/3 <b>One</b>")
    shown.fly("AC")
    expect(shown.sentence).to_have_text("AC")
    page.keyboard.press("ArrowRight")
    expect(shown.sentence).to_have_text("AA")
    page.reload()
    expect(shown.sentence).to_have_text("AA")
    page.keyboard.press("PageDown")
    expect(page.locator(".plot")).to_have_count(4)
    shown.press("End")
    follow(page, "Map")
    follow(page, "Slides")
    expect(page.get_by_label("Links")).to_have_value("\n".join(links))


def test_a_link_of_the_app_is_followed_or_else_the_site_says_why_not(new_page, site):
    page = new_page(f"{site}?model=abc&game=7")
    expect(page.get_by_label("Game", exact=True)).to_have_value("7")
    page.goto(f"{site}#/game?model=abc&game=8")
    expect(page.get_by_label("Game", exact=True)).to_have_value("8")
    app = Path(__file__).parents[2] / "app"
    names = [file.stem for file in (*app.glob("views/[a-z]*.py"), *app.glob("lab/pages/[a-z]*.py"))]
    every_page = quote("\n".join(f"/{name}" for name in ["beam", *names]))
    for link, message in [
        ("step=5", "Only the app has the guided tour"),
        ("step=2&slides=/game", "no step '2'"),
        ("section=planes&third=why", "Only the app reads the link's 'third'"),
        (f"page=beam&step=1&slides={every_page}", "Only the app has the page 'beam'"),
    ]:
        page.goto(f"{site}#{link}")
        expect(page.get_by_role("alert")).to_contain_text(message)
    expect(page.get_by_role("status", name="Slide")).to_contain_text(f"1/{len(names) + 1}")


def test_a_link_to_a_game_is_followed_and_the_menu_keeps_the_game(open_map, site):
    game = open_map(f"{site}#page=game&model=abc&game=7&click=0.9_0.1&click=0.1_0.1")
    expect(game.rows).to_have_count(2)
    game.page.goto(f"{site}#page=game&model=abc&game=7&click=0.9_0.1")
    expect(game.rows).to_have_count(1)
    for name in ("Game", "Map", "Game"):
        follow(game.page, name)
    expect(game.page.get_by_label("Game", exact=True)).to_have_value("7")
    expect(game.rows).to_have_count(1)


@pytest.mark.parametrize("host", ["site", "app"])
def test_an_embed_fills_its_frame_and_takes_the_wheel_only_after_a_click(
    open_map, root, site, host
):
    shared = open_map(f"{site}#model=abc" if host == "site" else "/?model=abc")
    shared.fly("BC")
    expect(shared.sentence).to_have_text("BC")
    shared.press("Share")
    code = shared.page.get_by_label("Or embed the map").input_value()
    (root / "course.html").write_text(f"<body style='height: 3000px'><h1>Week 1</h1>{code}")
    page = shared.page
    page.goto(site.replace("course/site/", "course.html"))
    frame, entries = page.frame_locator("iframe"), page.evaluate("history.length")
    expect(frame.get_by_role("status", name="Reading")).to_have_text("BC")
    expect(frame.get_by_role("link")).to_have_count(0)
    box, axis = frame.locator("canvas").bounding_box(), frame.locator(".axis.across")
    assert box["width"] > 900
    assert box["height"] > 350
    expect(frame.locator(".legend")).to_be_in_viewport(ratio=1)
    before = axis.inner_text()
    frame.locator("canvas").hover()
    page.mouse.wheel(0, 60)
    page.wait_for_function("scrollY === 60")
    assert axis.inner_text() == before
    frame.locator("canvas").click()
    page.mouse.wheel(0, -200)
    expect(axis).to_contain_text("showing")
    assert page.evaluate("[scrollY, history.length]") == [60, entries]


@pytest.fixture
def in_viewer(new_page):
    """Runs a function of the bundle's exports and of one value."""
    page, url = new_page("about:blank"), f"data:text/javascript,{quote(BUNDLE.read_bytes())}"
    return lambda function, value: page.evaluate(
        f"async ([url, value]) => ({function})(await import(url), value)", [url, value]
    )


def test_pasted_counts_are_those_that_python_makes(in_viewer):
    lines = ariel_core.load("questions").sample(4000, seed=0)
    lines += ["😀 ﬁne ＡＢ", "😀 ＡＢ", "我想喝茶。", "İyi, 3.5 mi?", "यह घर है।"]
    files = [pack(ariel_core.train(some, progress=False).language) for some in (["blank"], lines)]
    ours, theirs = in_viewer(
        """async ({counted, unpack}, [text, ...urls]) => {
          const [blank, full] = await Promise.all(
            urls.map(async (url) => unpack(await (await fetch(url)).arrayBuffer())));
          return [counted(text, blank, {}).card, full.card].map((card) => JSON.stringify(card));
        }""",
        ["\n".join(lines), *map(data_url, files)],
    )
    ours, theirs = json.loads(ours), json.loads(theirs)
    assert len(theirs["labels"]) > 1000
    assert ours["labels"] == theirs["labels"]
    assert sorted(ours["counts"]) == theirs["counts"]


def test_a_phone_gives_the_map_most_of_its_height(open_map, site, phone):
    visit = open_map(f"{site}#model=replies-coin&d=2&panel=closed", **phone)
    expect(visit.canvas).to_be_in_viewport(ratio=0.99)
    assert visit.canvas.bounding_box()["height"] >= 0.6 * phone["viewport"]["height"]
    visit.page.get_by_role("button", name="More").tap()
    expect(visit.page.get_by_label("Across", exact=True)).to_be_in_viewport(ratio=1)


def test_every_site_has_the_gallery(open_map, site):
    visit = open_map(f"{site}#model=abc")
    expect(visit.page.get_by_label("Model")).to_contain_text("abc: eight sentences")
    visit.choose("Model", "replies-coin")
    expect(visit.labels.filter(has_text="20.3%")).to_contain_text("Heads")
    visit.page.reload()
    expect(visit.page.locator(".introduction")).to_contain_text("The coin is loaded")
