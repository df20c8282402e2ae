"""The bias matrix, and the four disjoint sets of sentences drawn under it.

All randomness is `Random.random()`, the one stream that Python promises never to change.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from random import Random

from ariel_core.grammars.toy import grammar

DENSITY = 0.92  # the chance that two content words may share a sentence
SEED = 0


@cache
def forbidden_pairs() -> dict[str, frozenset[str]]:
    """The zeros of the bias matrix: for each word, those that may not share its sentence.

    Function words go with everything, as do a word and itself, and the words of one terminal.
    """
    words = [word for group in grammar.word_classes().values() for word in group]
    content = [word for word in words if word not in grammar.FUNCTION_WORDS]
    inside_a_terminal = {
        frozenset(pair)
        for terminals in grammar.TERMINALS.values()
        for terminal in terminals
        for pair in combinations(terminal, 2)
    }
    uniform = Random(SEED).random
    forbidden: dict[str, set[str]] = {word: set() for word in words}
    for first, second in combinations(content, 2):
        if uniform() >= DENSITY and {first, second} not in inside_a_terminal:
            forbidden[first].add(second)
            forbidden[second].add(first)
    return {word: frozenset(others) for word, others in forbidden.items()}


def is_biased(words: Sequence[str]) -> bool:
    """Whether the bias matrix allows every pair of these toy words."""
    forbidden = forbidden_pairs()
    return all(forbidden[word].isdisjoint(words) for word in words)


@dataclass(frozen=True)
class ToySets:
    """Distinct sentences. Only `unbiased_test` holds pairs that the matrix forbids."""

    train: list[str]
    validation: list[str]
    biased_test: list[str]
    unbiased_test: list[str]
    biased_share: float  # of all the distinct sentences drawn


@cache
def toy_sets(train: int = 1_000_000, validation: int = 512, test: int = 10_000) -> ToySets:
    """Draw sentences until the sets can be filled, then deal them out at random.

    Short sentences run out early, so taking the first ones drawn would make the test sets easier.
    """
    uniform = Random(SEED + 1).random
    biased: dict[str, None] = {}
    unbiased: dict[str, None] = {}
    while len(biased) < train + validation + test or len(unbiased) < test:
        words = grammar.generate(uniform)
        (biased if is_biased(words) else unbiased)[" ".join(words)] = None
    allowed = sorted(biased, key=lambda _: uniform())
    return ToySets(
        biased_test=allowed[:test],
        validation=allowed[test : test + validation],
        train=allowed[test + validation :][:train],
        unbiased_test=sorted(unbiased, key=lambda _: uniform())[:test],
        biased_share=len(biased) / (len(biased) + len(unbiased)),
    )
