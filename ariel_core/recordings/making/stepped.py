"""Any language model's space as a source. The recording gets that space's own borders."""

from collections.abc import Sequence

from ariel_core.coding.prefixes import Tokens
from ariel_core.coding.prompts import Prompted
from ariel_core.errors import ArielError
from ariel_core.models.exact_lstm import ExactLstm
from ariel_core.models.text_model import TextModel
from ariel_core.recordings.card import Pieces
from ariel_core.recordings.making.origins import origin_of
from ariel_core.recordings.making.source import FullCut, FullSource, Source
from ariel_core.recordings.text_model import RecordedModel
from ariel_core.search.frontier import Frontier

_KEPT_STATES = 20_000


def source_of(language: TextModel) -> Source:
    if isinstance(language, RecordedModel):
        raise ArielError(
            "This is a recording already. To take it further, record the model that made it, "
            "with resume= this recording."
        )
    if language.is_hub_model:
        from ariel_core.recordings.making.hub import NetworkSource

        return NetworkSource(language)
    return SteppedSource(language)


class SteppedSource(FullSource):
    """A source that steps the model from each prefix's parent."""

    def __init__(self, language: TextModel) -> None:
        model, vocabulary, files = language.model, language.vocabulary, language.files
        self.end, self.max_length = model.end, model.max_length
        self.origin, self.fingerprint = origin_of(language, "space"), language.fingerprint
        self.caption = language.caption
        if files and files.card.vocabulary.kind != "listed":  # a browser would lower their case
            self.vocabulary, self._pieces = files.card.vocabulary, [b""] * len(vocabulary.labels)
        elif vocabulary.unit == "token":
            self.vocabulary, self._pieces = Pieces(), vocabulary.pieces
        else:
            self.vocabulary = Pieces(unit="word", drops_first_space=True)
            self._pieces = [f" {label}".encode() for label in vocabulary.labels]
        inner = model.model if isinstance(model, Prompted) else model
        self._lstm = inner if isinstance(inner, ExactLstm) else None
        self._frontier = Frontier(model, _KEPT_STATES)

    def rows(self, prefixes: Sequence[Tokens]) -> list[FullCut]:
        found: dict[Tokens, FullCut] = {}
        for opened, batch in self._frontier.open(prefixes):
            logits = self._lstm.logits(batch.state.hidden) if self._lstm else [None] * len(opened)
            found.update(zip(opened, map(FullCut, batch.weights, logits), strict=True))
        return [found[prefix] for prefix in prefixes]
