"""The training and test sentences that a model is evaluated on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from ariel_core.corpus.split import digest, split
from ariel_core.errors import ArielError
from ariel_core.grammars.toy.sets import toy_sets
from ariel_core.models.card import Card
from ariel_core.models.kinds.counts import CountsShape
from ariel_core.training.grammar_samples import sentences_behind


@dataclass(frozen=True)
class Data:
    train: frozenset[str]  # in their normal form; empty if they are not known
    test: Sequence[str]
    unbiased: Sequence[str] = ()  # for the toy language alone
    is_given: bool = False  # the user chose the test sentences, so all of them are used


def toy_data() -> Data:
    sets = toy_sets()
    return Data(frozenset(sets.train), sets.biased_test, sets.unbiased_test)


def data_for(card: Card, sentences: Sequence[str] = ()) -> Data | None:
    """Return a model's own training and test sentences, or None if they are not at hand.

    A model of a user's text needs the `sentences` that were given to `ariel train`.
    """
    if card.grammar == "toy":
        return toy_data()
    if sampled := sentences_behind(card):
        return Data(frozenset(sampled.train), sampled.test)
    if card.shape.kind == "counts" or (card.family == "counted" and sentences):  # none is held out
        counts = cast(CountsShape, card.shape).counts
        return Data(frozenset(counts), list(counts))
    if not sentences:
        return None
    if not is_training_text(card, sentences):
        raise ArielError(
            "This is not the text that the model was trained on, so its test sentences are "
            "unknown. Give each file that `ariel train` was given."
        )
    train, _, test = split(card.as_in_training(sentences))
    if not test:
        raise ArielError(
            "This is the training text, and it was too short to hold a test set out. "
            "Give other sentences, or none."
        )
    return Data(frozenset(train), test)


def is_training_text(card: Card, sentences: Sequence[str]) -> bool:
    """Return whether the model was made from these sentences, in any order."""
    kept = card.as_in_training(sentences)
    train = sorted(kept) if card.family == "counted" else split(kept).train
    return digest(train) == card.data.sha256


def given_data(card: Card | None, sentences: Sequence[str]) -> Data:
    """Return a user's test sentences, with the training sentences if the card holds them."""
    own = data_for(card, sentences) if card and card.family == "counted" else None
    return Data(own.train if own else frozenset(), sentences, is_given=True)
