"""The map in Chromium. Each time runs from the visitor's act to the painted frame.

All is cold: every click and zoom is on a place that the page has not been shown before.
"""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

from ariel_core.bundled import APP
from benchmarks.server import chromium, serving
from benchmarks.speed.tab import LABEL, Tab

HERE = Path(__file__).parent
TIMES = 15
GESTURES = 500
MODELS = ("questions", "toy")
_CHANGED = "it.textContent !== before"


def _button(page: Page) -> float:
    tab = Tab(page)
    press = page.locator(".stButton button").click
    return median(tab.timed(".stMain", _CHANGED, press) for _ in range(TIMES))


def _clicks(tab: Tab) -> float:
    """Time a click with the panel open, so that the sentence and all its cuts are drawn.

    No hover comes before it, which would have read the point already.
    """
    random = Random(0)
    tab.click(0.5, 0.5)
    tab.page.get_by_role("button", name="How it is decoded").click()
    places = [(random.random(), random.random()) for _ in range(TIMES)]
    is_read = f"{_CHANGED} && it.querySelector('.cuts')"
    return median(tab.timed("aside", is_read, partial(tab.tap, *at)) for at in places)


def _zooms(tab: Tab, is_done: str) -> float:
    """Time three dives of five turns of the wheel, each of which halves the window's sides."""
    random, times = Random(1), []
    for _ in range(3):
        tab.home()
        tab.point_at(random.uniform(0.2, 0.8), random.uniform(0.2, 0.8))
        times += [tab.timed(".pane", is_done, lambda: tab.wheel(-231)) for _ in range(5)]
    return median(times)


def _frames(tab: Tab, act: Callable[[], object]) -> float:
    """Return the 95th percentile of the time between frames, until the map is idle."""
    tab.page.evaluate("recordFrames()")
    act()
    tab.page.evaluate("settled()")
    return float(quantiles(tab.page.evaluate("stopFrames()"), n=20)[-1])


def _busy_frames(tab: Tab) -> float:
    """Time the frames while the worker fills in a view that is new to it."""
    random = Random(2)

    def dive() -> None:
        for _ in range(3):
            tab.wheel(-400)
            tab.page.evaluate("settled()")

    found = []
    for _ in range(5):
        tab.home()
        tab.point_at(random.uniform(0.2, 0.8), random.uniform(0.2, 0.8))
        found.append(_frames(tab, dive))
    return median(found)


def _choose_pan(tab: Tab) -> None:
    for name in ("More", "Pan", "Close the panel"):
        tab.page.get_by_role("button", name=name, exact=True).click()


def _panning_frames(tab: Tab) -> float:
    _choose_pan(tab)
    tab.point_at(0.5, 0.5)
    tab.wheel(-400)
    tab.settle()
    return _frames(tab, lambda: tab.drag((0.1, 0.2), (0.9, 0.8), steps=150))


def _painting(tab: Tab, words: str) -> float:
    tab.settle()
    tab.page.get_by_label("Words", exact=True).fill(words)
    enter = partial(tab.page.keyboard.press, "Enter")
    return tab.timed(".pane", f"it.dataset.painted === '{words}'", enter)


def _first_paint(tab: Tab) -> float:
    tab.page.get_by_role("button", name="Measure").click()
    return median(_painting(tab, word) for word in ("red", "the", "wood", "blue", "table"))


def _measuring_frames(tab: Tab) -> float:
    """Time the frames of a drag while the worker estimates a probability."""
    _choose_pan(tab)
    tab.page.get_by_role("button", name="Measure").click()
    tab.wheel(-400)
    _painting(tab, "red")
    return _frames(tab, lambda: tab.drag((0.1, 0.2), (0.9, 0.8), steps=150))


def _long_visit(tab: Tab) -> tuple[int, list[int], int]:
    """Make many random gestures, and return the messages to the server and the tab's megabytes.

    Those are what it keeps after each fifth, and the most that it had with its garbage.
    """
    random, kept, most = Random(3), [], 0
    tab.messages = 0
    for n in range(1, GESTURES + 1):
        tab.any_gesture(random)
        tab.page.wait_for_timeout(100)
        if n % (GESTURES // 5) == 0:
            tab.settle()
            most = max(most, tab.megabytes())
            tab.collect_garbage()
            kept.append(tab.megabytes())
    return tab.messages, kept, most


def _timings(browser: Browser, url: str, model: str) -> dict[str, float]:
    new_label = "[...it.querySelectorAll('li')].some(li => !before.includes(li.textContent))"
    timers: dict[str, Callable[[Tab], float]] = {
        "click": _clicks,
        "boxes": lambda tab: _zooms(tab, "it.dataset.hasBoxes === 'true'"),
        "landmarks": lambda tab: _zooms(tab, f"it.dataset.hasBoxes === 'true' && {new_label}"),
        "idle": lambda tab: _frames(tab, lambda: tab.page.wait_for_timeout(2000)),
        "busy": _busy_frames,
        "pan": _panning_frames,
        "paint": _first_paint,
        "measuring": _measuring_frames,
    }
    found = {}
    for name, timer in timers.items():
        with Tab.on_map(browser, url, model) as tab:
            found[name] = timer(tab)
    return found


def _start(browser: Browser, script: Path, ready: str) -> float:
    """Return the seconds from the command to the first visitor's page."""
    began = time.perf_counter()
    with serving(script) as server, Tab.open(browser, server.url, ready):
        return time.perf_counter() - began


def rows() -> Iterator[list[str]]:
    with chromium() as browser:
        with serving(HERE / "pages" / "button.py") as bare, serving() as app:
            with Tab.open(browser, bare.url, ".presses") as tab:
                button = _button(tab.page)
            found = [_timings(browser, app.url, model) for model in MODELS]
            visits = []
            for model in MODELS:
                with Tab.on_map(browser, app.url, model) as tab:
                    visits.append(_long_visit(tab))
        starts = [(HERE / "pages" / "imports_torch.py", ".ready"), (APP / "main.py", LABEL)] * 5
        times = [_start(browser, *start) for start in starts]
    print(f"button {button:.0f} ms;", *zip(MODELS, found, strict=True), file=sys.stderr)

    def ratios(name: str, beside: str = "") -> list[str]:
        return [f"{ms[name] / (ms[beside] if beside else button):.2f}×" for ms in found]

    gestures = f"{GESTURES} gestures"
    yield [f"messages to the server in {gestures}", "–", *(str(n) for n, *_ in visits)]
    yield ["click to the full reading", "a bare button's round trip", *ratios("click")]
    yield ["zoom to the first finer boxes", "the same", *ratios("boxes")]
    yield ["zoom to the first new landmark", "the same", *ratios("landmarks")]
    painting = ratios("paint", "boxes")
    yield ["words to their first painted regions", "that first zoom", *painting]
    frame = "95th percentile frame"
    yield [f"{frame}, while the worker is busy", "an idle frame", *ratios("busy", "idle")]
    yield [f"{frame}, in a drag", "the same", *ratios("pan", "idle")]
    yield [f"{frame}, in a drag while measuring", "the same", *ratios("measuring", "idle")]
    kept = (", ".join(map(str, megabytes)) for _, megabytes, _ in visits)
    work = f"the MB that the tab keeps, after each fifth of {gestures}"
    yield [work, "–", *kept]
    yield ["its most MB, with garbage", "–", *(str(most) for *_, most in visits)]
    start = f"{median(times[1::2]) / median(times[::2]):.2f}×"
    yield ["start to a map with sentences", "a page that imports torch", start, "–"]
