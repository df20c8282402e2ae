"""Keeping a model that writes as its author did from saying what nobody could type.

The tokens " Haus" and "Tür" would print as "HausTür", which is one word when it is read again. So
after " Haus", "Tür" gets no slab. Every box then has a text of its own, and that text leads back to
it. Spelled words are the exception, as in any vocabulary that spells.
"""

from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Indexes, LanguageModel, Weights, Wrapper
from ariel_core.text.as_written import After, AsWritten
from ariel_core.text.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Writable(Wrapper):
    """A model without the tokens that would run together. Its tables are (`After`, token)."""

    can_follow: NDArray[np.bool]
    then: Ints  # how the text ends after that token

    def start(self) -> tuple[Weights, Any]:
        return self._barring(*self.model.start(), np.array([After.NOTHING]))

    def step(self, state: Any, rows: Indexes, tokens: Indexes) -> tuple[Weights, Any]:
        inner, after = state
        return self._barring(*self.model.step(inner, rows, tokens), self.then[after[rows], tokens])

    def _barring(self, weights: Weights, inner: Any, after: Ints) -> tuple[Weights, Any]:
        return np.where(self.can_follow[after], weights, 0), (inner, after)


def writable(model: LanguageModel, vocabulary: Vocabulary) -> LanguageModel:
    """Return the model without the slabs of tokens that would run together, if it has any."""
    if not isinstance(vocabulary.form, AsWritten):
        return model
    form, shape = vocabulary.form, (len(After), len(vocabulary.labels))
    can_follow, then = np.ones(shape, dtype=bool), np.full(shape, After.SIGN, dtype=np.int64)
    words = slice(1, len(vocabulary.words) + 1)  # between the end marker and any bytes
    for after in After:
        can_follow[after, words] = [form.can_follow(after, word) for word in vocabulary.words]
        then[after, words] = [form.then(after, word) for word in vocabulary.words]
    return Writable(model, can_follow, then)


def unbarred(model: LanguageModel) -> LanguageModel:
    return model.model if isinstance(model, Writable) else model


def continuing(vocabulary: Vocabulary, prompt: str) -> Vocabulary:
    """Return the vocabulary for what follows a prompt. After "Quoi", "?" and " ?" are two texts."""
    if isinstance(form := vocabulary.form, AsWritten):
        vocabulary = copy(vocabulary)
        vocabulary.form = form.continuing(prompt)
    return vocabulary
