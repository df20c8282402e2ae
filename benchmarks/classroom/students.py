"""What the visitors do. Once the map is open it asks nothing more, so arriving is all the cost."""

import asyncio
import time
from itertools import count
from urllib.parse import urlsplit

from playwright.sync_api import Response
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.exceptions import WebSocketException

from ariel_core.grammars.toy.sets import toy_sets
from benchmarks.classroom.visitor import download, visiting
from benchmarks.server import chromium


def first_visit(url: str) -> list[str]:
    """Open the map in a real browser, and return the path of every file that it fetched."""
    paths = []

    def note(response: Response) -> None:
        if response.ok and response.url.startswith(url):
            paths.append(urlsplit(response.url)._replace(scheme="", netloc="").geturl())

    with chromium() as browser:
        page = browser.new_page()
        page.on("response", note)
        page.goto(url)
        page.locator(".labels li").first.wait_for()
    return paths


async def student(
    url: str, paths: list[str], delay: float, lesson_ends: asyncio.Event, errors: list[str]
) -> float | None:
    """Arrive, open the map and stay. Return the seconds until the page and the model had come."""
    await asyncio.sleep(delay)
    began = time.perf_counter()
    try:
        await download(url, paths)
        async with visiting(url, errors) as visitor:
            seconds = time.perf_counter() - began
            if not visitor.has_map:
                errors.append("a page came without its map")
            await lesson_ends.wait()
            await visitor.socket.ping()  # fails if the server has dropped the visitor
            return seconds
    except (OSError, WebSocketException) as error:
        errors.append(repr(error))
        return None


async def trainer(url: str, errors: list[str]) -> None:
    """Train an LSTM and the three rivals, and stay to wait for them."""
    async with visiting(url, errors, page="your_text") as visitor:
        ids, text = visitor.widgets, "\n".join(toy_sets(20_000, 1, 1).train)
        await visitor.run(
            WidgetState(id=ids["Paste sentences"], string_value=text),
            WidgetState(id=ids["Model"], string_value="LSTM and the three rivals"),
            WidgetState(id=ids["Make the model"], trigger_value=True),
        )
        if "Cancel" not in visitor.widgets:
            errors.append("the training did not start")
        await asyncio.Event().wait()


async def searcher(url: str, errors: list[str]) -> None:
    """Run one new CGMH chain after another."""
    async with visiting(url, errors, page="cgmh") as visitor:
        for seed in count(1):
            visitor.query = f"keywords=tiny+wood+lamp&seed={seed}"
            await visitor.run()
