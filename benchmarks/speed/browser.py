"""The map in Chromium. Each time runs from the release of the mouse to the painted frame.

Cold is a view or point that the server has not computed before, and warm is one that it has.
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles

from playwright.sync_api import Browser, Page

from ariel_core.bundled import APP
from benchmarks.server import chromium, serving

HERE = Path(__file__).parent
TIMES = 15
# In this slice of `toy` at d = 16, nearly all is in slabs too thin to draw.
UNDRAWN = "/?window=0.1_0.4_0.5_0.95"


def _open(browser: Browser, url: str, ready: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.add_init_script(path=HERE / "watch.js")
    page.goto(url)
    page.locator(ready).first.wait_for()
    return page


def _timed(page: Page, watched: str, is_done: str, act: Callable[[], None]) -> float:
    """`is_done` is JavaScript about the element `it` and the text that it had `before`."""
    page.wait_for_timeout(400)
    script = f"it => {{ const before = it.textContent; timeUntil(() => {is_done}) }}"
    page.locator(watched).evaluate(script)
    act()
    return float(page.evaluate("timing"))


def _click(page: Page, target: str, across: float = 0.5, up: float = 0.5) -> Callable[[], None]:
    box = page.locator(target).first.bounding_box()
    assert box
    page.mouse.move(box["x"] + across * box["width"], box["y"] + up * box["height"])

    def press() -> None:
        page.mouse.down()
        page.mouse.up()

    return press


def _button(page: Page) -> float:
    changed, press = "it.textContent !== before", _click(page, ".stButton button")
    return median(_timed(page, ".stMain", changed, press) for _ in range(TIMES))


def _clicks(page: Page, watched: str) -> float:
    random, whole = Random(0), "it.textContent !== before && !it.textContent.endsWith('…')"
    places = [(random.uniform(0.02, 0.3) + 0.65 * (i % 2), random.random()) for i in range(TIMES)]
    return median(_timed(page, watched, whole, _click(page, "canvas", *at)) for at in places)


def _zooms(page: Page) -> float:
    """In from the whole slice, so each step has finer boxes than the one before."""
    times = []
    for _ in range(6):
        press = _click(page, "[aria-label='Zoom in']")
        answered = "it.getAttribute('aria-busy') === 'false' && it.textContent !== before"
        times.append(_timed(page, ".map", answered, press))
    return median(times)


def _frame_gap(page: Page, *, panning: bool) -> float:
    """The 95th percentile of the time between frames."""
    page.get_by_role("button", name="Pan", exact=True).click()
    box = page.locator("canvas").bounding_box()
    assert box
    page.mouse.move(box["x"] + 100, box["y"] + 100)
    page.evaluate("recordFrames()")
    if panning:
        page.mouse.down()
        page.mouse.move(box["x"] + 700, box["y"] + 300, steps=150)
        page.mouse.up()
    else:
        page.wait_for_timeout(1000)
    return float(quantiles(page.evaluate("stopFrames()"), n=20)[-1])


def _start(browser: Browser, script: Path, ready: str) -> list[float]:
    """From the command to the first visitor's page, and then the second visitor's page."""
    began, times = time.perf_counter(), []
    with serving(script) as server:
        for _ in range(2):
            page = _open(browser, server.url, ready)
            times.append(time.perf_counter() - began)
            page.close()
            began = time.perf_counter()
    return times


def rows() -> Iterator[list[str]]:
    found: dict[str, list[float]] = {}
    with chromium() as browser:
        with serving(HERE / "pages" / "button.py") as bare, serving() as app:
            for _ in ("cold", "warm"):
                for name, url, ready, measure in _ROUND_TRIPS:
                    page = _open(browser, app.url + url if url else bare.url, ready)
                    found.setdefault(name, []).append(measure(page))
                    page.close()
        starts = [(HERE / "pages" / "imports_torch.py", ".ready"), (APP / "main.py", _MAP)] * 5
        times = [_start(browser, *start) for start in starts]
        for name, runs in {"torch": times[::2], "start": times[1::2]}.items():
            found[name] = [1000 * median(column) for column in zip(*runs, strict=True)]
    print({name: list(map(round, ms)) for name, ms in found.items()}, "ms", file=sys.stderr)

    def ratios(ours: str, theirs: str = "button") -> list[str]:
        return [f"{a / b:.2f}×" for a, b in zip(found[ours], found[theirs], strict=True)]

    yield [
        "click to sentence, box drawn",
        "a bare button's round trip",
        "at once",
        *ratios("drawn"),
    ]
    yield ["click to sentence, box not drawn", "the same", "≤ 1.5× the time", *ratios("undrawn")]
    yield ["click to the full panel", "the same", "–", *ratios("panel")]
    yield ["zoom to finer boxes", "the same", "≤ 3× the time", *ratios("zoom")]
    yield ["95th percentile frame while panning", "an idle frame", "smooth", *ratios("pan", "idle")]
    yield [
        "start to a usable map",
        "a page that imports torch",
        "≤ 1.3×",
        *ratios("start", "torch"),
    ]


_MAP = ".legend .key"
_ROUND_TRIPS: list[tuple[str, str, str, Callable[[Page], float]]] = [
    ("button", "", ".presses", _button),
    ("drawn", "/", _MAP, lambda page: _clicks(page, ".headline")),
    ("undrawn", UNDRAWN, _MAP, lambda page: _clicks(page, ".headline")),
    (
        "panel",
        "/?sentence=is+it+a+movable+lamp+?",
        _MAP,
        lambda page: _clicks(page, ".st-key-panel"),
    ),
    ("zoom", "/?window=0_1_0_1", _MAP, _zooms),
    ("idle", "/", _MAP, lambda page: _frame_gap(page, panning=False)),
    ("pan", "/", _MAP, lambda page: _frame_gap(page, panning=True)),
]
