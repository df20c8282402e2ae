import threading
from concurrent.futures import ThreadPoolExecutor

from maps.memo import Memo


def test_the_least_recently_used_goes_when_the_bytes_run_out():
    memo, made = Memo(most_bytes=25_000), []
    for key in [b"a", b"b", b"a", b"c", b"a", b"b"]:
        assert (
            memo.get(("model", key), lambda key=key: made.append(key) or key * 10_000)
            == key * 10_000
        )
    assert made == [b"a", b"b", b"c", b"b"]


def test_a_model_can_be_forgotten():
    memo = Memo(most_bytes=25_000)
    for model in ("mine", "other"):
        memo.get((model, b"q"), lambda: b"old")
    memo.forget("mine")
    assert [memo.get((model, b"q"), lambda: b"new") for model in ("mine", "other")] == [
        b"new",
        b"old",
    ]


def test_an_answer_that_is_larger_than_the_cache_is_given_and_not_kept():
    memo = Memo(most_bytes=1000)
    assert memo.get(("model", b"q"), lambda: b"x" * 2000) == b"x" * 2000
    assert memo.get(("model", b"q"), lambda: b"new") == b"new"


def test_those_who_ask_at_once_share_one_answer_and_hold_up_no_other():
    memo, has_begun, may_end = Memo(most_bytes=1000), threading.Event(), threading.Event()

    def slow():
        has_begun.set()
        may_end.wait(60)
        return b"first"

    with ThreadPoolExecutor() as pool:
        first = pool.submit(memo.get, ("model", b"q"), slow)
        has_begun.wait(60)
        second = pool.submit(memo.get, ("model", b"q"), lambda: b"second")
        assert memo.get(("model", b"other"), lambda: b"other") == b"other"
        may_end.set()
    assert (first.result(), second.result()) == (b"first", b"first")
