"""A lock for each key, so that visitors who want the same result wait for one run of the work."""

import threading
from collections.abc import Hashable
from weakref import WeakValueDictionary


class Locks:
    def __init__(self) -> None:
        self._locks = WeakValueDictionary[Hashable, threading.Lock]()
        self._lock = threading.Lock()

    def of(self, key: Hashable) -> threading.Lock:
        """Return the key's lock, which lasts as long as anybody has it."""
        with self._lock:
            return self._locks.setdefault(key, threading.Lock())
