"""Temporary folders, which may hold a visitor's text.

All of one server's lie in one folder, which that server keeps locked. The system lifts a lock
when its process dies, so any other server can tell what a killed one has left, and remove it.
"""

import atexit
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock

from ariel_core import ArielError

_PREFIX, _LOCK = "ariel-server-", "lock"


def new_folder() -> "tempfile.TemporaryDirectory[str]":
    with writing():
        home, _ = _home()
        home.mkdir(0o700, exist_ok=True)  # a system may clear out temporary folders that lie idle
        return tempfile.TemporaryDirectory(prefix="ariel-", dir=home, ignore_cleanup_errors=True)


@contextmanager
def folder() -> Iterator[Path]:
    with writing(), new_folder() as name:
        yield Path(name)


@contextmanager
def writing() -> Iterator[None]:
    """Turn the system's refusal to write into a message."""
    try:
        yield
    except OSError as error:
        raise ArielError(
            f"The server could not write a file ({error.strerror or 'it was not copied'}). Ask "
            "whoever runs it to make room on its disk, or to set ARIEL_DATA."
        ) from error


def remove_abandoned() -> None:
    for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_LOCK}"):
        with suppress(OSError):  # it is locked, or another user's
            with FileLock(lock, blocking=False):
                pass
            shutil.rmtree(lock.parent)


@cache
def _home() -> tuple[Path, BaseFileLock]:
    home = Path(tempfile.mkdtemp(prefix=_PREFIX))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    lock = FileLock(home / _LOCK, thread_local=False)
    lock.acquire()
    return home, lock
