"""The next token's shares after many prefixes, under many prompts, in few passes of one network.

The prompts' common beginning is the context of one `TreeReader`. The rest of each prompt is a
branch of its tree, like any other prefix.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

import numpy as np
import torch
from numpy.typing import NDArray

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import Shares, Tokens
from ariel_core.models.sources.hub.continuations import Continuations
from ariel_core.models.sources.hub.tree_attention import (
    NoTreeError,
    logits_after,
    reader_for,
    tree_reader,
)
from ariel_core.models.text_model import ShareReader

_BATCH = 256  # prefixes in one pass
_MOST_APART = 256  # tokens of all the prompts beyond their common beginning: one pass reads them


def can_share_passes(models: Sequence[Continuations]) -> bool:
    pretrained, common = models[0].pretrained, len(_common_beginning(models))
    return (
        all(model.pretrained is pretrained for model in models)
        and not pretrained.network.config.is_encoder_decoder
        and sum(len(model.context) - common for model in models) <= _MOST_APART
    )


def _common_beginning(models: Sequence[Continuations]) -> Tokens:
    places = zip(*(model.context for model in models), strict=False)
    return tuple(tokens[0] for tokens in takewhile(lambda tokens: len(set(tokens)) == 1, places))


def share_reader(models: Sequence[Continuations]) -> ShareReader | None:
    """Return a reader for some models, or None if they are exact and better read by stepping."""
    pretrained, context = models[0].pretrained, _common_beginning(models)
    rests = [model.context[len(context) :] for model in models]
    longest = max(len(model.context) + model.max_length for model in models) - len(context)
    try:
        make = tree_reader if pretrained.digest else reader_for
        reader = make(pretrained.network, context, longest)
    except NoTreeError:
        return None

    def read(asked: Sequence[tuple[int, Tokens]]) -> Iterator[Shares]:
        passes = -(-len(asked) // _BATCH)
        for start, stop in pairwise(len(asked) * i // passes for i in range(passes + 1)):
            batch = [(models[number], rests[number], p) for number, p in asked[start:stop]]
            going = [rest + prefix for model, rest, prefix in batch if not model.stops(prefix)]
            logits = iter(logits_after(reader, going))
            for model, _, prefix in batch:
                allow_interrupt()
                yield _shares(model, None if model.stops(prefix) else next(logits))

    return read


def _shares(model: Continuations, logits: NDArray[np.floating] | None) -> Shares:
    """Return one cut's shares. A text that has stopped has no logits, and must end.

    A model with exact borders gets the shares of its boxes. Any other needs no integer weights,
    unless it is truncated, and so gets those of `transformers`, which no grid has rounded.
    """
    if logits is None:
        return np.eye(1, len(model.pretrained.vocabulary.labels), model.end).ravel()
    if model.pretrained.digest or model.shaping.truncates:
        weights = model.weights(logits)
        return np.asarray(weights / weights.sum())
    tempered = torch.from_numpy(logits).double() / model.shaping.temperature
    shares: Shares = tempered.softmax(0).numpy()
    return model.joined(shares)
