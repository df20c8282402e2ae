"""Version 1 of a hub model's borders, in which stored points, links and recordings may lie.

It differs from version 2, and so from `transformers`, in four ways:

- A string prompt follows the token that begins a document, unless `start_token` is False.
- A string's continuation ends only at the tokeniser's end token.
- A reshaping acts on the integer weights, after the end tokens have been joined.
- Rotary frequencies are whatever this CPU makes of them.

The first three change the fingerprint. The last does not, since on most CPUs it moves no border.
"""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Weights
from ariel_core.coding.shaping import Shaping
from ariel_core.coding.weights import to_weights
from ariel_core.models.sources.hub.continuations import Continuations, Pretrained
from ariel_core.models.sources.hub.text_model import HubModel, hub_model
from ariel_core.models.text_model import Prompt, TextModel


def with_first_borders(language: TextModel) -> TextModel:
    """Return the same hub model, prompt and reshaping, with the borders of version 1."""
    plain = language.plain
    assert isinstance(plain, HubModel)
    return _first_model(plain).reshaped(language.shaping)


class _FirstContinuations(Continuations):
    def weights(self, logits: NDArray[np.floating]) -> Weights:
        weights = self.joined(to_weights(logits.astype(np.float64)[None])[0])
        shaped: Weights = self.shaping.applied(weights[None])[0]
        return shaped


@dataclass(frozen=True, eq=False, kw_only=True)
class _FirstModel(HubModel):
    current: HubModel  # the same with the borders of version 2
    borders: ClassVar[Literal[1, 2]] = 1

    def continued(self, prompt: Prompt, max_tokens: int | None) -> HubModel:
        return _first_model(self.current.continued(prompt, max_tokens))

    def _hashed(self, shaping: Shaping) -> list[object]:
        return shaping.hashed


def _first_model(current: HubModel) -> HubModel:
    has_start = current.options.start_token is not False
    pretrained = _first_network(current.model.pretrained, current.is_reply)
    options = replace(current.options, start_token=has_start)
    made = hub_model(pretrained, options, current.prompt, current.is_reply, current.max_tokens)
    model = _FirstContinuations(**vars(made.model))
    changes: dict[str, Any] = {
        "model": model,
        "as_given": current.as_given,
        "options": replace(options, start_token=None) if has_start else options,
    }
    return _FirstModel(**vars(made) | changes, current=current)


@lru_cache(maxsize=2)
def _first_network(pretrained: Pretrained, is_reply: bool) -> Pretrained:
    """Return the network as version 1 ran it. It shares its weights with the given one."""
    network, begin = pretrained.network, (pretrained.begin,)
    if pretrained.has_portable_tables:
        weights = {"state_dict": network.state_dict(), "dtype": network.dtype}
        network = type(network).from_pretrained(None, config=network.config, **weights)
    return replace(
        pretrained,
        network=network,
        other_ends=pretrained.other_ends if is_reply else (),
        before_text=begin if pretrained.before_text[:1] == begin else (),
        reopen=partial(_first_network, pretrained, is_reply),
    )
