"""A text that is still being typed: the box of its words so far, and the likeliest next ones."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import Prefixes
from ariel_core.coding.weights import heaviest_first
from ariel_core.engine.search import loosely, respelled
from ariel_core.errors import ArielError, quoted
from ariel_core.models.text_model import TextModel
from ariel_core.models.units import form_of, unit
from ariel_core.recordings.vocabulary import RecordedPieces, RecordedWords
from ariel_core.text.normal_form import is_unspaced
from ariel_core.text.vocabulary import Vocabulary, check_text

_OFFERED = 6


class Suggestion(NamedTuple):
    label: str
    text: str  # all that is then typed
    probability: float
    ends: bool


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


def complete(
    language: TextModel, text: str, *, literal: bool = False
) -> tuple[list[Slab], list[Suggestion]]:
    """The slabs of the finished words, and what may follow them."""
    vocabulary, end = language.vocabulary, language.model.end
    space = " " if unit(vocabulary) == "word" else ""
    if isinstance(vocabulary, RecordedPieces):
        slabs, prefix, offered = _after_pieces(language, vocabulary, check_text(text))
    else:
        slabs, prefix, offered = _after_words(language, check_text(text), literal)
    tokens = [slab.token for slab in slabs]

    def typed(token: int) -> str:
        if token == end:
            return vocabulary.decode(tokens)
        is_tight = form_of(vocabulary).version in (2, 3) and is_unspaced(vocabulary.labels[token])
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


def _after_words(
    language: TextModel, text: str, literal: bool
) -> tuple[list[Slab], Prefixes, list[int]]:
    """The slabs of the finished words, the model after them, and the tokens to offer.

    A last word with no space after it counts as finished only if it is the likeliest of the words
    that start like it. Otherwise the map would fly to "a" on the way to "are".
    """
    vocabulary, finished, begun = language.vocabulary, text.rstrip(" "), ""
    if form_of(vocabulary).keeps_case:
        words = vocabulary.split(text)
        begun = loosely(words.pop()) if words and finished == text else ""
        finished = respelled(language, words, ends=False, literal=literal)
    elif unit(vocabulary) == "word" and finished == text and (words := vocabulary.split(text)):
        finished, begun = " ".join(words[:-1]), words[-1]
    tokens = language.tokens(finished)
    slabs, prefix = follow(language, tokens)
    offered = heaviest_first(prefix.weights[0] * _starting(vocabulary, begun), _OFFERED)
    if begun and offered and _as_searched(vocabulary)(vocabulary.labels[offered[0]]) == begun:
        slabs, prefix = follow(language, [*tokens, offered[0]])
        offered = heaviest_first(prefix.weights[0] * _starting(vocabulary, ""), _OFFERED)
    return slabs, prefix, offered


def _as_searched(vocabulary: Vocabulary) -> Callable[[str], str]:
    return loosely if form_of(vocabulary).keeps_case else str


def _starting(vocabulary: Vocabulary, begun: str) -> NDArray[np.bool]:
    """Which tokens start with these letters. The bytes of a spelling are not offered, nor gaps."""
    fits = np.zeros(len(vocabulary.labels), dtype=bool)
    if isinstance(vocabulary, RecordedWords):
        fits[1::2] = _starting(vocabulary.source, begun)[vocabulary.table.ids]
    elif unit(vocabulary) == "word":
        words = [word.startswith(begun) for word in map(_as_searched(vocabulary), vocabulary.words)]
        fits[: len(words) + 1] = [not begun, *words]  # the end marker is first
    else:
        fits[:] = True
    return fits


def _after_pieces(
    language: TextModel, vocabulary: RecordedPieces, text: str
) -> tuple[list[Slab], Prefixes, list[int]]:
    """The same for a recording of subwords, in which a text may stop inside a token."""
    tokens, begun = vocabulary.follow(text, is_being_typed=True)
    slabs, prefix = follow(language, tokens)
    fits = np.zeros(len(vocabulary.labels), dtype=bool)
    fits[1::2] = [vocabulary.piece(t).startswith(begun) for t in range(1, len(fits), 2)]
    offered = heaviest_first(prefix.weights[0] * fits, _OFFERED)
    if begun and not offered:
        raise vocabulary.not_held(text, tokens)
    return slabs, prefix, offered
