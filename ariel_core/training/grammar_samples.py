"""From a grammar to a training job, on sentences that are sampled from it.

As for the toy language, the sentences are distinct, and the test set has none of the training set.
A card records how they were drawn, so a model's test set can be drawn again from its folder.
"""

import math
from functools import lru_cache
from statistics import fmean

from ariel_core.coding.points import DEFAULT_DIM
from ariel_core.corpus.split import Split, digest, split
from ariel_core.errors import ArielError, check_count
from ariel_core.grammars.rules import Grammar, read_grammar
from ariel_core.models.card import Card
from ariel_core.models.kinds import kind_named
from ariel_core.models.kinds.grammar import language_of
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.training.job import TrainingJob, data_card
from ariel_core.training.own_text import width_of
from ariel_core.training.schedule import Schedule

DEFAULT_SENTENCES = 10_000
LEAST_SENTENCES, MOST_SENTENCES = 500, 1_000_000  # of fewer, none would be held out
EPOCHS = 10  # as published
_ROUNDS = 30  # of as many samples as sentences are wanted
_BATCH, _LEAST_STEPS = 64, 600
_RATES = {"ae": 4e-3, "vae": 4e-3, "transformer": 8e-3}  # as for the toy language at d = 16


@lru_cache(maxsize=2)
def sentences_of(grammar: Grammar, max_length: int, wanted: int) -> Split:
    """Sample up to so many distinct sentences below the length limit, and split them by hash."""
    wanted = check_count(wanted, "The number of sentences", MOST_SENTENCES, LEAST_SENTENCES)
    space, drawn = ArielSpace(language_of(grammar, max_length), DEFAULT_DIM), dict[str, None]()
    for seed in range(_ROUNDS):
        whole = (t for t in space.sample_tokens(wanted, seed) if 0 < len(t) < max_length)
        before = len(drawn)
        drawn |= dict.fromkeys(map(space.vocabulary.decode, whole))
        if len(drawn) >= wanted or len(drawn) == before:
            break
    if len(drawn) < LEAST_SENTENCES:
        raise ArielError(
            f"Sampling found only {len(drawn):,} different sentences of under {max_length} words, "
            f"and training needs {LEAST_SENTENCES}. Add words or rules to the grammar."
        )
    return split(list(drawn)[:wanted])


def sentences_behind(card: Card, most: int = MOST_SENTENCES) -> Split | None:
    """Sample again the sentences of a model that was trained on a grammar's.

    It returns None for any other model, and for one of more sentences than `most`.
    """
    max_length, wanted = map(card.data.notes.get, ("max_length", "wanted"))
    if not (card.grammar and isinstance(max_length, int) and isinstance(wanted, int)):
        return None
    if wanted > most:
        return None
    sets = sentences_of(read_grammar(card.grammar), max_length, wanted)
    return sets if digest(sets.train) == card.data.sha256 else None


def plan(
    grammar: Grammar, max_length: int, wanted: int, kind: str, dim: int | None = None
) -> TrainingJob:
    """Return a job with the published shapes, and the settings that did best on the toy language.

    A VAE's free nats follow the language: a tenth more than its sentences cost under the grammar.
    """
    row = kind_named(kind)
    if row.family not in ("language", "rival"):
        raise ArielError(f"Only a network is trained on a grammar's sentences, and not {kind}.")
    width = width_of(kind, dim)
    space = ArielSpace(language_of(grammar, max_length), DEFAULT_DIM)
    train, validation, test = sentences_of(grammar, max_length, wanted)
    sizes, rate, limit = dict[str, object](), 6e-3, max_length
    if row.family == "rival":
        nats = math.log(2) * fmean(space.likelihood(validation).bits)
        sizes |= {
            "ae": {"noise": 0.2},
            "vae": {"free_nats": round(1.1 * nats, 1)},
            "transformer": {"scramble": 0.25, "matched_noise": True},
        }[kind]
        sizes["dim"], rate = width, _RATES[kind] * min(1, math.sqrt(DEFAULT_DIM / width))
    if kind == "transformer":  # its code grows with the limit
        limit = max(len(text.split()) for text in [*train, *validation, *test])
    assert space.card is not None
    drawn = {"max_length": max_length, "wanted": wanted}
    card = Card(
        grammar=grammar.text,
        example=space.card.example or train[0],
        max_length=limit,
        shape=row.shape(**sizes),
        vocabulary=space.card.vocabulary,
        data=data_card(train, "Samples of a grammar", "as the grammar", **drawn),
    )
    steps = max(_LEAST_STEPS, EPOCHS * (len(train) // _BATCH))
    return TrainingJob(card, train, validation, Schedule(steps=steps, batch=_BATCH, rate=rate))
