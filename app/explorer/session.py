"""One visitor's view, with its history, kept in step with the address bar."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from ariel_core import ArielError
from explorer import link, moves
from explorer.view import Model, View

_EVERY_PAGE = ("step", "large")  # parts of the address that are not the map's


@dataclass
class Session:
    view: View
    past: deque[View] = field(default_factory=lambda: deque(maxlen=100))
    query: link.Query = field(default_factory=dict)  # what the address bar was last given
    problem: str | None = None  # why the last move was refused
    gesture: object = None  # moves of one gesture are undone together
    panel: str = "Point"
    acted: bool = False  # whether this run of the page comes from one of its controls
    sight: object = None  # what the canvas last showed
    rounds: int = 0  # and how often it has asked for more of that

    def do(self, move: Callable[..., View], *args: Any, gesture: object = None) -> None:
        """Make a move. A refused one leaves the view as it was, and says why."""
        self.acted = True
        try:
            after = move(self.view, *args)
            link.write(after)
        except ArielError as error:
            self.problem = str(error)
            return
        if after != self.view:
            if gesture is None or gesture != self.gesture:
                self.past.append(self.view)
            self.gesture = gesture
        if after.line and after.line != self.view.line:
            self.panel = "Line"
        elif after.point != self.view.point and after.pins == self.view.pins:
            self.panel = "Point"
        self.view, self.problem = after, None

    def open_panel(self, panel: str) -> None:
        self.panel, self.acted = panel, True

    def fill_in(self) -> None:
        self.rounds, self.acted = self.rounds + 1, True

    def undo(self) -> None:
        self.acted = True
        if self.past:
            self.view, self.problem, self.gesture = self.past.pop(), None, None


def visitors() -> Session:
    if "explorer" not in st.session_state:
        st.session_state.explorer = Session(moves.opening(Model("toy")))
    session: Session = st.session_state.explorer
    return session


def current() -> Session:
    """This visitor's session, after following any link that is new in the address bar."""
    is_new = "explorer" not in st.session_state
    session = visitors()
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    shared = {name: query.pop(name) for name in _EVERY_PAGE if name in query}
    # A quick visitor's click can arrive with the address of the view before: that is no new link.
    if query and query != session.query and not session.acted:
        session.do(lambda _: link.read(query))
        if session.problem:
            session.problem = f"{session.problem} The link was not followed."
        if is_new:
            session.past.clear()
    session.query, session.acted = link.write(session.view), False
    if query != session.query:
        st.query_params.from_dict(session.query | shared)
    return session
