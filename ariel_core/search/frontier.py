"""The frontier of a search: the opened prefixes, any of whose children costs one more step.

To *open* a prefix is to ask the model for its next cut. That is the costly part of every search.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, MutableMapping
from dataclasses import replace

from cachetools import LRUCache

from ariel_core.coding.prefixes import LanguageModel, Prefixes, Tokens

CELLS = 2_000_000  # prefixes × vocabulary in one step of the model: this bounds the memory


class Frontier:
    """Opens prefixes, and keeps the model's state after those that it opened last.

    With a `capacity`, it keeps so many of the earlier ones too. A state that it has dropped is
    worked out again when it is needed.
    """

    def __init__(self, model: LanguageModel, capacity: int = 0) -> None:
        self._root, self._capacity = Prefixes.empty(model), capacity
        self._most_rows = max(1, CELLS // self._root.weights.shape[1])
        self._states: MutableMapping[Tokens, tuple[Prefixes, int]]  # a batch, and a row of it
        self._states = LRUCache(capacity) if capacity else {}

    def open(self, prefixes: Iterable[Tokens]) -> Iterator[tuple[list[Tokens], Prefixes]]:
        """Yield the prefixes in batches, each with its weights, which the frontier does not keep.

        Prefixes whose parents were stepped together are stepped together.
        """
        families = defaultdict[Prefixes, list[tuple[Tokens, int]]](list)
        for prefix in prefixes:
            if prefix:
                parents, row = self._state_after(prefix[:-1])
                families[parents].append((prefix, row))
            else:
                yield [prefix], self._root
        if not self._capacity:
            self._states.clear()
        for parents, family in families.items():
            for start in range(0, len(family), self._most_rows):
                batch = dict(family[start : start + self._most_rows])
                yield list(batch), self._step(parents, batch)

    def _step(self, parents: Prefixes, rows: dict[Tokens, int]) -> Prefixes:
        stepped = parents.extend(list(rows.values()), [prefix[-1] for prefix in rows])
        state_alone = replace(stepped, weights=stepped.weights[:0].copy())
        self._states.update((prefix, (state_alone, row)) for row, prefix in enumerate(rows))
        return stepped

    def _state_after(self, prefix: Tokens) -> tuple[Prefixes, int]:
        if state := self._states.get(prefix):
            return state
        known = len(prefix)
        while known and prefix[:known] not in self._states:
            known -= 1
        batch, row = self._states[prefix[:known]] if known else (self._root, 0)
        for length in range(known + 1, len(prefix) + 1):
            batch, row = self._step(batch, {prefix[:length]: row}), 0
        return batch, row
