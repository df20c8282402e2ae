import time
from unittest.mock import Mock

import pytest

from ariel_core import ArielError
from ariel_core.models.archive import TEXT
from jobs import queue
from storage import places

ASKED = {"with_rivals": False, "keep_case": True, "caption": None}


def eventually(is_so):
    for _ in range(2400):
        if is_so():
            return True
        time.sleep(0.05)
    return False


@pytest.fixture
def submit(monkeypatch):
    """Jobs whose processes never start, and which are all cancelled at the end."""

    def start(job):
        job._process, job._deadline = Mock(), float("inf")

    def submit(is_watched=True, owner=None):
        job = queue.Job("train", {}, None)
        job.owner = owner or job
        job.is_watched = lambda: is_watched
        job.submit()
        return job

    monkeypatch.setattr(queue.Job, "_start", start)
    yield submit
    for job in list(queue._jobs):
        job.cancel()


def test_the_queue_is_bounded_and_cancelling_frees_a_place(submit):
    jobs = [submit() for _ in range(queue.RUNNING + queue.WAITING)]
    with pytest.raises(ArielError, match="busy"):
        submit()
    jobs[0].cancel()
    assert (jobs[0].state, submit().state) == ("cancelled", "working")


def test_those_who_have_left_give_up_their_turns_and_places_but_only_when_needed(submit):
    away = [submit(is_watched=False) for _ in range(queue.RUNNING + queue.WAITING)]
    assert eventually(lambda: away[0].is_running and away[1].is_running)
    here = submit()
    assert eventually(lambda: here.is_running)
    assert [job.is_running for job in away[:2]] == [True, False]
    assert [job.state for job in away] == ["working"] * 7 + ["failed"]
    assert "while you were away" in away[-1].news["problem"]
    here.cancel()
    assert eventually(lambda: away[1].is_running)


def test_a_visitors_second_job_makes_way_for_anothers_first(submit):
    first, second = submit(owner="Ann"), submit(owner="Ann")
    assert eventually(lambda: second.is_running)
    other = submit(owner="Bo")
    assert eventually(lambda: other.is_running)
    assert (first.is_running, second.is_running, second.state) == (True, False, "working")


@pytest.mark.slow
def test_a_paused_training_goes_on_and_is_kept_with_nobody_watching():
    job = queue.Job("train", ASKED, lambda job: sorted((job.folder / "model").iterdir()))
    (job.folder / TEXT).write_text('{"text": "a b"}')
    job.is_watched = lambda: False
    job.submit()
    assert eventually(lambda: job.news["done"] > 0)
    with queue._lock:
        job._pause()
    assert eventually(lambda: job.state != "working")
    assert [path.name for path in job.result] == ["model.json", TEXT, "weights.safetensors"]


@pytest.mark.slow
def test_bad_input_in_a_job_comes_back_as_its_message():
    job = queue.Job("train", ASKED, None)
    (job.folder / TEXT).write_text("{")
    job.submit()
    assert eventually(lambda: job.state == "failed")
    assert places.without_paths(job.news["problem"]).startswith(f"…/{TEXT}: This is not valid JSON")
