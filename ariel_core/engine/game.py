"""The sentence that a game hides. The game itself is played in the viewer, by `game/round.ts`."""

from random import Random

from ariel_core.coding.points import random_points
from ariel_core.errors import ArielError
from ariel_core.models.text_model import TextModel
from ariel_core.text.vocabulary import is_canonical

GAMES = 9999
_DRAWS = 12


def secret_of(language: TextModel, number: int) -> tuple[int, ...]:
    """Return a game's sentence: one of the likelier of a few samples, so that it makes sense."""
    if language.is_slow:
        raise ArielError("A hub model is too slow for the game. Choose another.")
    if language.has_gaps:
        raise ArielError("A recording has too few whole texts for the game. Choose another.")
    routes = language.decode(random_points(_DRAWS, 2, language.model.max_length, Random(number)))
    ranked = [tokens for _, tokens in sorted(zip(routes.bits(), routes.sentences(), strict=True))]
    ranked = [tokens for tokens in ranked if is_canonical(language.vocabulary, tokens)] or ranked
    return ranked[(number if language.is_counted else 1) % len(ranked)]
