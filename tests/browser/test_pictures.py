"""Saving a picture, and reading one without a mouse."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect


@pytest.mark.parametrize(("path", "suffix"), [("/compare", ".png"), ("/how_it_works", ".svg")])
def test_pictures_are_saved(new_page, path, suffix):
    page = new_page(path)
    expect(page.locator(".plot, .modebar").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("Save|Download plot")).first.click()
    assert download.value.suggested_filename.endswith(suffix)
    if suffix == ".png":
        picture = Image.open(download.value.path())
        assert picture.width > 500
        assert picture.getcolors(100) is None


def test_the_keyboard_reads_a_scatter_plot(new_page):
    page = new_page("/compare")
    page.locator("canvas").first.press("ArrowUp")
    expect(page.locator(".plot output").first).to_contain_text("is ")
