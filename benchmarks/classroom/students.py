"""What the visitors do, and the check that each got an answer of their own."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from random import Random
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect
from websockets.typing import Subprotocol

from ariel_core.bundled import APP
from ariel_core.language.toy.sets import toy_sets
from benchmarks.classroom.visitor import Visitor


class Answer(NamedTuple):
    seconds: float
    before: str  # the address
    camera: list[float]
    action: dict[str, Any] | None
    after: str
    reading: str | None


@asynccontextmanager
async def visiting(
    url: str, errors: list[str], query: str = "", page: str = ""
) -> AsyncIterator[Visitor]:
    address = f"{url.replace('http', 'ws', 1)}/_stcore/stream"
    protocols = [Subprotocol("streamlit")]
    async with connect(address, subprotocols=protocols, max_size=None, proxy=None) as socket:
        visitor = Visitor(socket, query, page, errors=errors)
        await visitor.run()
        yield visitor


async def student(
    url: str, number: int, actions: int, pause: float, errors: list[str]
) -> list[Answer]:
    """Clicks, lines and zooms at random. One student in five is on the larger model."""
    random, answers = Random(number), []
    await asyncio.sleep(random.uniform(0, pause))
    async with visiting(url, errors, "" if number % 5 else "model=questions") as visitor:
        for n in range(actions):
            due, before = time.monotonic() + pause * random.uniform(0.8, 1.2), visitor.query
            camera, action = _move(random)
            seconds = await visitor.gesture(f"{number}-{n}", camera, action)
            if visitor.canvas["answered"] != f"{number}-{n}":
                errors.append(f"student {number} got the answer to {visitor.canvas['answered']}")
            answers.append(
                Answer(seconds, before, camera, action, visitor.query, visitor.canvas["reading"])
            )
            await asyncio.sleep(due - time.monotonic())
    return answers


def _move(random: Random) -> tuple[list[float], dict[str, Any] | None]:
    match random.choice(["click", "line", "zoom"]):
        case "click":
            return [0, 1, 0, 1], {"type": "click", "at": [random.random(), random.random()]}
        case "line":
            ends = "_".join(str(random.randrange(size)) for size in (800, 450, 800, 450))
            return [0, 1, 0, 1], {"type": "line", "stroke": f"800_450_{ends}"}
    k, x, y = random.choice([0.5, 2]), random.random(), random.random()
    return [x - k * x, x + k * (1 - x), y - k * y, y + k * (1 - y)], None


async def trainer(url: str, errors: list[str]) -> None:
    """Trains an LSTM and the three rivals, and stays to wait for them."""
    async with visiting(url, errors, page="your_text") as visitor:
        ids, text = visitor.widgets, "\n".join(toy_sets(20_000, 1, 1).train)
        await visitor.run(
            WidgetState(id=ids["Paste sentences, one a line"], string_value=text),
            WidgetState(id=ids["Model"], string_value="LSTM and the three rivals"),
            WidgetState(id=ids["Make the model"], trigger_value=True),
        )
        if "Cancel" not in visitor.widgets:
            errors.append("the training did not start")
        await asyncio.Event().wait()


async def searcher(url: str, errors: list[str]) -> None:
    """Runs one new CGMH chain after another."""
    async with visiting(url, errors, page="cgmh") as visitor:
        for seed in count(1):
            visitor.query = f"keywords=tiny+wood+lamp&seed={seed}"
            await visitor.run()


def is_own(answer: Answer) -> bool:
    """Make the move again here, from the student's address before it, and compare."""
    if str(APP) not in sys.path:
        sys.path.append(str(APP))
    from explorer import link, models, moves, readings

    view, action = link.read(parse_qs(answer.before)), answer.action
    if action is None:
        x0, x1, y0, y1 = answer.camera
        view = moves.set_window(view, (view.window[0].part(x0, x1), view.window[1].part(y0, y1)))
    elif action["type"] == "click":
        view = moves.click(view, action["at"])
    else:
        view = moves.set_line(view, link.read_stroke(action["stroke"], view.window))
    reading = readings.sentence(models.get(view.model), view.point)
    return (link.write(view), reading) == (parse_qs(answer.after), answer.reading)
