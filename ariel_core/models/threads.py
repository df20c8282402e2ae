"""Sharing branches of a batch among threads.

Torch can split each of its own operations, but then the coder's work between them waits on one
core. Whole branches, each on a thread that torch does not split, keep every core busy.
"""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import torch

T = TypeVar("T")
R = TypeVar("R")
_MOST = 8  # beyond this the threads mostly wait for Python's lock, and each holds a block of memory
_ALL = torch.get_num_threads()


def use_all(wanted: bool) -> None:
    """Give the calling thread's torch all its cores, or just one."""
    if torch.get_num_threads() != (threads := _ALL if wanted else 1):
        torch.set_num_threads(threads)


def spread(work: Callable[[T], R], tasks: Iterable[T]) -> list[R]:
    """`map`, on as many threads as torch may use."""
    threads = torch.get_num_threads()
    if threads == 1:
        return list(map(work, tasks))
    try:
        with ThreadPoolExecutor(
            min(threads, _MOST), initializer=use_all, initargs=(False,)
        ) as pool:
            return list(pool.map(work, tasks))
    finally:
        torch.set_num_threads(threads)  # the last setting is also the default for new threads
