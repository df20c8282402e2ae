"""A way for a host to pause or stop long work, however deep inside a model that work is.

Long loops call `allow_interrupt`. It does nothing unless the thread is inside `interrupted_by`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_check = ContextVar[Callable[[], None]]("check", default=lambda: None)


def allow_interrupt() -> None:
    """Call the host's check, which may wait or raise. So hold no lock that others need."""
    _check.get()()


@contextmanager
def interrupted_by(check: Callable[[], None]) -> Iterator[None]:
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)
