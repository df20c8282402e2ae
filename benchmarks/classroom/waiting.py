"""How long small questions wait beside heavy ones: `python -m benchmarks.classroom.waiting`.

It starts a server of its own, and times each small question when that is idle and under load.
"""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import count
from random import Random
from statistics import fmean, median
from urllib.parse import urlsplit

from benchmarks.server import serving
from benchmarks.tables import table

ROUNDS = 20
_random, _numbers = Random(0), count()


def _point() -> list[str]:
    return [f"{_random.random():.9f}" for _ in range(2)]


def _measure(steps: int, words: str) -> object:
    event = {"relation": "contains", "phrases": words.split()}
    return {"kind": "measure", "event": event, "steps": steps}


SMALL: dict[str, Callable[[], object]] = {
    "click": lambda: {"kind": "read", "point": _point()},
    "line": lambda: {"kind": "path", "corners": [_point(), _point()], "lengths": [1]},
    "Measure": lambda: _measure(100, "what"),
}
HEAVY = _measure(10_000, "city world first name year state people country long many old water")


def _wait_for(host: str, question: object) -> float:
    """Return the seconds until the answer. Spaces after it make the question a new one."""
    asked = json.dumps({"model": {"name": "questions"}, "question": question}) + " " * next(
        _numbers
    )
    with closing(HTTPConnection(host, timeout=300)) as connection:
        began = time.perf_counter()
        connection.request("POST", "/ariel/ask", asked, {"Content-Type": "application/json"})
        content = (response := connection.getresponse()).read()
        assert response.status == 200, content
        return time.perf_counter() - began


def _waits(host: str) -> list[list[float]]:
    waits: list[list[float]] = [[] for _ in SMALL]
    for _ in range(ROUNDS):
        for own, question in zip(waits, SMALL.values(), strict=True):
            own.append(_wait_for(host, question()))
            time.sleep(0.03)
    return waits


def _keep_asking(host: str) -> None:
    while True:  # until the server is stopped
        _wait_for(host, HEAVY)


if __name__ == "__main__":
    with ThreadPoolExecutor(8) as pool, serving() as server:
        host, heavy = urlsplit(server.url).netloc, []
        _, idle = _waits(host), _waits(host)
        rows = [["none", *(f"{1000 * median(own):.0f} ms" for own in idle)]]
        for more in (2, 6):
            heavy += [pool.submit(_keep_asking, host) for _ in range(more)]
            time.sleep(2)
            pairs = zip(_waits(host), idle, strict=True)
            cells = (f"{median(a) / median(b):.1f}×, {fmean(a) / fmean(b):.1f}×" for a, b in pairs)
            rows.append([str(len(heavy)), *cells])
        assert not any(visit.done() for visit in heavy)
    print("Each wait against that on the idle server: the median, and the mean.")
    print(table(["heavy visitors", *SMALL], rows))
