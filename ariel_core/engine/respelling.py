"""Searching a map, for someone who types capitals, spacing and the final stop without care."""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.coding.prefixes import Prefixes
from ariel_core.coding.weights import heaviest_first
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.words import folded
from ariel_core.text.vocabulary import check_text

_WIDTH = 8  # of the beam
_MOST_SIGNS = 3  # that a search adds at the end, as in ?!”


class _Match(NamedTuple):
    """One way to write the words so far."""

    is_as_typed: bool
    probability: float
    words: list[str]
    prefix: Prefixes


def loosely(word: str) -> str:
    """Return a word without its case, and without the space before it."""
    return folded(word.lstrip())


def find(language: TextModel, text: str, *, literal: bool = False) -> list[int]:
    """Return the tokens of the sentence that a search for this text means.

    Words that cannot end a sentence get the signs that let them, unless they are `literal`.
    """
    if language.vocabulary.form.keeps_case:
        text = respelled(
            language, language.vocabulary.split(check_text(text)), ends=True, literal=literal
        )
    tokens = language.tokens(text)
    if literal or not _may_add_signs(language):
        return tokens
    slabs, prefix = Prefixes.empty(language.model).follow(tokens)
    return tokens if len(slabs) < len(tokens) else tokens + (_final_signs(language, prefix) or [])


def _may_add_signs(language: TextModel) -> bool:
    return language.vocabulary.unit != "token" and not language.has_gaps


def _is_sign(label: str) -> bool:
    return {unicodedata.category(character)[0] for character in label.lstrip()} == {"P"}


def _final_signs(
    language: TextModel, prefix: Prefixes, most: int = _MOST_SIGNS
) -> list[int] | None:
    """Return the signs that end a prefix, the likeliest first, or None if it needs a word."""
    if prefix.weights[0, language.model.end]:
        return []
    is_sign = list(map(_is_sign, language.vocabulary.labels))
    for sign in heaviest_first(np.where(is_sign, prefix.weights[0], 0), _WIDTH) if most else []:
        if (rest := _final_signs(language, prefix.extend([0], [sign]), most - 1)) is not None:
            return [sign, *rest]
    return None


def respelled(
    language: TextModel, words: Sequence[str], *, ends: bool, literal: bool = False
) -> str:
    """Return typed words as the model writes them. A beam search tries each word's variants.

    The words stay as they were typed if the model can write them so, and else the likeliest way
    wins. Words with no capital at all were probably typed in haste, and nearly any words have a box
    in a smoothed model. So there the likeliest way always wins, unless they are meant as `literal`.

    If no way has a box, this gives the one that goes furthest, for a refusal to name.
    """
    vocabulary, end = language.vocabulary, language.model.end
    join, variants = vocabulary.form.join, defaultdict[str, list[int]](list)
    if len(words) > language.model.max_length:
        return join(words)
    for token, label in enumerate(vocabulary.labels):
        variants[loosely(label)].append(token)

    def longer(match: _Match, word: str) -> Iterator[_Match]:
        ways = [(vocabulary.labels[token], [token]) for token in variants[loosely(word)]]
        if not ways:  # it is spelled, or else refused
            ways = [(word, vocabulary.encode(join([*match.words, word]))[match.prefix.length :])]
        for written, tokens in ways:
            slabs, prefix = match.prefix.follow(tokens)
            if len(slabs) == len(tokens):
                is_as_typed = match.is_as_typed and written == word
                probability = math.prod((slab.share for slab in slabs), start=match.probability)
                yield _Match(is_as_typed, probability, [*match.words, written], prefix)

    def in_a_known_case(word: str) -> str:
        known = [vocabulary.labels[token].lstrip() for token in variants[loosely(word)]]
        bare = word.lstrip()
        return word.removesuffix(bare) + known[0] if known and bare not in known else word

    is_meant = literal or language.is_counted or any(word != word.lower() for word in words)
    matches = [_Match(is_meant, 1.0, [], Prefixes.empty(language.model))]
    for place, word in enumerate(words):
        if not (found := [each for match in matches for each in longer(match, word)]):
            return join([*matches[0].words, *map(in_a_known_case, words[place:])])
        matches = _best(found)
    ended = [
        match._replace(probability=match.probability * match.prefix.slab_of(end).share)
        for match in matches
        if ends and match.prefix.weights[0, end]
    ]
    if ends and not ended and _may_add_signs(language):
        ended = [match for match in matches if _final_signs(language, match.prefix)]
    return join(_best(ended or matches)[0].words)


def _best(matches: list[_Match]) -> list[_Match]:
    return sorted(matches, key=lambda match: (not match.is_as_typed, -match.probability))[:_WIDTH]
