"""Small languages that can be listed whole, with their exact probabilities."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

import ariel_core
from ariel_core.models.sources.hub.subwords import Subwords


@cache
def random_model(seed, size, longest):
    """Whole weights over the tokens and the end, some of them zero. It ends by `longest`."""

    @cache
    def next_token(prefix):
        random = Random(str((seed, prefix)))
        weights = [random.choice([0, 1, 1, 2, 9]) * (len(prefix) < longest) for _ in range(size)]
        return [*weights, random.choice([1, 3])]

    return next_token


def listed(next_token, words, prefix=(), share=Fraction(1)):
    """Each sequence of words with its probability."""
    *weights, end = next_token(prefix)
    total = sum(weights) + end
    yield prefix, share * end / total
    for word, weight in zip(words, weights, strict=True):
        if weight:
            yield from listed(next_token, words, (*prefix, word), share * weight / total)


def with_subwords(space, pieces):
    """A text's usual tokens are the longest that fit."""

    def encode(text):
        rest, tokens = text.encode(), []
        while rest:
            fitting = [piece for piece in pieces if rest.startswith(piece)]
            if not fitting:
                raise ariel_core.ArielError("It cannot be written.")
            tokens.append(1 + pieces.index(max(fitting, key=len)))
            rest = rest[len(pieces[tokens[-1] - 1]) :]
        return tokens

    vocabulary = Subwords.__new__(Subwords)
    vocabulary.pieces, vocabulary.labels = [b"", *pieces], space.language.vocabulary.labels
    vocabulary.encode, vocabulary._is_byte_level = encode, True
    return ariel_core.ArielSpace(replace(space.language, vocabulary=vocabulary), 2)


@pytest.fixture(scope="session")
def small_language():
    """Gives a space and the probability of each text. With `pieces`, its tokens are subwords."""

    def make(seed, words=("the", "cat", "catfish"), longest=4, pieces=None):
        names = [f"t{i}" for i in range(len(pieces))] if pieces else list(words)
        next_token = random_model(seed, len(names), longest)
        space, texts = ariel_core.from_function(next_token, names), {}
        for tokens, share in listed(next_token, names):
            spelled = b"".join(pieces[names.index(token)] for token in tokens) if pieces else None
            text = " ".join(tokens) if spelled is None else spelled.decode("utf-8", "replace")
            texts[text] = texts.get(text, 0) + share
        return (with_subwords(space, pieces) if pieces else space), texts

    return make


@pytest.fixture(scope="session")
def subword_language():
    """Gives the space in which each sequence of subwords has a count, such as {"c|at": 3}."""

    def make(counts):
        rows = [(tuple(spelling.split("|")), n) for spelling, n in counts.items()]
        pieces = sorted({piece for tokens, _ in rows for piece in tokens})

        names = {f"t{i}": piece for i, piece in enumerate(pieces)}

        def next_token(named):
            prefix = tuple(names[name] for name in named)
            begun = [(t[len(prefix) :], n) for t, n in rows if t[: len(prefix)] == prefix]
            weights = [sum(n for t, n in begun if t[:1] == (piece,)) for piece in pieces]
            return [*weights, sum(n for t, n in begun if not t)]

        space = ariel_core.from_function(next_token, list(names))
        return with_subwords(space, [piece.encode() for piece in pieces])

    return make
