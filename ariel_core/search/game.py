"""Find the hidden sentence in the square, by clicks that each rule out a part of it.

A click's sentence agrees with the hidden one up to some token. Slabs are in vocabulary order, so
the next token tells on which side the hidden one lies: the player does arithmetic decoding by hand.
The game is played in the viewer, whose `game/round.ts` is tested against `Game`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from ariel_core.coding import coder
from ariel_core.coding.box import Box, Slab, cut_cube
from ariel_core.coding.points import random_points
from ariel_core.errors import ArielError
from ariel_core.language.vocabulary import is_canonical
from ariel_core.models.recorded.text_model import RecordedModel
from ariel_core.models.text_model import TextModel
from ariel_core.search.beam import Tokens

GAMES = 9999
_DRAWS = 12


def secret_of(language: TextModel, number: int) -> Tokens:
    """One of the likelier of a few samples, so that it makes sense."""
    if language.is_slow:
        raise ArielError("A hub model is too slow for the game. Choose another.")
    if isinstance(language, RecordedModel):
        raise ArielError("A recording has too few whole texts for the game. Choose another.")
    routes = language.decode(random_points(_DRAWS, 2, language.model.max_length, Random(number)))
    ranked = [tokens for _, tokens in sorted(zip(routes.bits(), routes.sentences(), strict=True))]
    ranked = [tokens for tokens in ranked if is_canonical(language.vocabulary, tokens)] or ranked
    return ranked[(number if language.is_counted else 1) % len(ranked)]


class Clue(NamedTuple):
    matched: int  # how many of its first tokens are the hidden sentence's
    way: str  # to the hidden sentence; empty if this is it


@dataclass(frozen=True)
class Game:
    language: TextModel
    secret: Tokens
    steps: tuple[coder.Step, ...]  # the cuts that lead to it

    @classmethod
    def numbered(cls, language: TextModel, number: int) -> Self:
        secret = secret_of(language, number)
        (box,) = language.boxes([secret], 2)
        return cls(language, secret, tuple(coder.decode(language.model, box.centre)))

    @property
    def box(self) -> Box:
        return cut_cube([step.slab for step in self.steps], 2)

    def clue(self, guess: Tokens) -> Clue:
        for place, (token, step) in enumerate(zip(self._ended(guess), self.steps, strict=False)):
            if token != step.slab.token:
                ways = ("left", "right") if step.axis == 0 else ("down", "up")
                return Clue(place, ways[step.slab.token > token])
        return Clue(len(self.secret), "")

    def known(self, guesses: Sequence[Tokens]) -> Box:
        """The least box that the clues so far leave."""
        clues = list(map(self.clue, guesses))
        if any(not clue.way for clue in clues):
            return self.box
        place = max((clue.matched for clue in clues), default=0)
        edges, truth = self.steps[place].edges, self.steps[place].slab
        wrong = [
            self._ended(g)[place] for g, c in zip(guesses, clues, strict=True) if c.matched == place
        ]
        low = max((edges.item(t + 1) for t in wrong if t < truth.token), default=0)
        high = min((edges.item(t) for t in wrong if t > truth.token), default=truth.total)
        slabs = [step.slab for step in self.steps[:place]]
        return cut_cube([*slabs, Slab(truth.token, low, high - low, truth.total)], 2)

    def _ended(self, guess: Tokens) -> Tokens:
        return (*guess, self.language.model.end)
