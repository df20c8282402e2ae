"""Running a search or a comparison while the visitor waits.

Results are shared, so a class that opens one example costs one run. And searches take turns, so
that however many are asked for, only one competes with the map for the processor.
"""

import threading
from collections.abc import Callable, Hashable
from typing import Any, ParamSpec, TypeVar, cast

import streamlit as st

from ariel_core import ArielError
from storage import store

P = ParamSpec("P")
R = TypeVar("R")
_turn = threading.Lock()
_LONGEST_WAIT = 30  # seconds
_KEPT = 256


def shared(search: Callable[P, R], *args: P.args, **kwargs: P.kwargs) -> R:
    """The search's result, which must not be changed. Every argument must be hashable."""
    return cast(R, cast(Any, _in_turn)(search, *args, **kwargs))


@store.cache(_KEPT)
def _in_turn(search: Callable[..., object], *args: Hashable, **kwargs: Hashable) -> object:
    with st.spinner("Working"):
        if not _turn.acquire(timeout=_LONGEST_WAIT):
            raise ArielError("Many visitors are searching at once. Try again in a minute.")
        try:
            return _once(search, *args, **kwargs)  # the turn before may have done just this
        finally:
            _turn.release()


@store.cache(_KEPT)
def _once(search: Callable[..., object], *args: Hashable, **kwargs: Hashable) -> object:
    return search(*args, **kwargs)
