"""A cache whose size is counted in bytes, since one answer may be a thousand times another."""

import threading
from collections.abc import Callable

from cachetools import LRUCache, cached

_OVERHEAD = 250  # bytes of a key and its entry

_Question = tuple[str, bytes]  # a model's name, and a digest of the question


class Memo:
    """`get(key, make)` returns the kept value or makes it. Whoever asks meanwhile waits for it."""

    def __init__(self, most_bytes: int) -> None:
        self._kept = LRUCache[_Question, bytes](most_bytes, lambda value: len(value) + _OVERHEAD)
        self._lock = threading.Condition()
        keep = cached(self._kept, lambda key, _: key, condition=self._lock)
        self.get: Callable[[_Question, Callable[[], bytes]], bytes] = keep(lambda _, make: make())

    def forget(self, model: str) -> None:
        with self._lock:
            for key in [key for key in self._kept if key[0] == model]:
                del self._kept[key]
