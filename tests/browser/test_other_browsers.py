"""The main gestures on a saved map in Firefox and WebKit, which Selenium drives."""

import os
import shutil
import subprocess
import threading
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.mouse_button import MouseButton
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import ariel_core

ABC = ariel_core.load("abc", dim=2)
READING, PANEL = "[aria-label=Reading]", "[aria-label=Panel]"
WHOLE = [0, 1, 0, 1]
# WebKit's driver gives no `text` for the reading, although it is on the screen.
VISIBLE_TEXTS = """return [...document.querySelectorAll(arguments[0])]
    .filter(each => each.checkVisibility()).map(each => each.innerText.trim())"""


def program(*names):
    """Return the path of the first that is installed. Given a path, Selenium fetches nothing."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{names[0]} is not on the PATH.")
    return path


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)  # it starts sooner
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a virtual screen."""
    path = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}", "GDK_BACKEND": "x11"}
            display["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # a GPU is slow to emulate
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1280, 800)
        yield driver


class Visitor:
    """Uses a map. A place is a share of the way across the canvas, and a share of the way up."""

    def __init__(self, driver):
        self.driver = driver
        self.until(lambda: self.texts("canvas"))

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.driver.execute_script(VISIBLE_TEXTS, selector)

    def until(self, holds):
        """Wait until the condition holds and the map is at rest."""
        wait = WebDriverWait(self.driver, 25, poll_frequency=0.05)
        wait.until(lambda _: holds() and not self.texts("[aria-busy=true]"))

    def sees(self, selector, texts):
        self.until(lambda: self.texts(selector) == texts)

    def numbers(self, name):
        """Return the numbers that the address holds under this name, or None."""
        link = parse_qs(urlsplit(self.driver.current_url).fragment)
        return list(map(Fraction, link[name][0].split("_"))) if name in link else None

    @property
    def window(self):
        return self.numbers("window") or WHOLE

    def origin(self, across, up):
        canvas = self.find("canvas")
        size = canvas.size
        return canvas, round((across - 0.5) * size["width"]), round((0.5 - up) * size["height"])

    def at(self, *place):
        return ActionChains(self.driver, duration=0).move_to_element_with_offset(
            *self.origin(*place)
        )

    def drag(self, first, last, button):
        chain = self.at(*first)
        chain.w3c_actions.pointer_action.pointer_down(button)
        chain.move_to_element_with_offset(*self.origin(*last))
        chain.w3c_actions.pointer_action.pointer_up(button)
        chain.perform()

    def type(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()


@pytest.fixture(scope="module")
def saved_map(tmp_path_factory):
    folder = tmp_path_factory.mktemp("map")
    ABC.map().save(folder / "index.html")
    files = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def hover_and_click(visitor):
    for place in [(0.25, 0.4), (0.95, 0.1)]:
        visitor.at(*place).perform()
        visitor.sees("[role=tooltip] b", ABC.decode([place]))
        visitor.at(*place).click().perform()
        visitor.sees(READING, ABC.decode([place]))
        visitor.until(lambda at=place: visitor.numbers("point") == pytest.approx(at, abs=0.01))


def draw_a_line_and_close_its_list(visitor):
    view, ends = ABC.map(), [(0.1, 0.45), (0.95, 0.45)]
    view.line = ends
    visitor.drag(*ends, MouseButton.LEFT)
    visitor.sees("[aria-label='Sentences on the line'] .text", view.line_sentences)
    visitor.find(f"{PANEL} [role=tab][aria-selected=true]").click()
    visitor.type(Keys.ESCAPE)
    visitor.sees(PANEL, [])


def zoom_pan_and_undo(visitor):
    wheel = ScrollOrigin.from_element(*visitor.origin(0.25, 0.5))
    visitor.at(0.25, 0.5).scroll_from_origin(wheel, 0, -300).perform()
    visitor.until(lambda: visitor.window != WHOLE)
    left, right, bottom, top = zoomed = visitor.window
    width = right - left
    assert 0.2 < width < 0.6
    assert left + width / 4 == pytest.approx(0.25, abs=0.01)  # what was under the pointer stays
    visitor.drag((0.7, 0.5), (0.2, 0.5), MouseButton.RIGHT)
    panned = [left + width / 2, right + width / 2, bottom, top]
    visitor.until(lambda: visitor.window == pytest.approx(panned, abs=0.01))
    for window in (zoomed, WHOLE):
        visitor.type("z")
        visitor.until(lambda window=window: visitor.window == window)


def double_click(visitor):
    visitor.at(0.25, 0.4).double_click().perform()
    visitor.until(lambda: visitor.window != WHOLE)
    left, right, bottom, top = visitor.window
    assert left < 0.25 < right
    assert bottom < 0.4 < top
    assert (right - left) * (top - bottom) < 0.2


def search(visitor):
    visitor.find("[aria-label='Find a sentence']").click()
    visitor.type("bcc" + Keys.ENTER)
    visitor.sees(READING, ["BCC"])
    visitor.until(lambda: visitor.numbers("point"))
    assert ABC.decode([visitor.numbers("point")]) == ["BCC"]


def test_the_main_gestures_read_what_python_does(driver, saved_map):
    """Most share one visit, since loading the page takes longer than a gesture."""
    driver.get(saved_map)
    visitor = Visitor(driver)
    hover_and_click(visitor)
    draw_a_line_and_close_its_list(visitor)
    double_click(visitor)
    search(visitor)
    driver.get(saved_map)
    zoom_pan_and_undo(Visitor(driver))  # last, since WebKit's driver never releases a right button
