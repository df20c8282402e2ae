"""How long small questions wait beside heavy ones: `python -m benchmarks.classroom.waiting`.

It starts a server of its own, and times each small question on it when idle and under each load.
"""

import json
import socket
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from itertools import count
from random import Random
from statistics import fmean, median
from typing import Any
from urllib.parse import urlsplit

import click

from benchmarks.server import serving
from benchmarks.tables import table

Json = dict[str, Any]
Question = Callable[[Random], Json]
_SETTLING = 2  # seconds of load before the small questions begin
_PAUSE = 0.03  # seconds between two small questions


def _point(random: Random) -> list[str]:
    return [f"{random.random():.9f}" for _ in range(2)]


def _scene(steps: int, floor: float) -> Question:
    def question(random: Random) -> Json:
        at = {"anchor": _point(random), "axes": [0, 1], "ends": ["0", "1", "0", "1"]}
        detail = {"thinnest": [0.004, 0.004], "floor": floor, "breadth": 2000, "steps": steps}
        return {"kind": "scene", "slice": at, **detail}

    return question


def _measure(steps: int, words: str) -> Question:
    event = {"relation": "contains", "phrases": words.split()}
    return lambda _: {"kind": "measure", "event": event, "steps": steps}


def _line(corners: int) -> Question:
    return lambda random: {
        "kind": "path",
        "corners": [_point(random) for _ in range(corners)],
        "lengths": [1] * (corners - 1),
    }


SMALL: dict[str, Question] = {
    "click": lambda random: {"kind": "read", "point": _point(random)},
    "line": _line(2),
    "search": _scene(100, 0.003),
    "Measure": _measure(100, "what"),
}
_WORDS = "city world first name year state people country long many old water"
_HEAVY = _measure(10_000, _WORDS)
_OTHERS: list[Question] = [
    _HEAVY,
    _scene(10_000, 1e-5),
    lambda _: {"kind": "likeliest", "count": 200, "steps": 10_000},
    lambda _: {"kind": "outline", "count": 500, "samples": 500},
]
LOADS = {"2 Measure": [_HEAVY] * 2, "8 Measure": [_HEAVY] * 8, "4 of four kinds": _OTHERS}
_numbers = count()


def _ask(connection: HTTPConnection, model: str, question: Json) -> float:
    """Return the seconds until the answer. Spaces after it make the question a new one."""
    asked = json.dumps({"model": {"name": model}, "question": question}) + " " * next(_numbers)
    headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
    began = time.perf_counter()
    connection.request("POST", "/ariel/ask", asked.encode(), headers)
    response = connection.getresponse()
    content = response.read()
    if response.status != 200:
        raise click.ClickException(f"{response.status}: {content[:200]!r}")
    return time.perf_counter() - began


def _wait_for(host: str, model: str, question: Json) -> float:
    with closing(HTTPConnection(host, timeout=300)) as connection:
        return _ask(connection, model, question)


def _waits(host: str, model: str, rounds: int) -> dict[str, list[float]]:
    random, waits = Random(0), {name: list[float]() for name in SMALL}
    for _ in range(rounds):
        for name, question in SMALL.items():
            waits[name].append(_wait_for(host, model, question(random)))
            time.sleep(_PAUSE)
    return waits


@contextmanager
def _under(load: list[Question], host: str, model: str) -> Iterator[None]:
    """Keep up a load: a visitor for each question, who asks again as soon as it is answered."""
    connections, has_ended = [HTTPConnection(host, timeout=300) for _ in load], threading.Event()

    def visit(connection: HTTPConnection, question: Question) -> None:
        random = Random(0)
        with suppress(OSError, HTTPException):  # when it is hung up
            while not has_ended.is_set():
                _ask(connection, model, question(random))

    with ThreadPoolExecutor(len(load)) as pool:
        visits = pool.map(visit, connections, load)
        try:
            time.sleep(_SETTLING)
            yield
        finally:
            has_ended.set()
            for connection in connections:
                if connection.sock:
                    connection.sock.shutdown(socket.SHUT_RDWR)
        list(visits)  # raises any refusal
    for connection in connections:
        connection.close()
    time.sleep(1)  # for the server to notice


def _ratios(busy: list[float], idle: list[float]) -> str:
    return ", ".join(f"{average(busy) / average(idle):.1f}×" for average in (median, fmean))


@click.command()
@click.option("--model", default="questions", show_default=True)
@click.option("--rounds", type=click.IntRange(1, 100), default=20, show_default=True)
def main(model: str, rounds: int) -> None:
    with serving() as server:
        host, rows = urlsplit(server.url).netloc, []
        _waits(host, model, 2)
        for name, load in LOADS.items():
            idle = _waits(host, model, rounds)
            with _under(load, host, model):
                busy = _waits(host, model, rounds)
            rows.append([name, *(_ratios(busy[each], idle[each]) for each in SMALL)])
        rows.append(["none", *(f"{1000 * median(idle[each]):.0f} ms" for each in SMALL)])
        print("Each wait against that on the idle server: the median, and the mean.")
        print(table(["heavy visitors", *SMALL], rows), flush=True)

        heavy = _measure(2000, _WORDS)(Random(0))
        alone = _wait_for(host, model, heavy)
        with _under([SMALL["click"]] * 4, host, model):
            among = _wait_for(host, model, heavy)
        print(
            f"Beside four who click without a pause, {alone:.1f} s of Measure take {among:.1f} s."
        )


if __name__ == "__main__":
    main()
