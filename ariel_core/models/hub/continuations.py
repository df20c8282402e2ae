"""A hub network as a language model for the coder, with a prompt and a stop rule."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.coding.weights import to_weights
from ariel_core.models.hub.network import Memory, read
from ariel_core.models.hub.subwords import Subwords

_KEPT_LOGITS = 40_000_000  # 320 MB: for GPT-2, the steps of a few views of the map
_SENTENCE_END = re.compile("[.!?\n]|。|！|？".encode())


class _Node(NamedTuple):
    tokens: tuple[int, ...]  # all that the network has read, the prompt included
    memory: Memory | None
    logits: NDArray[np.float64]


def new_cache() -> LRUCache[tuple[int, ...], _Node]:
    return LRUCache(_KEPT_LOGITS, lambda node: node.logits.size)


@dataclass(frozen=True, eq=False)
class Pretrained:
    """A loaded network. It remembers its latest steps, whatever the prompt: each one is slow."""

    network: Any
    tokeniser: Any
    vocabulary: Subwords
    begin: int
    end: int
    other_ends: tuple[int, ...]  # at which `generate` would stop too
    before_text: tuple[int, ...]  # the special tokens that its tokeniser puts around any text
    after_text: tuple[int, ...]
    has_portable_tables: bool  # such as rotary frequencies
    digest: str  # of a network in float64; no other has exact borders
    name: str
    reopen: Callable[[], "Pretrained"]
    revision: str | None  # the hub's commit
    _recent: LRUCache[tuple[int, ...], _Node] = field(default_factory=new_cache, repr=False)
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False)

    def __reduce__(self) -> tuple[Any, tuple[()]]:
        """Another process loads the model for itself."""
        return self.reopen, ()

    def after(self, steps: Sequence[tuple[_Node | None, tuple[int, ...]]]) -> list[_Node]:
        """For each node, or the very start, the node that some more tokens lead to."""
        keys = [(node.tokens if node else ()) + more for node, more in steps]
        with self._lock:
            nodes = {key: self._recent[key] for key in keys if key in self._recent}
        new = {key: step for key, step in zip(keys, steps, strict=True) if key not in nodes}
        if new:
            before = [node and node.memory for node, _ in new.values()]
            logits, memories = read(self.network, before, [more for _, more in new.values()])
            for key, memory, row in zip(new, memories, logits, strict=True):
                nodes[key] = _Node(key, memory, row.copy())
        with self._lock:
            self._recent.update(nodes)
        return [nodes[key] for key in keys]


@dataclass(frozen=True)
class Continuations:
    """With `stop`, the end marker takes all after a token that holds . ! ? or a line break."""

    pretrained: Pretrained
    context: tuple[int, ...]  # all that the network reads before the first cut
    stop: bool
    max_length: int
    shaping: Shaping = PLAIN

    @property
    def end(self) -> int:
        return self.pretrained.end

    def ends_sentence(self, token: int) -> bool:
        return self.stop and bool(_SENTENCE_END.search(self.pretrained.vocabulary.pieces[token]))

    def start(self) -> tuple[Weights, list[_Node]]:
        nodes = self.pretrained.after([(None, self.context)])
        return self.weights(nodes[0].logits)[None], nodes

    def step(
        self, state: Sequence[_Node], rows: Indexes, tokens: Indexes
    ) -> tuple[Weights, dict[int, _Node]]:
        going = [i for i, token in enumerate(tokens) if not self.ends_sentence(token)]
        nodes = self.pretrained.after([(state[rows[i]], (int(tokens[i]),)) for i in going])
        weights = np.zeros((len(rows), len(self.pretrained.vocabulary.labels)), dtype=np.int64)
        weights[:, self.end] = 1
        for i, node in zip(going, nodes, strict=True):
            weights[i] = self.weights(node.logits)
        return weights, dict(zip(going, nodes, strict=True))

    def weights(self, logits: NDArray[np.floating]) -> Weights:
        """Return one cut. As in `generate`, the temperature divides the logits themselves."""
        weights = to_weights(logits.astype(np.float64)[None] / self.shaping.temperature)
        return self.joined(self.shaping._replace(temperature=1.0).applied(weights)[0])

    def joined(self, weights: Weights) -> Weights:
        """Move the weights of the model's other end tokens to the end marker."""
        for token in self.pretrained.other_ends:
            weights[self.end] += weights[token]
            weights[token] = 0
        return weights
