"""The lab's searches that run while the visitor waits.

Results are shared, so a class that opens one example costs one run. And they take turns, so that
however many are asked for, the map keeps most of the processor.
"""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

import numpy as np
import streamlit as st

from ariel_core import ArielError
from ariel_core.models.text_model import TextModel
from ariel_core.search import agent, beam, best_first, even, goals
from ariel_core.spaces.ariel import ArielSpace

R = TypeVar("R")
_turn = threading.Lock()
_PATIENCE = 30  # seconds


def _shared(work: Callable[..., R]) -> Callable[..., R]:
    once = lru_cache(maxsize=32)(work)

    @lru_cache(maxsize=32)
    def in_turn(*args: Hashable) -> R:
        with st.spinner("Working"):
            if not _turn.acquire(timeout=_PATIENCE):
                raise ArielError("Many visitors are searching at once. Try again in a minute.")
            try:
                return once(*args)  # whoever had the turn before may have done just this
            finally:
                _turn.release()

    return in_turn


@_shared
def beam_steps(language: TextModel, width: int, keywords: str) -> list[list[beam.Hypothesis]]:
    holds = goals.holding(language.vocabulary, goals.read_keywords(language, keywords.split()))
    return list(beam.beam_steps(language.model, width, holds))


@_shared
def most_probable(language: TextModel) -> best_first.Best:
    return best_first.most_probable(language.model)


@_shared
def chain(language: TextModel, goal: str, given: str, seed: int) -> goals.Run:
    if goal == "keywords":
        keywords = goals.read_keywords(language, [given] if "," in given else given.split())
        return goals.from_keywords(language, keywords, goals.STEPS, seed)
    edit = goals.paraphrase if goal == "paraphrase" else goals.flip
    return edit(language, tuple(language.tokens(given)), goals.STEPS, seed)


@_shared
def mean_lengths(language: TextModel, method: str, n: int, seed: int, times: int) -> list[float]:
    """Estimates from point sets in the square. The first is of the set that `seed` gives."""
    randoms = (np.random.default_rng(seed + i) for i in range(times))
    return [float(even.draw(language.model, method, n, 2, r).lengths().mean()) for r in randoms]


@_shared
def agent_tries(language: TextModel, goal: str, wish: str | int, tries: int) -> list[agent.Try]:
    return agent.search(ArielSpace(language, 16), agent.reward_for(goal, wish), tries, seed=0)
