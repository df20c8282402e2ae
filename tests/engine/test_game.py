import pytest

from ariel_core.coding.batch import Points
from ariel_core.spaces.loading import open_language
from game_rules import Clue, Game


def test_clues_on_abc_by_hand(abc):
    game = next(g for n in range(40) if (g := Game.numbered(abc, n)).secret == (1, 2, 3))
    clues = {text: game.clue(tuple(abc.tokens(text))) for text in ("B", "AC", "A", "AB", "ABC")}
    assert clues == {
        "B": Clue(0, "left"),
        "AC": Clue(1, "down"),
        "A": Clue(1, "up"),
        "AB": Clue(2, "right"),
        "ABC": Clue(3, ""),
    }


@pytest.mark.parametrize("model", ["abc", "toy", "questions"])
@pytest.mark.parametrize("number", [1, 2, 3])
def test_halving_the_outline_wins_in_about_a_click_a_bit(model, number):
    language = open_language(model)
    game, guesses = Game.numbered(language, number), []
    while game.secret not in guesses:
        known = game.known(guesses)
        assert game.box.centre in known
        assert len(guesses) <= game.box.bits + 1
        guesses += language.decode(Points.of([known.centre])).sentences()
    assert game.known(guesses) == game.box
