"""Decoding with a grammar as the model, at d = 16, and refusing one that is too large.

The cost depends on a grammar's shape as well as its size, so there are two shapes.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

import numpy as np

import ariel_core
from ariel_core.coding.recent import FEW
from ariel_core.grammars.notation import MAX_RULES
from benchmarks.speed.timing import processor_seconds

RULES, POINTS = 1000, 1000


def lexicon(rules: int) -> str:
    """Return a little English, left-recursive and ambiguous, whose rules are nearly all words."""
    structure = [
        "S -> NP VP",
        "NP -> Det Nominal [0.8] | NP PP [0.2]",
        "Nominal -> Noun [0.7] | Adjective Nominal [0.3]",
        "VP -> Verb [0.2] | Verb NP [0.6] | VP PP [0.2]",
        "PP -> Preposition NP",
    ]
    classes = ["Det", "Preposition", *["Noun"] * 10, *["Verb"] * 4, *["Adjective"] * 4]
    words = (f"{classes[i % len(classes)]} -> 'w{i}'" for i in range(rules - 9))
    return "\n".join([*structure, *words])


def tangle(rules: int) -> str:
    """Return symbols with twenty rules each, of which nine are any two symbols."""
    random, symbols = Random(0), rules // 20

    def rule(i: int) -> str:
        if i < 9:
            return f"X{random.randrange(symbols)} X{random.randrange(symbols)}"
        return f"'w{random.randrange(rules // 2)}'"

    lines = [f"X{n} -> {rule(i)}" for n in range(symbols) for i in range(20)]
    return "\n".join(["S -> X0 X1", *lines])


def all_pairs(symbols: int) -> str:
    """Return a grammar in which each symbol can become any pair of them, or a word."""
    pairs = " | ".join(f"X{a} X{b}" for a in range(symbols) for b in range(symbols))
    return "\n".join(f"X{n} -> {pairs} | 'w{n}'" for n in range(symbols))


def _long_sentence(rule: str) -> float:
    """Return the seconds to encode 500 words."""
    space = ariel_core.from_grammar(f"S -> {rule} [0.98] | 'a' [0.02]", 16, 512)
    sentences = ["a " * 500] * (FEW + 1)  # fewer would be remembered from one run to the next
    return processor_seconds(lambda: space.encode(sentences))


def _decoding(space: ariel_core.ArielSpace) -> float:
    points = np.random.default_rng(0).random((POINTS, 16))
    return processor_seconds(lambda: space.decode(points))


def _refusal(text: str) -> str:
    began = time.process_time()
    with suppress(ariel_core.ArielError):
        ariel_core.from_grammar(text)
        return "not refused"
    return f"{time.process_time() - began:.1f} s"


def rows() -> Iterator[list[str]]:
    toy = _decoding(ariel_core.load("toy", dim=16))
    for shape in (lexicon, tangle):
        spaces = (ariel_core.from_grammar(shape(n), dim=16) for n in (RULES, 10 * RULES))
        small, large = map(_decoding, spaces)
        work = f"decode {POINTS:,} points: {shape.__name__} of {RULES:,} rules"
        yield [work, "`toy`", f"{small / toy:.1f}×"]
        yield [f"the same of {10 * RULES:,}", f"{RULES:,}", f"{large / small:.1f}×"]
    ratio = _long_sentence("'a' S") / _long_sentence("S 'a'")
    yield ["encode 500 words, right-recursive", "left-recursive", f"{ratio:.1f}×"]
    yield ["refuse all pairs of 19 symbols", "–", _refusal(all_pairs(19))]
    yield [f"refuse {MAX_RULES + 1:,} rules", "–", _refusal(lexicon(MAX_RULES + 1))]
    yield ["refuse a tangle of 1,400 symbols", "–", _refusal(tangle(28_000))]
