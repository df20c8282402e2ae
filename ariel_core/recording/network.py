"""A `transformers` network as a source: in float64 for exact borders, or as it usually runs."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Weights
from ariel_core.coding.shaping import Shaping
from ariel_core.coding.weights import to_weights
from ariel_core.errors import ArielError
from ariel_core.models.hub.opening import first_line, load_as_usual, load_pretrained
from ariel_core.models.hub.options import HubOptions
from ariel_core.models.hub.passes import passes_for
from ariel_core.models.hub.text_model import HubModel, hub_model
from ariel_core.models.recorded.card import Origin, Pieces
from ariel_core.models.recorded.cuts import Prefix
from ariel_core.models.text_model import TextModel
from ariel_core.models.threads import spread
from ariel_core.recording.origins import origin_of
from ariel_core.recording.source import Row, WholeSource


def in_usual_precision(name: str, options: HubOptions) -> TextModel:
    """A model that is only fit to be given a prompt and recorded, since its borders would move."""
    return hub_model(load_as_usual(name), options)


def hub_source(name: str, origin: Origin, max_length: int | None) -> "NetworkSource":
    """The hub model of this name, set up as an origin describes it."""
    options = origin.options.get
    hub = HubOptions.checked(
        options("stop_at_sentence_end"), options("start_token", True), options("template_options")
    )
    is_exact = origin.source == "space"
    language: TextModel = hub_model((load_pretrained if is_exact else load_as_usual)(name), hub)
    if origin.messages:
        language = language.given([turn.model_dump() for turn in origin.messages])
    shaping = Shaping.checked(**origin.options)
    return NetworkSource(language.given(origin.prompt, max_length).reshaped(shaping))


class NetworkSource(WholeSource):
    """It gives the weights that `Continuations` would, from passes that suit a recording."""

    def __init__(self, language: TextModel) -> None:
        plain = language.plain
        assert isinstance(plain, HubModel)
        self._model, self._shaping = plain.continuations, language.shaping
        pretrained, vocabulary, context = (
            self._model.pretrained,
            plain.vocabulary,
            self._model.context,
        )
        self.end, self.max_length = self._model.end, self._model.max_length
        self.fingerprint = language.fingerprint if pretrained.digest else None
        self.origin = origin_of(
            language, "space" if pretrained.digest else "network", **plain.options.changed
        )
        if pretrained.network.config.is_encoder_decoder:  # then a text is no continuation
            vocabulary, context = pretrained.vocabulary, (*plain.prompt, self.end)
        self.vocabulary = Pieces(drops_first_space=vocabulary.drops_first_space)
        self._pieces, self.spread = vocabulary.pieces, spread
        self._passes = passes_for(pretrained.network, context, self.max_length)

    def piece(self, token: int) -> bytes:
        return self._pieces[token]

    def rows(self, prefixes: Sequence[Prefix]) -> Iterator[Row]:
        going = [p for p in prefixes if not (p and self._model.ends_sentence(p[-1]))]
        try:
            logits = dict(zip(going, self._passes(going), strict=True))
        except Exception as error:  # such as a GPU that is out of memory
            raise ArielError(
                f"The network failed ({first_line(error)}). Try a shorter prompt, or record it "
                "from a server that can run it."
            ) from error
        return (Row(self._weights(logits.get(prefix))[0]) for prefix in prefixes)

    def _weights(self, logits: NDArray[np.floating] | None) -> Weights:
        """A text that has stopped has no logits, and the end marker takes all."""
        if logits is None:
            weights = (np.arange(len(self._pieces)) == self.end).astype(np.int64)[None]
        elif np.isfinite(logits.max()):
            weights = to_weights(logits.astype(np.float64)[None])
        else:
            raise ArielError("The network's logits are not finite. Check the model's files.")
        return self._shaping.applied(self._model.joined(weights))
