"""The real app in real Chromium."""

import os
import shutil
import socket
import subprocess
import sys
import time
from fractions import Fraction
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from ariel_core.bundled import PRETRAINED
from ariel_core.search.window import Range

expect.set_options(timeout=25_000)
SMALL_JOBS = str(Path(__file__).with_name("small_jobs"))
# The shell opens a page in half the time, since it builds no window around it.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


def wait_for(port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                break
        time.sleep(0.1)


@pytest.fixture
def serve():
    """Starts a command that is made from a free port, and gives its address when it listens."""
    processes = []

    def start(command, **options):
        port = free_port()
        processes.append(subprocess.Popen(list(map(str, command(port))), **options))
        wait_for(port)
        return f"http://localhost:{port}"

    yield start
    for process in processes:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:  # Jupyter may never stop while a kernel restarts
            process.kill()


class Server:
    """`ariel app`, started from a folder that has nothing to do with the project."""

    def __init__(self, folder, *options):
        self.port = free_port()
        self.folder, self.url = folder, f"http://localhost:{self.port}"
        self.options = [f"--server.port={self.port}", "--server.headless=true", *options]

    def start(self):
        command = [sys.executable, "-m", "ariel_core", "app", *self.options]
        paths = os.pathsep.join(filter(None, [SMALL_JOBS, os.environ.get("PYTHONPATH")]))
        environment = os.environ | {"PYTHONPATH": paths}
        self.process = subprocess.Popen(command, cwd=self.folder, env=environment)
        wait_for(self.port)

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("cwd"))
    server.start()
    yield server.url
    server.stop()


@pytest.fixture
def own_server(tmp_path):
    """One that a test may stop. It has a teacher's model, and serves the app below a path."""
    shutil.copytree(PRETRAINED / "abc", tmp_path / "week 1")
    server = Server(tmp_path, "--server.baseUrlPath=course/ariel", "--model", "week 1")
    server.url += "/course/ariel"
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def chromium():
    """The one named by $CHROMIUM, or on the PATH, or else Playwright's own."""
    names = (os.environ.get("CHROMIUM", ""), *BROWSERS)
    path = next(filter(None, map(shutil.which, names)), None)
    install = [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"]
    if path is None and subprocess.run(install, check=False).returncode:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("No Chromium was found or could be fetched. Install it, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def motion():
    """A move ends sooner without its glide. The tests of hurried gestures override this."""
    return "reduce"


@pytest.fixture
def new_page(chromium, motion, request):
    """Opens a page as a new visitor. A script error or a request to the outside fails the test.

    The app is started only for a path within it.
    """
    faults, contexts = [], []

    def check(sent):
        if sent.url.startswith("http") and urlsplit(sent.url).hostname != "localhost":
            faults.append(sent.url)

    def open_page(path="", **options):
        options.setdefault("viewport", {"width": 1280, "height": 720})
        options.setdefault("reduced_motion", motion)
        base = None if urlsplit(path).scheme else request.getfixturevalue("address")
        contexts.append(chromium.new_context(base_url=base, **options))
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


UPRIGHT = {"viewport": {"width": 390, "height": 664}, "has_touch": True, "is_mobile": True}
ON_ITS_SIDE = UPRIGHT | {"viewport": {"width": 750, "height": 342}}


@pytest.fixture(params=[UPRIGHT, ON_ITS_SIDE], ids=["upright", "on its side"])
def phone(request):
    return request.param


class Map:
    """A page with a map, used as a visitor would."""

    def __init__(self, page):
        self.page = page
        self.canvas = page.locator("canvas").first
        self.search = page.get_by_role("searchbox", name="Find a sentence")
        self.sentence = page.get_by_role("status", name="Reading")
        self.labels = page.get_by_role("list", name="Sentences in view").get_by_role("listitem")
        self.rows = page.locator(".rows .text")
        self.alert = page.get_by_role("alert")
        self.tip = page.get_by_role("tooltip").locator("b")
        expect(self.canvas).to_be_visible(timeout=150_000)
        self.settle()

    def settle(self):
        """Wait until every move is made, and the map has all its labels."""
        running = "[data-test-script-state]:not([data-test-script-state=notRunning])"
        expect(self.page.locator(running)).to_have_count(0)
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0, timeout=150_000)

    @property
    def link(self):
        """The address, once the map has stopped and has written it."""
        self.settle()
        self.page.wait_for_timeout(200)
        url = urlsplit(self.page.evaluate("location.href"))
        return parse_qs(url.query or url.fragment)

    @property
    def window(self):
        ends = list(map(Fraction, self.link.get("window", ["0_1_0_1"])[0].split("_")))
        return Range(*ends[:2]), Range(*ends[2:])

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

    def enter(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def fly(self, sentence):
        self.enter("Find a sentence", sentence)

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(option)


@pytest.fixture
def on_map():
    return Map


@pytest.fixture
def open_map(new_page):
    return lambda path="", **options: Map(new_page(path, **options))


@pytest.fixture
def open_plain_map(open_map):
    """The viewer without Streamlit, which opens sooner. Its map is the size of the app's."""
    return lambda link="", **options: open_map(
        f"/ariel/map#{link}", viewport={"width": 1254, "height": 659}, **options
    )
