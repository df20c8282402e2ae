"""The server's one bounded queue of jobs.

A job goes on when its visitor leaves, but never at the cost of one who is there: it gives up its
turn, and if the queue is full its place. Training then resumes from its checkpoint.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from ariel_core import ArielError
from ariel_core.models.archive import TEXT
from storage import scratch

RUNNING, WAITING = 2, 6  # jobs at a time, for all visitors together
MOST_MINUTES = 30
_LOOK = 0.25  # seconds between two looks at the queue

_EndState = Literal["done", "failed", "cancelled"]
_jobs: list["Job"] = []  # running and waiting, the oldest first
_lock = threading.RLock()


class Job:
    """A task of `worker.py`, with a private folder.

    If the job fails or is cancelled, the folder is removed at once. Otherwise it lasts as long as
    this object does, but for the `model` in it, which `keep` must have copied.

    `keep` is called when the work is done, whether or not anybody is watching, and gives `result`.
    It is also called at each checkpoint that the task tells of, so that a stop loses nothing.
    """

    def __init__(
        self, task: str, arguments: dict[str, Any], keep: Callable[["Job"], Any] = lambda _: None
    ) -> None:
        self._scratch = scratch.new_folder()
        self.folder = Path(self._scratch.name)
        self.task, self.arguments, self._keep = task, arguments, keep
        self.state: Literal["working"] | _EndState = "working"
        self.news: dict[str, Any] = {"done": 0.0, "step": "waiting for a turn"}
        self.result: Any = None
        self.owner: object = self  # its visitor, if it has one
        self.place: dict[str, str] = {}  # the query of the page that started it
        self.is_watched: Callable[[], bool] = lambda: True
        self._process: subprocess.Popen[str] | None = None
        self._deadline = 0.0

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def submit(self, replacing: "Job | None" = None) -> None:
        with _lock:
            if replacing:
                replacing.cancel()
            if len(_jobs) >= RUNNING + WAITING:
                unwatched = [job for job in _jobs if not job.is_watched()]
                if not unwatched:
                    raise ArielError(
                        "The server is busy with other long jobs. Try again in a few minutes."
                    )
                unwatched[-1]._end(
                    "failed",
                    "The job was stopped to make room while you were away. Start it again.",
                )
            _jobs.append(self)
            if len(_jobs) == 1:
                threading.Thread(target=_give_turns, daemon=True).start()

    def cancel(self) -> None:
        self._end("cancelled")

    def _end(self, state: _EndState, problem: str = "") -> None:
        with _lock:
            if self in _jobs:
                _jobs.remove(self)
                self._pause()
                self.news = {"problem": problem} | self.news
                self._clear(state)
                self.state = state

    def _clear(self, state: _EndState) -> None:
        """Remove the job's model and sentences, so that no visitor's text outlasts the work."""
        shutil.rmtree(self.folder / "model" if state == "done" else self.folder, ignore_errors=True)
        with suppress(OSError):
            (self.folder / TEXT).unlink()

    def _start(self) -> None:
        self.news = self.news | {"step": "starting"}
        self._deadline = time.monotonic() + 60 * MOST_MINUTES
        self._process = subprocess.Popen(
            [sys.executable, "-m", "jobs.worker", self.task, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=Path(__file__).parents[1],
            env=os.environ | {"OMP_NUM_THREADS": "1", "TMPDIR": str(self.folder)},
        )
        threading.Thread(target=self._listen, args=(self._process,), daemon=True).start()

    def _pause(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.wait()  # or it might still write into a folder that is being removed
            self.news = self.news | {"step": "waiting for a turn"}

    def _listen(self, process: "subprocess.Popen[str]") -> None:
        with suppress(BrokenPipeError, json.JSONDecodeError), process:  # as when it is killed
            assert process.stdin is not None
            assert process.stdout is not None
            print(json.dumps(self.arguments), file=process.stdin, flush=True)
            for line in process.stdout:
                if process is self._process:
                    news = json.loads(line)
                    self.news = self.news | news
                    if "checkpoint" in news:
                        self._take_result()
            process.wait()
        with _lock:
            if process is self._process:  # else it was paused or cancelled
                self._conclude(process.returncode)

    def _conclude(self, status: int) -> None:
        if status or "problem" in self.news:
            self._end("failed", "The job stopped early, perhaps for lack of memory. Try less.")
        else:
            self._take_result()
            self._end("done")

    def _take_result(self) -> None:
        try:
            with scratch.writing():
                self.result = self._keep(self)
        except ArielError as error:
            self._end("failed", str(error))


def _ranked(jobs: list[Job]) -> list[Job]:
    """Sort jobs: watched ones first, and each visitor's first job before anybody's second."""
    jobs = sorted(jobs, key=lambda job: not job.is_running)
    earlier = {job: [j.owner for j in jobs[:i]].count(job.owner) for i, job in enumerate(jobs)}
    return sorted(jobs, key=lambda job: (not job.is_watched(), earlier[job]))


def _give_turns() -> None:
    """Run the jobs that rank highest. It ends when the queue is empty."""
    while True:
        with _lock:
            if not _jobs:
                return
            ranked = _ranked(_jobs)
            for job in ranked[RUNNING:]:
                job._pause()
            for job in ranked[:RUNNING]:
                if not job.is_running:
                    job._start()
                elif time.monotonic() > job._deadline:
                    limit = f"The job was stopped after {MOST_MINUTES} minutes."
                    job._end("failed", f"{limit} Use the command line for it.")
        time.sleep(_LOOK)
