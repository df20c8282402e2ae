from playwright.sync_api import expect


def test_hover_click_draw_and_type(new_page):
    page = new_page("/compare")
    expect(page.locator("canvas")).to_have_count(12)
    expect(page.locator(".card").last).to_contain_text("n·d = 21 × 16")
    ariel, vae = page.locator(".st-key-random-AriEL"), page.locator(".st-key-random-VAE")
    ariel.locator("canvas").hover()
    expect(ariel.locator(".hover")).to_contain_text("is ")
    ariel.locator("canvas").click(position={"x": 3, "y": 3})  # outside every dot
    expect(page.locator(".rows li")).to_have_count(1)
    corners = {"source_position": {"x": 20, "y": 20}, "target_position": {"x": 250, "y": 200}}
    vae.locator("canvas").drag_to(vae.locator("canvas"), **corners)
    expect(page.locator(".rows").nth(1).locator("mark").first).to_be_visible()
    page.get_by_label("Place a sentence").fill("Is it a tiny piano?")
    page.keyboard.press("Enter")
    stars = page.locator(".rows li", has_text="★")
    expect(stars).to_have_count(4)
    expect(stars.first).to_contain_text("is it a tiny piano ?exact")


def test_the_other_sections_and_languages(new_page):
    page = new_page("/compare")
    page.get_by_text("Sentences", exact=True).click()
    page.get_by_label("From", exact=True).fill("is it red ?")
    page.keyboard.press("Enter")
    expect(page.locator(".rows .text", has_text="is it red ?").first).to_be_visible()
    page.get_by_text("Metrics", exact=True).click()
    expect(page.locator("tr", has_text="PAU")).to_contain_text("53.1")
    expect(page.locator(".js-plotly-plot")).to_have_count(2)
    page.get_by_text("Questions, d = 16").click()
    expect(page.locator("tr", has_text="reconstruction test")).to_contain_text("92.56")
    expect(page.get_by_text("stand in for GuessWhat?!")).to_be_visible()


def test_interpolation_is_read_and_recomputed(new_page):
    page = new_page("/interpolation")
    expect(page.get_by_text("published floor, 0.746")).to_be_visible()
    page.get_by_text("Read it").click()
    expect(page.get_by_text("Line 1 has diversity")).to_be_visible()
    page.get_by_label("Lines", exact=True).fill("2")
    page.get_by_label("Points on a line").fill("3")
    page.get_by_role("button", name="Recompute").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("Means of 2 lines")).to_be_visible(timeout=120_000)
    expect(page.locator(".rows li")).to_have_count(3)
