"""The server's one bounded queue of jobs."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from ariel_core import ArielError

RUNNING, WAITING = 2, 6  # jobs at a time, for all visitors together
MOST_MINUTES = 30
_turns = threading.Semaphore(RUNNING)
_places = threading.Semaphore(RUNNING + WAITING)


class Job:
    """A task of `worker.py`, with a private folder that lasts as long as this object does."""

    def __init__(self, task: str, **arguments: Any) -> None:
        if not _places.acquire(blocking=False):
            raise ArielError("The server is busy with other long jobs. Try again in a few minutes.")
        self._scratch = tempfile.TemporaryDirectory(prefix="ariel-")
        self.folder = Path(self._scratch.name)
        self.arguments = arguments
        self.state: Literal["working", "done", "failed", "cancelled"] = "working"
        self.news: dict[str, Any] = {"done": 0.0, "step": "waiting for a turn"}
        self._task = task
        self._process: subprocess.Popen[str] | None = None
        self._lock = threading.Lock()
        threading.Thread(target=self._run, daemon=True).start()

    def cancel(self) -> None:
        self._finish("cancelled")

    def _finish(self, state: Literal["done", "failed", "cancelled"], problem: str = "") -> None:
        with self._lock:
            if self.state == "working":
                self.news = {"problem": problem} | self.news
                self.state = state
                _places.release()
                if self._process:
                    self._process.kill()

    def _run(self) -> None:
        too_long = f"The job was stopped after {MOST_MINUTES} minutes. Use the command line for it."
        timer = threading.Timer(60 * MOST_MINUTES, self._finish, ("failed", too_long))
        timer.daemon = True
        try:
            with _turns:
                timer.start()
                self._work()
        finally:
            timer.cancel()
            self._finish("failed", "The job stopped early, perhaps for lack of memory. Try less.")

    def _work(self) -> None:
        with self._lock:
            if self.state != "working":
                return
            self.news = {"done": 0.0, "step": "starting"}
            self._process = process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    Path(__file__).with_name("worker.py"),
                    self._task,
                    self.folder,
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env=os.environ | {"OMP_NUM_THREADS": "1"},
            )
        with suppress(BrokenPipeError), process:
            assert process.stdin is not None
            assert process.stdout is not None
            print(json.dumps(self.arguments), file=process.stdin, flush=True)
            for line in process.stdout:
                self.news = self.news | json.loads(line)
            if process.wait() == 0:
                self._finish("failed" if "problem" in self.news else "done")
