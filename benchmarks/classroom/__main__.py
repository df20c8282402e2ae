"""Print the class's table of `docs/speed.md`. The visitors share the machine with the server."""

import asyncio
import subprocess
from contextlib import nullcontext
from random import Random
from statistics import median, quantiles

import click

from benchmarks.classroom.students import first_visit, searcher, student, trainer
from benchmarks.server import Server, serving
from benchmarks.tables import table

_GRACE = 10  # seconds that the lesson lasts beyond the last arrival


def _megabytes(pid: int) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 // 10**6


async def _lesson(
    server: Server, paths: list[str], visitors: int, minutes: float, is_busy: bool
) -> list[list[object]]:
    errors: list[str] = []
    ended = asyncio.Event()
    ended.set()
    alone = [await student(server.url, paths, 0.2, ended, errors) for _ in range(20)]
    ended.clear()

    others = [asyncio.create_task(f(server.url, errors)) for f in (trainer, searcher) if is_busy]
    random, memory = Random(0), []
    delays = [random.uniform(0, 60 * minutes) for _ in range(visitors)]
    arrivals = asyncio.gather(*(student(server.url, paths, d, ended, errors) for d in delays))
    for _ in range(5):
        await asyncio.sleep((60 * minutes + _GRACE) / 5)
        memory += [_megabytes(server.pid)] if server.pid else []
    ended.set()
    together = [seconds for seconds in await arrivals if seconds]
    errors += [repr(task.exception()) for task in others if not task.cancel()]
    click.echo("\n".join(errors[:5]), err=True)

    lone = median(filter(None, alone))
    middle, slow = median(together), quantiles(together, n=20)[-1]
    click.echo(f"alone {lone:.2f} s; together {middle:.2f} s, 95th {slow:.2f} s", err=True)
    return [
        ["visitors who got the map", len(together)],
        ["errors", len(errors)],
        ["median wait, against a lone visitor's", f"{middle / lone:.2f}×"],
        ["95th percentile, against that same wait", f"{slow / lone:.2f}×"],
        ["the server's MB, after each fifth", ", ".join(map(str, memory)) or None],
    ]


@click.command()
@click.option("--visitors", default=200, show_default=True)
@click.option("--minutes", default=1.0, show_default=True, help="They all arrive within this.")
@click.option("--busy", is_flag=True, help="Two more visitors train models and run searches.")
@click.option("--port", type=int, help="Of a server or proxy on this machine; else one is started.")
def main(visitors: int, minutes: float, busy: bool, port: int | None) -> None:
    with nullcontext(Server(f"http://localhost:{port}", 0)) if port else serving() as server:
        lesson = _lesson(server, first_visit(server.url), visitors, minutes, busy)
        print(table(["", "measured"], asyncio.run(lesson)))


main()
