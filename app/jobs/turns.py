"""Running a search, a comparison or a parser while the visitor waits.

It takes turns with the map's questions, has a limit on its time, and stops if the visitor leaves.
Results can be shared, so that a class that opens one example costs one run.
"""

from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar, cast

import streamlit as st

from ariel_core.engine import scheduler
from ariel_core.engine.locks import Locks
from ariel_core.engine.scheduler import USUAL, Limits, Stage
from storage import store

P = ParamSpec("P")
R = TypeVar("R")
LONG = Limits(120, (Stage(0.1, 4), Stage(2, 2), Stage(20, 2)))
_KEPT = 256
_searching = Locks()


def in_turn(work: Callable[[], R], limits: Limits = USUAL) -> R:
    """Do some work in turns. It must show nothing, since it may be stopped and begun again."""
    return scheduler.run(lambda _: work(), limits, _is_wanted)


def _is_wanted() -> bool:
    """Streamlit stops a script that looks at its state, if the tab was closed or must rerun."""
    st.session_state.get("visitor")
    return True


def shared(search: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """The search's result, which must not be changed. Every argument must be hashable."""
    return cast(R, cast(Any, _kept)(search, *args, **kwargs))


@store.cache(_KEPT)
def _kept(search: Callable[..., object], *args: Hashable, **kwargs: Hashable) -> object:
    with st.spinner("Working"), _searching.of((search, args, *kwargs.items())):
        return _once(search, *args, **kwargs)  # whoever had the lock may have done just this


@store.cache(_KEPT)
def _once(search: Callable[..., object], *args: Hashable, **kwargs: Hashable) -> object:
    return in_turn(lambda: search(*args, **kwargs), LONG)
