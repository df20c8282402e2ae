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

import ariel_core
from ariel_core.bundled import PRETRAINED
from ariel_core.search.window import Range

expect.set_options(timeout=25_000)
SMALL_JOBS = str(Path(__file__).with_name("small_jobs"))
# The shell opens a page in half the time, since it builds no window around it.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Most pages live for a second, which is too short for early optimising and collecting to pay.
V8_FLAGS = (
    "--no-maglev --invocation-count-for-turbofan=30000 --no-flush-bytecode "
    "--min-semi-space-size=32 --initial-old-space-size=400 --single-threaded-gc"
)
LAPTOP = {"width": 1280, "height": 720}
PLAIN = {"width": 1254, "height": 659}  # in which the plain map is as large as the app's
SMALL = {"width": 800, "height": 480}  # a map's search takes time in proportion to its area
BLANK = "/_stcore/health"  # a page of the app's own origin that runs no script
RUNNING = "[data-test-script-state]:not([data-test-script-state=notRunning])"
# The viewer may put off writing the address for 150 ms, and timers fire in their order.
ADDRESS = "new Promise(resolve => setTimeout(() => resolve(location.href), 160))"
ZOO = """
S -> 'is' 'that' Animal 'in' 'a' Thing '?'
Animal -> 'ape' | 'bat' | 'cat' | 'dog' | 'eel' | 'fox' | 'gnu' | 'hen' | 'yak'
Thing -> 'bag' | 'box' | 'bus' | 'car' | 'cot' | 'hat' | 'hut' | 'net' | 'van'
"""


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
        hub_models = ["distilbert/distilgpt2", self.folder / "tiny", self.folder / "tiny-chat"]
        environment = os.environ | {
            "PYTHONPATH": paths,
            "HOLDING_JOBS": str(self.folder / "holding jobs"),
            "ARIEL_HUB_MODELS": ",".join(map(str, hub_models)),
        }
        self.process = subprocess.Popen(command, cwd=self.folder, env=environment)
        wait_for(self.port)

    def stop(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="session")
def app_folder(tmp_path_factory):
    """Where the app is started. It holds a teacher's models, and only Python can run "zoo"."""
    folder = tmp_path_factory.mktemp("cwd")
    shutil.copytree(PRETRAINED / "abc", folder / "week 1")
    ariel_core.from_grammar(ZOO).save(folder / "zoo")
    return folder


@pytest.fixture(scope="session")
def address(app_folder):
    server = Server(app_folder, "--model", "week 1", "--model", "zoo")
    server.start()
    yield server.url
    server.stop()


@pytest.fixture(scope="module")
def own_server(app_folder):
    """One that a test may stop and start again. It serves the app below a path."""
    server = Server(app_folder, "--server.baseUrlPath=course/ariel", "--model", "zoo")
    server.url += "/course/ariel"
    server.start()
    yield server
    server.stop()


@pytest.fixture
def holding_jobs(app_folder):
    """No training or recording can finish until the test ends, or calls this to release them."""
    (flag := app_folder / "holding jobs").touch()
    yield flag.unlink
    flag.unlink(missing_ok=True)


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
        yield playwright.chromium.launch(executable_path=path, args=[f"--js-flags={V8_FLAGS}"])


@pytest.fixture
def motion():
    """A move ends sooner without its glide. The tests of hurried gestures override this."""
    return "reduce"


class Tab:
    """A page in a context of its own. It notes script errors, and requests to the outside."""

    def __init__(self, chromium, **options):
        self.context = chromium.new_context(**options)
        self.page, self.faults = self.context.new_page(), []
        self.page.set_default_timeout(25_000)
        self.page.on("pageerror", lambda error: self.faults.append(error))
        self.page.on("request", self.check)

    def check(self, sent):
        if sent.url.startswith("http") and urlsplit(sent.url).hostname != "localhost":
            self.faults.append(sent.url)

    def forget_the_visitor(self):
        """Clear the app's cookies, storage and history. The browser's caches stay."""
        self.page.goto(BLANK)
        self.page.evaluate("localStorage.clear(), sessionStorage.clear()")
        self.context.clear_cookies()
        self.page.mouse.move(0, 0)
        devtools = self.context.new_cdp_session(self.page)
        devtools.send("Page.resetNavigationHistory")
        devtools.detach()


@pytest.fixture(scope="session")
def spare_tabs():
    """Tabs that earlier tests have left. One that has shown the app opens it in half the time."""
    return []


@pytest.fixture
def new_page(chromium, spare_tabs, motion, request):
    """Opens a page as a new visitor. A script error or a request to the outside fails the test.

    The app is started only for a path within it. Such a page may have a tab that was used before,
    unless it is given Playwright's options for a new context.
    """
    own_tabs, lent_tabs, failures = [], [], request.session.testsfailed

    def open_page(path="/", *, viewport=LAPTOP, reduced_motion=motion, **options):
        viewport = SMALL if request.node.get_closest_marker("small_window") else viewport
        base = None if urlsplit(path).scheme else request.getfixturevalue("address")
        if base and not options:
            lent_tabs.append(
                tab := spare_tabs.pop() if spare_tabs else Tab(chromium, base_url=base)
            )
            tab.page.set_viewport_size(viewport)
        else:
            own_tabs.append(tab := Tab(chromium, base_url=base, viewport=viewport, **options))
        tab.page.emulate_media(reduced_motion=reduced_motion)
        tab.page.goto(path)
        return tab.page

    yield open_page
    faults = []
    for tab in reversed(lent_tabs + own_tabs):
        faults += tab.faults + tab.page.get_by_test_id("stException").all_inner_texts()
        if tab in own_tabs or faults or request.session.testsfailed > failures:
            tab.context.close()
        else:
            tab.forget_the_visitor()
            spare_tabs.append(tab)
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
        self.wait_for_the_map()

    def wait_for_the_map(self):
        self.canvas.wait_for(timeout=150_000)
        self.settle()

    def go(self, path):
        """Load another address in the same tab, which is quicker than opening a second."""
        self.page.goto(path)
        self.wait_for_the_map()

    def wait_until_gone(self, selector):
        """Unlike `expect`, which soon looks only twice a second, this goes on looking often."""
        deadline = time.monotonic() + 150
        while self.page.locator(selector).count():
            assert time.monotonic() < deadline, f"The page still has {selector}"
            time.sleep(0.05)

    def settle(self):
        """Wait until every move is made, and the map has all its labels."""
        self.wait_until_gone(f"{RUNNING}, [aria-busy=true]")

    @property
    def link(self):
        """The address, once every move is made and written there. Labels may be still to come."""
        self.wait_until_gone(f"{RUNNING}, [aria-busy=true]:not(.pane)")
        url = urlsplit(self.page.evaluate(ADDRESS))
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

    def open_settings(self):
        if not self.page.get_by_label("Colour by").is_visible():
            self.press("More")

    def choose_tool(self, name):
        """Choose what a drag does, and close the side panel again."""
        self.open_settings()
        self.press(name)
        self.press("Close the panel")
        self.settle()

    def set_dim(self, text):
        self.open_settings()
        self.enter("Dimension d", text)

    def fly(self, sentence):
        self.enter("Find a sentence", sentence)

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(option)


@pytest.fixture
def on_map():
    return Map


@pytest.fixture
def open_map(new_page):
    return lambda path="/", **options: Map(new_page(path, **options))


@pytest.fixture
def open_plain_map(open_map):
    """The viewer without Streamlit, which opens sooner."""
    return lambda link="", **options: open_map(f"/ariel/map#{link}", viewport=PLAIN, **options)
