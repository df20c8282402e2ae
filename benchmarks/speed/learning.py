"""The job that trains edited sentences on "Watch a space learn": when its frames come."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ariel_core.bundled import APP
from ariel_core.comparison.learning import runs, sentences


def _time_to(frames: int, lines: Sequence[str]) -> str:
    """Start the job as the app does, and return the processor's time until it has some frames."""
    arguments = json.dumps({"lines": lines, "names": [runs.AE, runs.USUAL_BETA]})
    began, used = time.perf_counter(), sum(os.times()[2:4])  # by child processes
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-m", "jobs.worker", "learn", folder],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=APP,
            env=os.environ | {"OMP_NUM_THREADS": "1"},
        ) as job,
    ):
        print(arguments, file=job.stdin, flush=True)
        *_, news = islice(job.stdout or (), frames)
        job.kill()
    assert len(json.loads(news)["runs"][runs.AE]) == frames
    print(f"{time.perf_counter() - began:.1f} seconds by the clock", file=sys.stderr)
    return f"{sum(os.times()[2:4]) - used:.1f} s"


def rows() -> Iterator[list[str]]:
    words = np.random.default_rng(0).integers(
        500, size=(sentences.MOST_LINES, sentences.MOST_WORDS)
    )
    texts = {
        "the example with one more sentence": f"{sentences.EXAMPLE}\nbirds sing",
        "random words, at both limits": "\n".join(" ".join(f"w{n}" for n in row) for row in words),
    }
    for name, text in texts.items():
        times = (_time_to(n, sentences.read_sentences(text)) for n in (1, len(runs.STEPS)))
        yield [f"learning {name}", "–", *times]
