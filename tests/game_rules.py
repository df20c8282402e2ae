"""The rules of the game, written a second time, so that the viewer's can be held to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from ariel_core.coding import coder
from ariel_core.coding.box import Box, Slab, cut_cube
from ariel_core.engine.game import secret_of
from ariel_core.models.text_model import TextModel

Tokens = tuple[int, ...]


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
