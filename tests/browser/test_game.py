from fractions import Fraction

import pytest
from playwright.sync_api import expect

from ariel_core.coding.batch import Points
from ariel_core.spaces.loading import open_language
from game_rules import Game


def clue(game):
    return game.page.get_by_role("status", name="Clue")


@pytest.mark.small_window
def test_halving_the_outline_wins_and_each_clue_is_pythons(open_map):
    language = open_language("questions")
    game = open_map("/game?game=3")
    reference, guesses = Game.numbered(language, 3), []
    while reference.secret not in guesses:
        assert len(guesses) < 2 * reference.box.bits
        game.press("Zoom to the outline")
        known, windows = reference.known(guesses), game.window
        shares = zip(known.centre, windows, strict=True)
        game.drag([float((x - reach.low) / reach.width) for x, reach in shares])
        expect(game.rows).to_have_count(len(guesses) + 1)
        point = tuple(map(Fraction, game.link["click"][-1].split("_")))
        guesses += language.decode(Points.of([point])).sentences()
        matched, way = reference.clue(guesses[-1])
        remark = f"{matched} in common, go {way}" if way else "✓ found"
        expect(game.page.locator(".rows .note").first).to_have_text(remark)
        expect(game.page.locator(".progress")).to_contain_text(
            f"{reference.known(guesses).bits:.1f} of"
        )
    secret = language.vocabulary.decode(reference.secret)
    expect(clue(game)).to_have_text(f"{secret} Found in {len(guesses)} clicks!")


@pytest.mark.small_window
def test_each_click_counts_once_and_none_is_forgotten(open_map):
    game = open_map("/game")
    for across in (0.03, 0.2, 0.5):
        game.drag((across, 0.98))
    game.canvas.dblclick(position={"x": 330, "y": 30})
    expect(game.rows).to_have_count(4)
    game.press("Give up")
    assert game.window[0].width < 0.1
    for leave in (game.page.reload, game.page.go_back):
        leave()
        expect(clue(game)).to_contain_text("That was it")
        game.settle()
    game.drag((0.5, 0.5))
    assert len(game.link["click"]) == 4
    game.enter("Game", "2")
    expect(game.rows).to_have_count(0)


def test_on_a_phone_the_clue_and_the_map_are_both_in_sight(open_map):
    game = open_map("/game?model=TOY&click=0.5_0.5", viewport={"width": 390, "height": 750})
    expect(clue(game)).to_contain_text("From click 1, go")
    expect(clue(game)).to_be_in_viewport(ratio=1)
    expect(game.canvas).to_be_in_viewport(ratio=0.9)


def test_a_game_that_does_not_exist_is_named(new_page):
    expect(new_page("/game?game=0").get_by_role("alert")).to_contain_text("from 1 to 9999, not '0'")


def test_the_menu_leads_back_to_the_game_as_it_was_left(open_map):
    game = open_map("/game?model=abc&click=0.9_0.1")
    game.enter("Game", "7")
    for is_away in (False, True):
        if is_away:
            game.page.get_by_role("link", name="Your text").click()
            expect(game.page.get_by_label("Paste sentences")).to_be_visible()
        game.settle()
        game.page.get_by_text("Teach").click()
        game.page.get_by_role("menuitem", name="Find the hidden sentence").click()
        expect(game.page.get_by_label("Game", exact=True)).to_have_value("7")
        assert game.link["game"] == ["7"]
