"""A text that is still being typed: the box of its words so far, and the likeliest next ones."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import Prefixes
from ariel_core.errors import ArielError, quoted
from ariel_core.language.normal_form import FIRST, NormalForm, is_unspaced
from ariel_core.language.spelling import Spelled
from ariel_core.language.vocabulary import Vocabulary, Words, check_text
from ariel_core.mapping.regions import heaviest_first
from ariel_core.models.text_model import TextModel

_OFFERED = 6


class Suggestion(NamedTuple):
    label: str
    text: str  # all that is then typed
    probability: float
    ends: bool


def unit(vocabulary: Vocabulary) -> str:
    """What one token is called."""
    if isinstance(vocabulary, Words) and vocabulary.letters:
        return "letter"
    return "word" if isinstance(vocabulary, Words | Spelled) else "token"


def form_of(vocabulary: Vocabulary) -> NormalForm:
    return vocabulary.form if isinstance(vocabulary, Words | Spelled) else FIRST


def follow(language: TextModel, tokens: Sequence[int]) -> tuple[list[Slab], Prefixes]:
    """The slabs of a prefix, and the model's state after it."""
    prefix, slabs = Prefixes.empty(language.model), []
    for token in tokens:
        if not prefix.weights[0, token]:
            word = quoted(language.vocabulary.labels[token])
            raise ArielError(f"No sentence of this model has {word} there.")
        slabs.append(prefix.slab_of(token))
        prefix = prefix.extend([0], [token])
    return slabs, prefix


def complete(language: TextModel, text: str) -> tuple[list[Slab], list[Suggestion]]:
    """The slabs of the finished words, and what may follow them.

    A last word with no space after it counts as finished only if it is the likeliest of the words
    that start like it. Otherwise the map would fly to "a" on the way to "are".
    """
    vocabulary, end = language.vocabulary, language.model.end
    space = " " if unit(vocabulary) == "word" else ""
    finished, begun = text.rstrip(" "), ""
    if space and finished == text and (words := vocabulary.split(check_text(text))):
        finished, begun = " ".join(words[:-1]), words[-1]
    tokens = language.tokens(finished)
    slabs, prefix = follow(language, tokens)
    offered = _likeliest(language, prefix, begun)
    if begun and offered and vocabulary.labels[offered[0]] == begun:
        tokens.append(offered[0])
        slabs, prefix = follow(language, tokens)
        offered = _likeliest(language, prefix, "")

    def typed(token: int) -> str:
        if token == end:
            return vocabulary.decode(tokens)
        is_tight = form_of(vocabulary).version > 1 and is_unspaced(vocabulary.labels[token])
        return vocabulary.decode([*tokens, token]) + ("" if is_tight else space)

    return slabs, [
        Suggestion(
            label=vocabulary.labels[token],
            text=typed(token),
            probability=prefix.weights.item(0, token) / prefix.edges.item(0, -1),
            ends=token == end,
        )
        for token in offered
    ]


def _likeliest(language: TextModel, prefix: Prefixes, begun: str) -> list[int]:
    """The next tokens that start with these letters. The bytes of a spelling are not offered."""
    vocabulary, weights = language.vocabulary, prefix.weights[0]
    if unit(vocabulary) == "word":
        fits = [word.startswith(begun) for word in vocabulary.words]
        weights = weights[: len(fits) + 1] * np.array([not begun, *fits])  # the end marker is first
    return heaviest_first(weights, _OFFERED)
