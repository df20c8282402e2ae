"""The real app in real Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from explorer import link

expect.set_options(timeout=25_000)


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """`ariel app`, started from a folder that has nothing to do with the project."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = ["-m", "ariel_core", "app", f"--server.port={port}", "--server.headless=true"]
    with subprocess.Popen([sys.executable, *command], cwd=tmp_path_factory.mktemp("cwd")) as server:
        try:
            for _ in range(600):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield f"http://localhost:{port}"
        finally:
            server.kill()


@pytest.fixture(scope="session")
def chromium():
    """The one named by $CHROMIUM, or on the PATH, or else Playwright's own."""
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    install = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    if path is None and subprocess.run(install, check=False).returncode:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium was found or could be fetched. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def new_page(chromium, address):
    """Opens a page as a new visitor. A script error or a request to the outside fails the test."""
    faults, contexts = [], []

    def check(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "localhost":
            faults.append(request.url)

    def open_page(path="", **options):
        options.setdefault("viewport", {"width": 1280, "height": 720})
        contexts.append(chromium.new_context(base_url=address, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(25_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", check)
        page.goto(path or "/")
        return page

    yield open_page
    for context in contexts:
        faults += context.pages[0].get_by_test_id("stException").all_inner_texts()
        context.close()
    assert faults == []


class Map:
    """The map page, used as a visitor would."""

    def __init__(self, page):
        self.page = page
        self.canvas = page.locator("canvas")
        self.sentence = page.locator(".sentence")
        self.rows = page.locator(".rows .text")
        self.alert = page.locator(".notice[role=alert]")
        expect(page.locator(".legend .key").first).to_be_visible()
        self.settle()

    def settle(self):
        expect(self.page.locator(".map")).to_have_attribute("aria-busy", "false", timeout=150_000)
        expect(self.page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        self.page.wait_for_function(
            "map => !map.map.flight", arg=self.page.locator(".map").element_handle()
        )

    @property
    def view(self):
        self.settle()
        return link.read(parse_qs(urlsplit(self.page.evaluate("location.href")).query))

    def hover(self, across, up):
        box = self.canvas.bounding_box()
        self.page.mouse.move(
            box["x"] + across * box["width"], box["y"] + (1 - up) * box["height"], steps=3
        )

    def drag(self, first, *others):
        self.hover(*first)
        self.page.mouse.down()
        for place in others:
            self.hover(*place)
        self.page.mouse.up()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def open_panel(self, name):
        self.page.locator(".st-key-tab").get_by_text(name, exact=True).click()

    def fly(self, sentence):
        self.page.get_by_label("Type a sentence").fill(sentence)
        self.press("Fly")

    def choose(self, key, option):
        self.page.locator(f".st-key-{key}").get_by_role("combobox").click()
        self.page.get_by_role("option", name=option).first.click()


@pytest.fixture
def on_map():
    return Map
