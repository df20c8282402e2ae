"""A text that is still being typed: the box of its words so far, and the likeliest next ones."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import Prefixes
from ariel_core.coding.weights import heaviest_first
from ariel_core.engine.respelling import loosely, respelled
from ariel_core.errors import ArielError, quoted
from ariel_core.models.text_model import TextModel
from ariel_core.text.normal_form import is_unspaced
from ariel_core.text.vocabulary import check_text

_OFFERED = 6


class Suggestion(NamedTuple):
    label: str
    text: str  # all that is then typed
    probability: float
    ends: bool


def _follow(language: TextModel, tokens: Sequence[int]) -> tuple[list[Slab], Prefixes]:
    """Return the slabs of a prefix, and the model's state after it."""
    slabs, prefix = Prefixes.empty(language.model).follow(tokens)
    if len(slabs) < len(tokens):
        word = quoted(language.vocabulary.labels[tokens[len(slabs)]])
        raise ArielError(f"No sentence of this model has {word} there.")
    return slabs, prefix


def complete(
    language: TextModel, text: str, *, literal: bool = False
) -> tuple[list[Slab], list[Suggestion]]:
    """Return the slabs of the finished words, and what may follow them.

    A last word with no space after it counts as finished only if it is the likeliest of the words
    that start like it. Otherwise the map would fly to "a" on the way to "are".
    """
    vocabulary, end = language.vocabulary, language.model.end
    space = " " if vocabulary.unit == "word" else ""
    fold: Callable[[str], str] = loosely if vocabulary.form.keeps_case else str
    tokens, begun = _split_typed(language, check_text(text), literal)
    slabs, prefix = _follow(language, tokens)

    def likeliest(begun: str) -> list[int]:
        fits = vocabulary.starting_with(begun, fold)
        return heaviest_first(np.where(fits, prefix.weights[0], 0), _OFFERED)

    offered = likeliest(begun)
    if space and begun and offered and fold(vocabulary.labels[offered[0]]) == begun:
        tokens.append(offered[0])
        slabs, prefix = _follow(language, tokens)
        offered = likeliest("")

    def typed(token: int) -> str:
        if token == end:
            return vocabulary.decode(tokens)
        is_tight = vocabulary.form.version in (2, 3) and is_unspaced(vocabulary.labels[token])
        return vocabulary.decode([*tokens, token]) + ("" if is_tight else space)

    return slabs, [
        Suggestion(
            label=vocabulary.labels[token],
            text=typed(token),
            probability=prefix.slab_of(token).share,
            ends=token == end,
        )
        for token in offered
    ]


def _split_typed(language: TextModel, text: str, literal: bool) -> tuple[list[int], str]:
    """Return the tokens of the finished words, as the model writes them, and the begun one."""
    vocabulary = language.vocabulary
    if not vocabulary.form.keeps_case:
        return vocabulary.split_typed(text, language.model.max_length)
    words = vocabulary.split(text)
    begun = loosely(words.pop()) if words and not text.endswith(" ") else ""
    return language.tokens(respelled(language, words, ends=False, literal=literal)), begun
