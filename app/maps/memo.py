"""A cache whose size is counted in bytes, since one answer may be a thousand times another."""

import threading
from collections.abc import Callable
from contextlib import suppress

from cachetools import LRUCache

from ariel_core.engine.locks import Locks

_OVERHEAD = 250  # bytes of a key and its entry

Key = tuple[str, bytes]  # a model's name, and a digest of the question


class Memo:
    def __init__(self, most_bytes: int) -> None:
        self._kept = LRUCache[Key, bytes](most_bytes, lambda value: len(value) + _OVERHEAD)
        self._lock = threading.Lock()
        self._making = Locks()

    def get(self, key: Key, make: Callable[[], bytes]) -> bytes:
        """Return the kept value, or make it. Whoever asks meanwhile waits for that one."""
        with self._making.of(key):
            with self._lock:
                kept = self._kept.get(key)
            value = kept or make()
            with self._lock, suppress(ValueError):  # it is larger than the whole cache
                self._kept[key] = value
        return value

    def forget(self, model: str) -> None:
        with self._lock:
            for key in [key for key in self._kept if key[0] == model]:
                del self._kept[key]
