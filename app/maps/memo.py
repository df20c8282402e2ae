"""A cache whose size is counted in bytes, since one answer may be a thousand times another."""

import threading
from collections import OrderedDict
from collections.abc import Callable

_OVERHEAD = 250  # bytes of a key and its entry

Key = tuple[str, bytes]  # a model's name, and a digest of the question


class Memo:
    def __init__(self, most_bytes: int) -> None:
        self._room = most_bytes
        self._kept: OrderedDict[Key, bytes] = OrderedDict()  # the least recently used first
        self._lock = threading.Lock()

    def get(self, key: Key, make: Callable[[], bytes]) -> bytes:
        value = self._kept.get(key) or make()
        with self._lock:
            if key not in self._kept:
                self._kept[key] = value
                self._room -= len(value) + _OVERHEAD
            self._kept.move_to_end(key)
            while self._room < 0:
                self._room += len(self._kept.popitem(last=False)[1]) + _OVERHEAD
        return value

    def forget(self, model: str) -> None:
        with self._lock:
            for key in [key for key in self._kept if key[0] == model]:
                self._room += len(self._kept.pop(key)) + _OVERHEAD
