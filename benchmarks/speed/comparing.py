"""Comparing four spaces on ten times the sentences."""

from collections.abc import Iterator

import ariel_core
from ariel_core.comparison.shipped import models_of
from ariel_core.grammars.toy.sets import toy_sets
from benchmarks.speed.timing import Work, tenfold

SENTENCES = 1000


def _comparing(n: int) -> Work:
    spaces = {name: ariel_core.load(model) for name, model in models_of("toy", 16).items()}
    sentences = toy_sets().biased_test[:n]

    def work() -> object:
        result = ariel_core.compare(spaces, sentences, map(len, sentences), progress=False)
        return result.table(), result.figure()

    return work


def rows() -> Iterator[list[str]]:
    yield [f"compare {10 * SENTENCES:,} sentences", *tenfold(_comparing, SENTENCES)]
