"""Find the hidden sentence by zooming."""

from dataclasses import dataclass, field

import streamlit as st

from ariel_core.coding.batch import Points
from ariel_core.coding.box import Point
from ariel_core.mapping.engine import Choice
from ariel_core.mapping.framing import frame
from ariel_core.search.beam import Tokens
from ariel_core.search.game import Game
from ariel_core.viewer.stage import Pane, outline
from lab import page
from maps import component
from widgets import address, text


@dataclass
class Round:
    name: str
    game: Game
    guesses: list[Tokens] = field(default_factory=list)
    is_given_up: bool = False


page.head(
    "Find the hidden sentence",
    "Click a point to learn how much of its sentence is right, and which way the next word lies. "
    "The outline is what is left: zoom in and halve it, at about a click a bit.",
)
with page.controls():
    model, language = page.language("questions", "toy", "abc")
    number = address.number("Game (the same for everyone)", "game", 1, 1, 9999, width=210)
    buttons = st.container(horizontal=True, width="content")

name = f"{model}-{number}"
if "round" not in st.session_state or st.session_state.round.name != name:
    st.session_state.round = Round(name, Game.numbered(language, number))
played: Round = st.session_state.round
game, guesses, said = played.game, played.guesses, language.vocabulary.decode
is_won = game.secret in guesses
is_over = is_won or played.is_given_up
known = game.box if is_over else game.known(guesses)


def guess(point: Point) -> None:
    if not played.is_given_up and game.secret not in guesses:
        guesses.extend(language.decode(Points.of([point])).sentences())


def give_up() -> None:
    played.is_given_up = True
    component.look_at(frame([game.box]))


with buttons:
    st.button(
        "Zoom to the outline", on_click=component.look_at, args=(frame([known]),), type="primary"
    )
    st.button("Give up", on_click=give_up, disabled=is_over)
picture, panel = page.map_and_panel()
with picture:
    pane = Pane(Choice(name=model), overlays=[outline(known)], fades=False)
    component.staged(f"game-{name}", [pane], on_pick=guess)
with panel:
    bits = game.box.bits
    if is_over:
        text.block("sentence", text.shown(said(game.secret)))
        outcome = f"Found in {text.count(len(guesses), 'click')}!" if is_won else "That was it."
        text.block("notice", f"{outcome} It has {bits:.1f} bits.")
    else:
        right = max((game.clue(tokens).right for tokens in guesses), default=0)
        text.block("sentence", f"{said(game.secret[:right])} …")
        st.progress(known.bits / bits, f"{known.bits:.1f} of its {bits:.1f} bits are known")
    text.rows(
        text.Row(
            str(n),
            said(tokens),
            f"{right} right, next {way}" if way else "✓",
            said(game.secret[:right]),
        )
        for n, tokens in [*enumerate(guesses, 1)][:-30:-1]
        for right, way in [game.clue(tokens)]
    )
