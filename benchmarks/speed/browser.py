"""The map in Chromium. Each time runs from the visitor's act to the painted frame.

All is cold: every click and zoom is on a place that the page has not been shown before.
"""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import TypeVar

import numpy as np
from playwright.sync_api import Browser

from ariel_core.bundled import APP
from benchmarks.server import chromium, serving
from benchmarks.speed.tab import LABEL, Tab

T = TypeVar("T")
HERE = Path(__file__).parent
TIMES = 15
GESTURES = 500
MODELS = ("questions", "toy")
_CHANGED = "it.textContent !== before"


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


def _painting(tab: Tab, words: str) -> float:
    tab.settle()
    tab.page.get_by_label("Words", exact=True).fill(words)
    enter = partial(tab.page.keyboard.press, "Enter")
    return tab.timed(".pane", f"it.dataset.painted === '{words}'", enter)


def _first_paint(tab: Tab) -> float:
    tab.press("Measure")
    return median(_painting(tab, word) for word in ("red", "the", "wood", "blue", "table"))


def _measuring_frames(tab: Tab) -> float:
    """Time the frames of a drag while the worker estimates a probability."""
    tab.press("More", "Pan", "Close the panel", "Measure")
    tab.wheel(-400)
    _painting(tab, "red")
    return _frames(tab, lambda: tab.drag((0.1, 0.2), (0.9, 0.8), steps=150))


def _long_visit(tab: Tab) -> list[str]:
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
            tab.page.request_gc()  # the worker's garbage is left to the browser
            tab.page.wait_for_timeout(1000)
            kept.append(tab.megabytes())
    return [str(tab.messages), ", ".join(map(str, kept)), str(most)]


_BOXES = "it.dataset.hasBoxes === 'true'"
_LABEL = f"{_BOXES} && [...it.querySelectorAll('li')].some(li => !before.includes(li.textContent))"
_BUTTON, _IDLE = "a bare button's round trip", "an idle frame"
_ZOOM = "zoom to the first finer boxes"
# Each row has its timer, and the row or baseline that it is set against.
_ROWS: dict[str, tuple[Callable[[Tab], float], str]] = {
    "click to the full reading": (_clicks, _BUTTON),
    _ZOOM: (partial(_zooms, is_done=_BOXES), _BUTTON),
    "zoom to the first new label": (partial(_zooms, is_done=_LABEL), _BUTTON),
    "words to their first painted regions": (_first_paint, _ZOOM),
    "95th percentile frame, while the worker is busy": (_busy_frames, _IDLE),
    "the same, in a drag while measuring": (_measuring_frames, _IDLE),
}


def first_screen(model: str) -> str:
    """Time a link to 20 labels on a map, against `questions`: the median of seven, in turns."""
    times, twenty = [], "document.querySelectorAll('.labels li, .overlay .name').length >= 20"
    with chromium() as browser, serving() as app:
        for name in [model, "questions"] * 8:
            began, link = time.perf_counter(), f"/ariel/map#model={name}&d=2&window=0_1_0_1"
            with Tab.open(browser, app.url + link, ".pane") as tab:
                tab.page.wait_for_function(twenty)
                times.append(time.perf_counter() - began)
    return f"{median(times[2::2]) / median(times[3::2]):.2f}×"


def _start(browser: Browser, script: Path, ready: str) -> float:
    """Return the seconds from the command to the first visitor's page."""
    began = time.perf_counter()
    with serving(script) as server, Tab.open(browser, server.url, ready):
        return time.perf_counter() - began


def rows() -> Iterator[list[str]]:
    with chromium() as browser:
        with serving(HERE / "pages/button.py") as bare, serving() as app:
            with Tab.open(browser, bare.url, ".presses") as tab:
                press = partial(tab.press, "Press")
                button = median(tab.timed(".stMain", _CHANGED, press) for _ in range(TIMES))

            def on_each_map(act: Callable[[Tab], T]) -> Iterator[T]:
                for model in MODELS:
                    link = f"{app.url}/?model={model}&d=2&at=0.5x2&window=0_1_0_1"
                    with Tab.open(browser, link, LABEL) as tab:
                        tab.settle()
                        yield act(tab)

            idle = on_each_map(lambda tab: _frames(tab, lambda: tab.page.wait_for_timeout(2000)))
            found = {_BUTTON: [button] * len(MODELS), _IDLE: list(idle)}
            for work, (timer, beside) in _ROWS.items():
                found[work] = list(on_each_map(timer))
                yield [work, beside, *(f"{x:.2f}×" for x in np.divide(found[work], found[beside]))]
            works = "messages to the server", "MB kept, after each fifth", "most MB, with garbage"
            for work, *cells in zip(works, *on_each_map(_long_visit), strict=True):
                yield [f"{GESTURES} gestures: {work}", "–", *cells]
        starts = [(HERE / "pages/imports_torch.py", ".ready"), (APP / "main.py", LABEL)] * 5
        times = [_start(browser, *start) for start in starts]
    start = f"{median(times[1::2]) / median(times[::2]):.2f}×"
    yield ["start to a map with sentences", "a page that imports torch", start, "–"]
