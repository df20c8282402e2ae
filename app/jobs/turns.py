"""Running a search, a comparison or a parser while the visitor waits.

It takes turns with the map's questions, has a limit on its time, and stops if the visitor leaves.
Results can be shared, so that a class that opens one example costs one run.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

import streamlit as st

from ariel_core.engine import scheduler
from ariel_core.engine.scheduler import DEFAULT, Limits, Tier
from storage import store

P = ParamSpec("P")
R = TypeVar("R")
LONG = Limits(120, (Tier(0.1, 4), Tier(2, 2), Tier(20, 2)))


def in_turn(work: Callable[[], R], limits: Limits = DEFAULT) -> R:
    """Do some work in turns. It must show nothing, since it may be stopped and begun again."""
    return scheduler.run(lambda _: work(), limits, _is_wanted)


def _is_wanted() -> bool:
    """Let Streamlit stop the script if the tab was closed or must rerun, by reading its state."""
    st.session_state.get("visitor")
    return True


def shared(search: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Run a search once for all visitors. Give it hashable arguments, and never edit its result."""
    with st.spinner("Working"):
        return cast(R, _cached_search(search, *args, **kwargs))


@store.cache(256)
def _cached_search(search: Callable[..., object], *args: object, **kwargs: object) -> object:
    return in_turn(lambda: search(*args, **kwargs), LONG)
