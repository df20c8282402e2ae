"""A hub network as a language model for the coder, with a prompt and a stop rule."""

import re
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.coding.weights import to_weights
from ariel_core.models.sources.hub.network import KeyValues, joined_tokens, read
from ariel_core.models.sources.hub.subwords import Subwords
from ariel_core.models.text_model import WeightsOrShares

_KEPT_LOGITS = 40_000_000  # 320 MB: for GPT-2, the steps of a few views of the map
_SENTENCE_END = re.compile("[.!?\n]|。|！|？".encode())


_LogitsAndState = tuple[NDArray[np.float64], KeyValues]  # the logits after a prefix, and its state


@dataclass(frozen=True, eq=False)
class Pretrained:
    """A loaded network with its tokeniser, and a cache of its latest steps under any prompt.

    The cache holds logits and not weights, so that a new temperature needs no step of the network.
    """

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
    _recent: LRUCache[tuple[int, ...], _LogitsAndState] = field(
        default_factory=lambda: LRUCache(_KEPT_LOGITS, lambda reading: reading[0].size), init=False
    )
    _lock: threading.Lock = field(default_factory=threading.Lock, repr=False)

    def __reduce__(self) -> tuple[Any, tuple[()]]:
        """Pickle the model's name, so that another process loads it for itself."""
        return self.reopen, ()

    def after(
        self, steps: Sequence[tuple[KeyValues | None, tuple[int, ...]]]
    ) -> list[_LogitsAndState]:
        """Return the reading of some more tokens after each state. None is the empty state."""
        keys = [joined_tokens(*step) for step in steps]
        with self._lock:
            found = {key: self._recent[key] for key in keys if key in self._recent}
        if new := {key: step for key, step in zip(keys, steps, strict=True) if key not in found}:
            logits, states = read(self.network, *zip(*new.values(), strict=True))
            found |= {s.tokens: (row.copy(), s) for row, s in zip(logits, states, strict=True)}
        with self._lock:
            self._recent.update(found)
        return [found[key] for key in keys]


@dataclass(frozen=True)
class Continuations:
    """The texts after a context. With `stop`, one ends at a token with . ! ? or a line break."""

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

    def stops(self, prefix: Sequence[int]) -> bool:
        return bool(prefix) and self.ends_sentence(prefix[-1])

    def start(self) -> tuple[Weights, dict[int, KeyValues]]:
        ((logits, state),) = self.pretrained.after([(None, self.context)])
        return self.weights(logits)[None], {0: state}

    def step(
        self, state: dict[int, KeyValues], rows: Indexes, tokens: Indexes
    ) -> tuple[Weights, dict[int, KeyValues]]:
        going = [i for i, token in enumerate(tokens) if not self.ends_sentence(token)]
        readings = self.pretrained.after([(state[rows[i]], (int(tokens[i]),)) for i in going])
        weights = np.zeros((len(rows), len(self.pretrained.vocabulary.labels)), dtype=np.int64)
        weights[:, self.end], states = 1, {}
        for i, (logits, keys_and_values) in zip(going, readings, strict=True):
            weights[i], states[i] = self.weights(logits), keys_and_values
        return weights, states

    def weights(self, logits: NDArray[np.floating]) -> Weights:
        """Return one cut. As in `generate`, the temperature divides the logits themselves."""
        weights = to_weights(np.divide(logits[None], self.shaping.temperature, dtype=np.float64))
        truncated: Weights = self.shaping._replace(temperature=1.0).applied(weights)[0]
        return self.joined(truncated)

    def joined(self, weights: WeightsOrShares) -> WeightsOrShares:
        """Move the weights of the model's other end tokens to the end marker."""
        for token in self.pretrained.other_ends:
            weights[self.end] += weights[token]
            weights[token] = 0
        return weights
