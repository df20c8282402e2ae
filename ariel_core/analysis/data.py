"""The sentences that a model is judged on."""

from collections.abc import Sequence
from dataclasses import dataclass

from ariel_core.errors import ArielError
from ariel_core.language.corpus.split import digest, split
from ariel_core.language.toy.sets import toy_sets
from ariel_core.models.card import Card
from ariel_core.models.shapes import CountsShape


@dataclass(frozen=True)
class Data:
    """Sentences in their normal form. `unbiased` is for the toy language alone."""

    train: frozenset[str]
    test: Sequence[str]
    unbiased: Sequence[str] = ()


def data_for(card: Card, sentences: Sequence[str] = ()) -> Data | None:
    """A model's own split. Where that cannot be made afresh, it needs the text that was given to
    `ariel train`, and is None without it.
    """
    if card.grammar == "toy":
        sets = toy_sets()
        return Data(frozenset(sets.train), sets.biased_test, sets.unbiased_test)
    if isinstance(card.shape, CountsShape):  # a table holds nothing out
        return Data(frozenset(card.shape.counts), list(card.shape.counts))
    if not sentences:
        return None
    sentences = card.data.filtered(sentences)
    train, _, test = split(sentences)
    if digest(train) != card.data.sha256:
        raise ArielError(
            "This is not the text that the model was trained on, so its test sentences are "
            "unknown. Give --data once for each file that `ariel train` was given."
        )
    if not test:
        raise ArielError("The text was too short to hold a test set out. Leave out --data.")
    return Data(frozenset(train), test)
