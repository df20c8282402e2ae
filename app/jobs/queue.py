"""The server's one bounded queue of jobs.

A job goes on when its visitor leaves, but never at the cost of one who is there: it gives up its
turn, and if the queue is full its place. Training then resumes from its checkpoint.
"""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic_core import to_json

from ariel_core import ArielError
from storage import scratch, visitors

RUNNING, WAITING = 2, 6  # jobs at a time, for all visitors together
MOST_MINUTES = 30
_GRACE = 10  # seconds without a connection before a visitor has left; a reload takes fewer
_LOOK = 0.25  # seconds between two looks at the queue
_DISPLACED = "The job was stopped to make room while you were away. Start it again."
_TOO_LONG = f"The job was stopped after {MOST_MINUTES} minutes. Use the command line for it."

_State = Literal["working", "done", "failed", "cancelled"]
_jobs: list["Job"] = []  # running and waiting, the oldest first
_lock = threading.RLock()


class Job:
    """A task of `worker.py`, with a private folder that is removed when the job ends.

    `keep` is called when the work is done, whether or not anybody is watching, and gives `result`.
    It is also called at each checkpoint that the task tells of, so that a stop loses nothing.
    """

    def __init__(self, task: str, arguments: dict[str, Any], keep: Callable[["Job"], Any]) -> None:
        self._scratch = scratch.new_folder()
        self.folder = Path(self._scratch.name)
        self.task, self.arguments, self._keep = task, arguments, keep
        self.state: _State = "working"
        self.news: dict[str, Any] = {"done": 0.0, "step": "waiting for a turn"}
        self.result: Any = None
        self.owner, self.seen_at = "", time.monotonic()  # its visitor, and when they were last here
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline = 0.0

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def is_watched(self) -> bool:
        """Whether its visitor is still there. A tab in the background keeps only its socket."""
        if visitors.is_connected(self.owner):
            self.seen_at = time.monotonic()
        return time.monotonic() - self.seen_at < _GRACE

    def submit(self, replacing: "Job | None" = None) -> None:
        with _lock:
            if replacing:
                replacing.cancel()
            if len(_jobs) >= RUNNING + WAITING:
                if not (unwatched := [job for job in _jobs if not job.is_watched()]):
                    raise ArielError("The server is busy with long jobs. Try again in a while.")
                unwatched[-1]._end("failed", _DISPLACED)
            _jobs.append(self)
            if len(_jobs) == 1:
                threading.Thread(target=_give_turns, daemon=True).start()

    def cancel(self) -> None:
        self._end("cancelled")

    def _end(self, state: _State, problem: str = "") -> None:
        with _lock:
            if self in _jobs:
                _jobs.remove(self)
                self._pause()
                self._scratch.cleanup()  # so that no visitor's text outlasts the work
                self.news, self.state = {"problem": problem} | self.news, state

    def _start(self) -> None:
        self.news = self.news | {"step": "starting"}
        self._deadline = time.monotonic() + 60 * MOST_MINUTES
        self._process = subprocess.Popen(
            [sys.executable, "-m", "jobs.worker", self.task, self.folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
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

    def _listen(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin is not None
        assert process.stdout is not None
        with suppress(BrokenPipeError, json.JSONDecodeError), process:  # as when it is killed
            process.stdin.write(to_json(self.arguments) + b"\n")
            process.stdin.flush()
            for news in map(json.loads, process.stdout):
                if process is self._process:
                    self.news = self.news | news
                    if "checkpoint" in news:
                        self._take_result()
            process.wait()
        with _lock:
            if process is not self._process:  # it was paused or cancelled
                return
            if process.returncode or "problem" in self.news:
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


def _give_turns() -> None:
    """Run the jobs that rank highest, until the queue is empty.

    Watched jobs come first, and each visitor's first job comes before anybody's second.
    """
    while True:
        with _lock:
            if not _jobs:
                return
            jobs = sorted(_jobs, key=lambda job: not job.is_running)
            nth = {job: [j.owner for j in jobs[:i]].count(job.owner) for i, job in enumerate(jobs)}
            jobs.sort(key=lambda job: (not job.is_watched(), nth[job]))
            for job in jobs[RUNNING:]:
                job._pause()
            for job in jobs[:RUNNING]:
                if not job.is_running:
                    job._start()
                elif time.monotonic() > job._deadline:
                    job._end("failed", _TOO_LONG)
        time.sleep(_LOOK)
