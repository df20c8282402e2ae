"""A tab of Chromium, with the gestures that the benchmarks make and the meters that they read."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, Page

LABEL = ".labels li"
Place = tuple[float, float]  # shares of the map, from its top left
_SENTENCES = ["is it red?", "is it a tiny lamp?", "is the thing made of wood?", "is it a piano?"]


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.messages = 0  # to the server, by HTTP or over Streamlit's websocket

    @staticmethod
    @contextmanager
    def open(browser: Browser, url: str, ready: str) -> Iterator["Tab"]:
        with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
            tab = Tab(page)
            page.add_init_script(path=Path(__file__).with_name("watch.js"))
            page.on("request", lambda _: tab._count())
            page.on("websocket", lambda socket: socket.on("framesent", lambda _: tab._count()))
            page.goto(url)
            page.locator(ready).first.wait_for()
            yield tab

    def _count(self) -> None:
        self.messages += 1

    def settle(self) -> None:
        self.page.wait_for_timeout(100)
        self.page.locator("[aria-busy=true]").first.wait_for(state="detached")

    def timed(self, watched: str, is_done: str, act: Callable[[], object]) -> float:
        """Return the milliseconds from an act to the frame in which it is done.

        `is_done` is JavaScript about the watched element `it`, and the text that it had `before`.
        """
        self.settle()
        self.page.wait_for_timeout(300)
        script = f"it => {{ const before = it.textContent; timeUntil(() => {is_done}) }}"
        self.page.locator(watched).evaluate(script)
        act()
        return float(self.page.evaluate("timing"))

    def megabytes(self) -> int:
        """Return the private memory of the tab's process, its worker included. It needs Linux."""
        assert self.page.context.browser
        session = self.page.context.browser.new_browser_cdp_session()
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        statuses = (Path(f"/proc/{p['id']}/status") for p in processes if p["type"] == "renderer")
        sizes = (re.findall(r"RssAnon:\s*(\d+)", status.read_text())[0] for status in statuses)
        return max(map(int, sizes)) * 1024 // 10**6

    def press(self, *names: str) -> None:
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).click()

    def _pixel(self, across: float, down: float) -> tuple[float, float]:
        box = self.page.locator("canvas").bounding_box()
        assert box
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def point_at(self, across: float, down: float) -> None:
        self.page.mouse.move(*self._pixel(across, down))

    def click(self, across: float, down: float) -> None:
        self.page.mouse.click(*self._pixel(across, down))

    def tap(self, across: float, down: float) -> None:
        """Click with no move of the mouse before it."""
        x, y = self._pixel(across, down)
        session = self.page.context.new_cdp_session(self.page)
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            session.send("Input.dispatchMouseEvent", event)

    def wheel(self, pixels: float) -> None:
        self.page.mouse.wheel(0, pixels)

    def drag(self, first: Place, last: Place, steps: int = 4) -> None:
        self.point_at(*first)
        self.page.mouse.down()
        self.page.mouse.move(*self._pixel(*last), steps=steps)
        self.page.mouse.up()

    def home(self) -> None:
        whole = self.page.get_by_role("button", name="Whole map")
        if whole.count():
            whole.click()
        self.settle()

    def any_gesture(self, random: Random) -> None:
        here, there = ((random.random(), random.uniform(0, 0.8)) for _ in range(2))
        self.point_at(*here)
        match random.choice(["hover", "click", "zoom", "zoom", "pan", "line", "flight"]):
            case "click":
                self.click(*here)
            case "zoom":
                self.wheel(random.choice([-300, 300]))
            case "pan":
                self.page.locator("canvas").press(random.choice(["ArrowLeft", "ArrowUp"]))
            case "line":
                self.drag(here, there)
            case "flight":
                self.page.get_by_role("searchbox").fill(random.choice(_SENTENCES))
                self.page.keyboard.press("Enter")
