"""A map on a host that allows little: a content security policy, or a sandboxed frame."""

import pytest
from playwright.sync_api import expect

import ariel_core


@pytest.fixture
def hosted(new_page):
    def open_page(content, policy=""):
        page, headers = new_page("about:blank"), {"Content-Security-Policy": policy}
        reply = {"body": content, "content_type": "text/html", "headers": headers}
        page.route("http://localhost:9/", lambda route: route.fulfill(**reply))
        page.goto("http://localhost:9/")
        return page

    return open_page


def test_a_saved_map_needs_only_its_own_script_and_style(hosted, on_map, tmp_path):
    ariel_core.load("abc", dim=2).map().save(tmp_path / "map.html")
    content = (tmp_path / "map.html").read_bytes()
    policy = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'"
    saved = on_map(hosted(content, policy))
    expect(saved.labels).to_have_count(8)
    expect(saved.page.get_by_text("The map is loading")).to_be_hidden()
    saved.press("Share")
    saved.press("Save as PNG")
    expect(saved.alert).to_contain_text("img-src blob:")
    for stricter in ("default-src 'self'", "style-src 'self'"):
        expect(hosted(content, stricter).get_by_text("lacks 'unsafe-inline'")).to_be_visible()


def test_the_apps_embed_works_in_a_sandboxed_frame(new_page, address):
    page = new_page(f"{address}/_stcore/health")
    source = f"{address}/ariel/map#model=toy&colour=grammar&top_k=2&embed=1"  # it asks Python
    page.set_content(f'<iframe sandbox="allow-scripts" src="{source}" width="960" height="540">')
    frame = page.frame_locator("iframe")
    expect(frame.locator(".legend")).to_contain_text("ungrammatical")
    frame.get_by_label("Model").select_option("abc")
    expect(frame.get_by_role("listitem").first).to_contain_text("A")
    frame.get_by_role("searchbox").fill("BC")
    page.keyboard.press("Enter")
    expect(frame.get_by_role("status", name="Reading")).to_have_text("BC")
