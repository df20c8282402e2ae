"""CGMH: Metropolis-Hastings over sentences, by replacing, inserting and deleting words.

The target is π(x) ∝ P(x) × constraint(x). Scoring every word for a gap would take a pass through
the model for each. So only a shortlist is drawn in proportion to the target, and otherwise the word
is drawn from the model's guess after the words to the left. The proposal g depends on the gap alone
and is known for every word, so min(1, π(x') g(x | x') / (π(x) g(x' | x))) is exact.

An edit is of a whole word. One that is spelled in several tokens is never proposed, so an edit that
removed it could not be undone, and the same rule rejects that edit.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from cachetools import LRUCache

from ariel_core.coding.arrays import Floats
from ariel_core.coding.prefixes import LanguageModel, Prefixes, Tokens
from ariel_core.search.walk import Slabs

Constraint = Callable[[Tokens], float]  # its logarithm to base 2: -inf forbids the sentence
Hints = Callable[[Tokens], Sequence[int]]  # words worth scoring, given those to the gap's right
Move = Literal["replace", "insert", "delete"]
MOVES: tuple[Move, ...] = ("replace", "insert", "delete")
_SHORTLIST = 5  # of the model's own guesses
_OFF_LIST = 0.25  # the chance that the word is not drawn from the shortlist
_MEMORY = 512


class Transition(NamedTuple):
    move: Move
    proposal: Tokens
    acceptance: float
    accepted: bool
    state: Tokens  # after the proposal was accepted or rejected


class Target:
    """The target π, and the proposals for its gaps. Both are cached, as a chain often returns."""

    def __init__(
        self,
        model: LanguageModel,
        constraint: Constraint,
        hints: Hints = lambda _: (),
        shortlist: int = _SHORTLIST,
        letters: range = range(0),
    ) -> None:
        """Make a target. `letters` are the tokens that spell a word, and the next one ends it."""
        self.model, self._hints, self._shortlist = model, hints, shortlist
        self._letters, self._root = letters, Prefixes.empty(model)
        self._constraint = lru_cache(_MEMORY)(constraint)
        self._scores: dict[Tokens, float] = {}
        self._prefixes = LRUCache[Tokens, tuple[Prefixes, float]](_MEMORY)
        self._proposals = LRUCache[tuple[Tokens, Tokens], Floats](_MEMORY)

    def borders(self, sentence: Tokens) -> list[int]:
        """Return the places before, between and after the sentence's words."""
        return [0, *(i for i, token in enumerate(sentence, 1) if token not in self._letters)]

    def proposal(self, left: Tokens, right: Tokens) -> Floats:
        """Return g, each word's probability for the gap. All are 0 if none can follow `left`."""
        if (left, right) not in self._proposals:
            self._proposals[left, right] = self._propose(left, right)
        return self._proposals[left, right]

    def score(self, sentence: Tokens, shared: int = 0) -> float:
        """Return log₂ π, up to a constant. The first `shared` tokens are likely to be cached."""
        if sentence not in self._scores:
            if shared == len(sentence):
                self._score_whole(sentence)
            else:
                self._score_gap(sentence[:shared], [sentence[shared]], sentence[shared + 1 :])
        return self._scores[sentence]

    def _prefix(self, tokens: Tokens) -> tuple[Prefixes, float]:
        """Return the model's state after a prefix that has a box, and the prefix's bits."""
        if not tokens:
            return self._root, 0.0
        if tokens not in self._prefixes:
            before, bits = self._prefix(tokens[:-1])
            bits += before.slab_of(tokens[-1]).bits
            self._prefixes[tokens] = before.extend([0], tokens[-1:]), bits
        return self._prefixes[tokens]

    def _score_whole(self, sentence: Tokens) -> None:
        prefix, bits = self._prefix(sentence)
        ending = Slabs(prefix.weights[0]).bits()[self.model.end]
        self._scores[sentence] = self._constraint(sentence) - bits - ending

    def _score_gap(self, left: Tokens, words: Sequence[int], right: Tokens) -> None:
        """Score the sentences that these words make, all in one batch."""
        self._scores |= {(*left, word, *right): -math.inf for word in words}
        prefixes, bits = self._prefix(left)
        allowed = [(word, self._constraint((*left, word, *right))) for word in words]
        fillers = np.array([word for word, weight in allowed if weight > -math.inf], dtype=np.int64)
        scores = np.array([weight - bits for _, weight in allowed if weight > -math.inf])
        rows, tokens = np.zeros_like(fillers), fillers
        for following in (*right, self.model.end, None):
            weights = prefixes.weights[rows, tokens]
            live = weights > 0
            rows, tokens, fillers, scores = rows[live], tokens[live], fillers[live], scores[live]
            scores += np.log2(weights[live] / prefixes.weights.sum(axis=1)[rows])
            if following is None or not len(rows):
                break
            prefixes = prefixes.extend(rows, tokens)
            rows, tokens = np.arange(len(rows)), np.full(len(rows), following)
        for word, score in zip(fillers.tolist(), scores.tolist(), strict=True):
            self._scores[(*left, word, *right)] = score

    def _propose(self, left: Tokens, right: Tokens) -> Floats:
        guess: Floats = self._prefix(left)[0].weights[0].astype(float)
        barred = {self.model.end, *self._letters}
        if self._letters:
            barred.add(self._letters.stop)
        guess[list(barred)] = 0
        if not guess.any():
            return guess
        guess /= guess.sum()
        likeliest = (-guess).argsort(kind="stable")[: self._shortlist].tolist()
        words = sorted({*likeliest, *self._hints(right)} - barred)
        self._score_gap(left, [w for w in words if (*left, w, *right) not in self._scores], right)
        scores = np.array([self._scores[(*left, word, *right)] for word in words])
        if scores.max() > -math.inf:
            weights = np.exp2(scores - scores.max())
            guess *= _OFF_LIST
            guess[words] += (1 - _OFF_LIST) * weights / weights.sum()
        return guess


def chain(target: Target, state: Tokens, random: np.random.Generator) -> Iterator[Transition]:
    """Yield the steps of an endless chain, from a sentence that the target allows."""
    while True:
        move = MOVES[random.integers(3)]
        proposal, ratio = _propose_move(target, state, move, random)
        acceptance = min(1.0, ratio)
        accepted = random.random() < acceptance
        state = proposal if accepted else state
        yield Transition(move, proposal, acceptance, accepted, state)


def _propose_move(
    target: Target, state: Tokens, move: Move, random: np.random.Generator
) -> tuple[Tokens, float]:
    """Return a random edit and its Hastings ratio, which is 0 if the move cannot be made."""
    borders = target.borders(state)
    removed = 0 if move == "insert" else 1  # words
    places = len(borders) - removed
    if not places:
        return state, 0.0
    place = int(random.integers(places))
    start, stop = borders[place], borders[place + removed]
    left, old, right = state[:start], state[start:stop], state[stop:]
    new: Tokens = ()
    if move != "delete":
        edges = target.proposal(left, right).cumsum()
        if not edges[-1]:
            return state, 0.0
        new = (int(edges.searchsorted(random.random() * edges[-1], "right")),)
    return left + new + right, hastings_ratio(target, left, old, new, right)


def hastings_ratio(target: Target, left: Tokens, old: Tokens, new: Tokens, right: Tokens) -> float:
    """Return the Hastings ratio for putting `new` in place of `old`, each one word or none.

    An insertion picks one of n + 1 places, and the deletion that undoes it one of n + 1 words, so
    the chances of the places cancel, as do those of the moves.
    """
    gain = target.score(left + new + right, len(left)) - target.score(left + old + right)
    if gain == -math.inf:
        return 0.0
    chances = target.proposal(left, right)
    backward, forward = (chances.item(word[0]) if word else 1.0 for word in (old, new))
    return math.exp2(min(gain, 500)) * backward / forward
