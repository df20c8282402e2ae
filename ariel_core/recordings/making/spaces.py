"""Any language model's space as a source. The recording gets that space's own borders."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from cachetools import LRUCache

from ariel_core.coding.prompts import Prompted
from ariel_core.errors import ArielError
from ariel_core.models.exact import ExactLstm
from ariel_core.models.text_model import TextModel
from ariel_core.recordings.card import Pieces
from ariel_core.recordings.cuts import Prefix
from ariel_core.recordings.making.origins import origin_of
from ariel_core.recordings.making.source import Row, Source, WholeSource
from ariel_core.recordings.text_model import RecordedModel

_KEPT_STATES = 20_000


def source_of(language: TextModel) -> Source:
    if isinstance(language, RecordedModel):
        raise ArielError(
            "This is a recording already. To take it further, record the model that made it, "
            "with resume= this recording."
        )
    if language.is_slow:
        from ariel_core.recordings.making.network import NetworkSource

        return NetworkSource(language)
    return SteppedSource(language)


class SteppedSource(WholeSource):
    """It steps the model from a prefix's parent, whose state it has kept or works out again."""

    def __init__(self, language: TextModel) -> None:
        self._model, self._labels = language.model, language.vocabulary.labels
        self.end, self.max_length = self._model.end, self._model.max_length
        self.origin, self.fingerprint = origin_of(language, "space"), language.fingerprint
        self.caption = language.caption
        files = language.files  # a user's function has none, and its words are joined by spaces
        self.vocabulary = (
            files.card.vocabulary
            if files and files.card.vocabulary.kind != "listed"  # a browser would lower their case
            else Pieces(unit="word", drops_first_space=True)
        )
        inner = self._model.model if isinstance(self._model, Prompted) else self._model
        self._lstm = inner if isinstance(inner, ExactLstm) else None
        self._first = self._model.start()
        self._states = LRUCache[Prefix, tuple[Any, int]](_KEPT_STATES)  # a batch's, and the row

    def piece(self, token: int) -> bytes:
        return f" {self._labels[token]}".encode() if isinstance(self.vocabulary, Pieces) else b""

    def rows(self, prefixes: Sequence[Prefix]) -> list[Row]:
        found: dict[Prefix, Row] = {(): self._rows(*self._first)[0]} if () in prefixes else {}
        parents = {prefix: self._state(prefix[:-1]) for prefix in prefixes if prefix}
        families = defaultdict(list)  # prefixes whose parents were stepped together
        for prefix, (state, _) in parents.items():
            families[id(state)].append(prefix)
        for family in families.values():
            rows, tokens = [parents[p][1] for p in family], [p[-1] for p in family]
            weights, state = self._model.step(parents[family[0]][0], rows, tokens)
            self._states.update((prefix, (state, row)) for row, prefix in enumerate(family))
            found.update(zip(family, self._rows(weights, state), strict=True))
        return [found[prefix] for prefix in prefixes]

    def _rows(self, weights: Any, state: Any) -> list[Row]:
        if self._lstm:
            return list(map(Row, weights, self._lstm.logits(state.hidden)))
        return list(map(Row, weights))

    def _state(self, prefix: Prefix) -> tuple[Any, int]:
        known = len(prefix)
        while known and prefix[:known] not in self._states:
            known -= 1
        state, row = self._states[prefix[:known]] if known else (self._first[1], 0)
        for length in range(known + 1, len(prefix) + 1):
            state, row = self._model.step(state, [row], [prefix[length - 1]])[1], 0
            self._states[prefix[:length]] = state, row
        return state, row
