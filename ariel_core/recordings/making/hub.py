"""A `transformers` network as a source: in float64 for exact borders, or in native precision."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Tokens
from ariel_core.coding.shaping import PLAIN, Shaping
from ariel_core.models.sources.hub import open_hub
from ariel_core.models.sources.hub.first_borders import with_first_borders
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.models.sources.hub.text_model import HubModel
from ariel_core.models.sources.hub.tree_attention import logits_after, reader_for
from ariel_core.models.text_model import TextModel
from ariel_core.models.threads import spread
from ariel_core.recordings.card import Origin, Pieces
from ariel_core.recordings.making.origins import origin_of
from ariel_core.recordings.making.source import FullCut, FullSource


def hub_source(name: str, origin: Origin, max_length: int | None) -> "NetworkSource":
    """Return the hub model of this name, set up as an origin describes it."""
    options = origin.options.get
    hub = HubOptions.checked(
        options("stop_at_sentence_end"), options("start_token"), options("template_options")
    )
    language = open_hub(name, is_exact=origin.source == "space").with_options(hub)
    if origin.messages:
        language = language.given([turn.model_dump() for turn in origin.messages])
    shaping = Shaping.checked(**origin.options)
    language = language.given(origin.prompt, max_length).reshaped(shaping)
    return NetworkSource(with_first_borders(language) if origin.borders == 1 else language)


class NetworkSource(FullSource):
    """A source with the weights that `Continuations` would give, read by tree attention."""

    def __init__(self, language: TextModel) -> None:
        assert isinstance(language, HubModel)
        self._model = language.model
        pretrained, vocabulary = self._model.pretrained, language.vocabulary
        self.end, self.max_length = self._model.end, self._model.max_length
        self.ends = 1 + len(pretrained.other_ends) if language.borders > 1 else 1
        self.fingerprint = language.fingerprint if pretrained.digest else None
        self.origin = origin_of(
            language, "space" if pretrained.digest else "network", **language.options.changed
        )
        if pretrained.network.config.is_encoder_decoder:  # then a text is no continuation
            vocabulary = pretrained.vocabulary
        self.vocabulary = Pieces(drops_first_space=vocabulary.drops_first_space)
        self._pieces, self.spread = vocabulary.pieces, spread
        self._reader = reader_for(pretrained.network, self._model.context, self.max_length)

    def rows(self, prefixes: Sequence[Tokens]) -> Iterator[FullCut]:
        going = [prefix for prefix in prefixes if not self._model.stops(prefix)]
        logits = dict(zip(going, logits_after(self._reader, going), strict=True))
        return (self._row(logits.get(prefix)) for prefix in prefixes)

    def _row(self, logits: NDArray[np.floating] | None) -> FullCut:
        """Return the cut of some logits. A text that has stopped has none, and must end."""
        if logits is None:
            return FullCut((np.arange(len(self._pieces)) == self.end).astype(np.int64))
        weights = self._model.weights(logits)
        if self._model.shaping != PLAIN:
            return FullCut(weights)
        joined = logits.astype(np.float64)
        joined[self.end] = np.logaddexp.reduce(
            joined[[self.end, *self._model.pretrained.other_ends]]
        )
        return FullCut(weights, joined)
