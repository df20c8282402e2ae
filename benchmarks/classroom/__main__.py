"""Print the class's table of `docs/speed.md`. The visitors share the machine with the server."""

import asyncio
import subprocess
from contextlib import nullcontext
from statistics import median, quantiles

import click

from benchmarks.classroom.students import Answer, is_own, searcher, student, trainer
from benchmarks.server import Server, serving
from benchmarks.tables import table

PAUSE = 5.0


def _megabytes(pid: int) -> int:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 // 10**6


async def _lesson(
    server: Server, visitors: int, minutes: float, is_busy: bool
) -> list[list[object]]:
    errors: list[str] = []
    actions, memory = round(60 * minutes / PAUSE), []
    await student(server.url, 1000, 1, 0, errors)  # loads torch and the models
    alone = [a for n in range(1001, 1011) for a in await student(server.url, n, actions, 0, errors)]
    others = [asyncio.create_task(f(server.url, errors)) for f in (trainer, searcher) if is_busy]
    lesson = asyncio.gather(
        *(student(server.url, n, actions, PAUSE, errors) for n in range(visitors))
    )
    for _ in range(5):
        await asyncio.sleep(60 * minutes / 5)
        memory += [_megabytes(server.pid)] if server.pid else []
    together = [answer for answers in await lesson for answer in answers]
    errors += [repr(task.exception()) for task in others if not task.cancel()]
    click.echo("\n".join(errors[:5]), err=True)

    def times(answers: list[Answer]) -> tuple[float, float]:
        seconds = [answer.seconds for answer in answers]
        return median(seconds), quantiles(seconds, n=20)[-1]

    click.echo(f"median and 95th: alone {times(alone)}, together {times(together)} s", err=True)
    middle, slow = (a / b for a, b in zip(times(together), times(alone), strict=True))
    return [
        ["gestures", len(together)],
        ["errors", len(errors)],
        ["answers that were not the visitor's own", sum(not is_own(a) for a in together)],
        ["median time, against a lone visitor's", f"{middle:.2f}×"],
        ["95th percentile, against a lone visitor's", f"{slow:.2f}×"],
        ["the server's MB, after each fifth", ", ".join(map(str, memory)) or None],
    ]


@click.command()
@click.option("--visitors", default=30, show_default=True)
@click.option("--minutes", default=5.0, show_default=True)
@click.option("--busy", is_flag=True, help="Two more visitors train models and run searches.")
@click.option("--port", type=int, help="Of a server or proxy on this machine; else one is started.")
def main(visitors: int, minutes: float, busy: bool, port: int | None) -> None:
    with nullcontext(Server(f"http://localhost:{port}", 0)) if port else serving() as server:
        print(table(["", "measured"], asyncio.run(_lesson(server, visitors, minutes, busy))))


main()
