import threading
import time

import pytest

from ariel_core import ArielError
from jobs import queue


def outcome(job):
    while job.state == "working":
        time.sleep(0.05)
    return job.state


def test_the_queue_is_bounded_and_cancelling_frees_a_place(monkeypatch):
    turns = threading.Semaphore(0)
    monkeypatch.setattr(queue, "_turns", turns)
    jobs = [queue.Job("train") for _ in range(queue.RUNNING + queue.WAITING)]
    with pytest.raises(ArielError, match="busy"):
        queue.Job("train")
    jobs[0].cancel()
    for job in [*jobs, queue.Job("train")]:
        job.cancel()
    turns.release()
    assert {job.state for job in jobs} == {"cancelled"}


def test_bad_input_in_a_job_comes_back_as_its_message():
    job = queue.Job("train", sentences=["a " * 600], kinds={"AriEL": "lstm"})
    assert outcome(job) == "failed"
    assert "over the limit of 512 tokens" in job.news["problem"]
