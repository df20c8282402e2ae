"""A language model that is only a table: each sentence is as likely as it is frequent."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.errors import ArielError
from ariel_core.language.vocabulary import END


class Counts:
    """A token's weight is the number of sentences that go on with it, so volumes are frequencies.

    The state is a node of the tree of prefixes for each row.
    """

    end = END

    def __init__(
        self, counts: Iterable[tuple[Sequence[int], int]], vocabulary_size: int, max_length: int
    ) -> None:
        self.max_length = max_length
        self.counts = list(counts)
        self._size = vocabulary_size
        self._children: dict[tuple[int, int], int] = {}
        self._weights: dict[int, Counter[int]] = defaultdict(Counter)
        for tokens, count in self.counts:
            if len(tokens) > max_length:
                raise ArielError(f"A counted sentence is over the limit of {max_length} tokens.")
            node = 0
            for token in tokens:
                self._weights[node][token] += count
                node = self._children.setdefault((node, token), len(self._children) + 1)
            self._weights[node][END] += count
        if not self._weights[0].total():
            raise ArielError("Every count is zero. Give at least one sentence a count above zero.")

    def start(self) -> tuple[Weights, list[int]]:
        return self._weigh([0])

    def step(self, state: list[int], rows: Indexes, tokens: Indexes) -> tuple[Weights, list[int]]:
        pairs = zip(rows, tokens, strict=True)
        return self._weigh([self._children[state[row], token] for row, token in pairs])

    def _weigh(self, nodes: list[int]) -> tuple[Weights, list[int]]:
        weights = np.zeros((len(nodes), self._size), dtype=np.int64)
        for row, node in enumerate(nodes):
            weights[row, list(self._weights[node])] = list(self._weights[node].values())
        return weights, nodes
