"""Sharing the branches of a batch among threads.

NumPy's BLAS can split each matrix product, but then the coder's work between the products waits on
one core. Whole branches, each on a thread whose products are not split, keep every core busy.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

T = TypeVar("T")
R = TypeVar("R")
_MOST = 8  # beyond this the threads mostly wait for Python's lock, and each holds a block of memory
_spreading = threading.Lock()


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


def spread(work: Callable[[T], R], tasks: Iterable[T]) -> list[R]:
    """Map on as many threads as BLAS may use. `OMP_NUM_THREADS` sets that number.

    The setting belongs to the whole process. So while one caller has the cores, others use one.
    """
    if not _spreading.acquire(blocking=False):
        return list(map(work, tasks))
    try:
        counts = [library["num_threads"] for library in _blas().info()]
        threads = min(*counts, os.cpu_count() or 1, _MOST)
        if threads == 1:
            return list(map(work, tasks))
        with _blas().limit(limits=1), _torch_on_one(), ThreadPoolExecutor(threads) as pool:
            return list(pool.map(work, tasks))
    finally:
        _spreading.release()


@contextmanager
def _torch_on_one() -> Iterator[None]:
    """Keep torch on one thread meanwhile, for the output heads that run in it."""
    if torch := sys.modules.get("torch"):
        before = torch.get_num_threads()
        torch.set_num_threads(1)
    try:
        yield
    finally:
        if torch:
            torch.set_num_threads(before)


def keep_blas_on_one() -> None:
    """Keep BLAS on one thread from now on, so that a server's cores serve several visitors."""
    _blas().limit(limits=1)


@cache
def protect_torch_in_forks() -> None:
    """Keep a forked process's torch on one thread, or it would wait for threads it lacks."""
    import torch

    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
