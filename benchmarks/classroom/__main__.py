"""Print the class's table of `docs/speed.md`. The visitors share the machine with the server.

Once the map is open it asks nothing more, so arriving is all the cost.
"""

import asyncio
import subprocess
import time
from contextlib import nullcontext
from itertools import count
from random import Random
from statistics import median, quantiles

import click
from streamlit.proto.WidgetStates_pb2 import WidgetState

from ariel_core.grammars.toy.sets import toy_sets
from benchmarks.classroom.visitor import download, files_of_the_map, visiting
from benchmarks.server import Server, serving
from benchmarks.tables import table

_GRACE = 10  # seconds that the lesson lasts beyond the last arrival


async def student(url: str, paths: list[str], delay: float, leaves_at: float = 0) -> float:
    """Arrive, open the map and stay. Return the seconds until the page and the model had come."""
    await asyncio.sleep(delay)
    began = time.perf_counter()
    await asyncio.to_thread(download, url, paths)
    async with visiting(url) as visitor:
        seconds = time.perf_counter() - began
        assert visitor.has_map
        await asyncio.sleep(leaves_at - time.perf_counter())
        await visitor.socket.ping()  # fails if the server has dropped the visitor
    return seconds


async def trainer(url: str) -> None:
    """Train an LSTM and the three rivals, and stay to wait for them."""
    async with visiting(url, "your_text") as visitor:
        ids, text = visitor.widgets, "\n".join(toy_sets(20_000, 1, 1).train)
        await visitor.run(
            WidgetState(id=ids["Paste sentences"], string_value=text),
            WidgetState(id=ids["Model"], string_value="LSTM and the three rivals"),
            WidgetState(id=ids["Make the model"], trigger_value=True),
        )
        assert "Cancel" in visitor.widgets
        await asyncio.Event().wait()


async def searcher(url: str) -> None:
    """Run one new CGMH chain after another."""
    async with visiting(url, "cgmh") as visitor:
        for seed in count(1):
            await visitor.run(query=f"keywords=tiny+wood+lamp&seed={seed}")


async def lesson(
    server: Server, paths: list[str], size: int, minutes: float, is_busy: bool
) -> None:
    url, random, kilobytes = server.url, Random(0), []
    lone = median([await student(url, paths, 0.2) for _ in range(20)])
    others = [asyncio.create_task(other(url)) for other in (trainer, searcher) if is_busy]
    end = time.perf_counter() + 60 * minutes + _GRACE
    students = (student(url, paths, random.uniform(0, 60 * minutes), end) for _ in range(size))
    arrivals = asyncio.gather(*students, return_exceptions=True)
    while server.pid and not (await asyncio.wait([arrivals], timeout=10))[0]:
        kilobytes.append(int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])))
    ends = [*await arrivals, *(task.exception() for task in others if not task.cancel())]
    waits = [each for each in ends if isinstance(each, float)]
    rows: list[list[object]] = [
        ["visitors who got the map", len(waits)],
        ["errors", ", ".join({repr(each) for each in ends if not isinstance(each, float)}) or 0],
        [f"median wait, beside a lone visitor's {lone:.2f} s", f"{median(waits) / lone:.2f}×"],
        ["95th percentile, beside the same", f"{quantiles(waits, n=20)[-1] / lone:.2f}×"],
        ["the server's MB, each 10 s", ", ".join(f"{n * 1024e-6:.0f}" for n in kilobytes) or None],
    ]
    print(table(["", "measured"], rows))


@click.command()
@click.option("--visitors", default=200, show_default=True)
@click.option("--minutes", default=1.0, show_default=True, help="They all arrive within this.")
@click.option("--busy", is_flag=True, help="Two more visitors train models and run searches.")
@click.option("--port", type=int, help="Of a server or proxy on this machine; else one is started.")
def main(visitors: int, minutes: float, busy: bool, port: int | None) -> None:
    with nullcontext(Server(f"http://localhost:{port}", 0)) if port else serving() as server:
        asyncio.run(lesson(server, files_of_the_map(server.url), visitors, minutes, busy))


main()
