"""The parts that every page of the lab has."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ariel_core import ArielSpace
from ariel_core.bundled import RESULTS
from ariel_core.models.text_model import TextModel
from maps import models
from widgets import address, text


def head(title: str, notice: str) -> None:
    st.title(title, anchor=False)
    text.block("lead", notice)


def controls() -> DeltaGenerator:
    return st.container(
        horizontal=True, vertical_alignment="bottom", gap="small", key="lab-controls"
    )


def language(names: Sequence[str] = ("toy", "questions")) -> tuple[str, TextModel]:
    """Ask which of these models to use, and return its name and the model."""
    name = address.choice("Model", "model", names)
    return name, models.get(name)


@cache
def space(name: str, dim: int = 2) -> ArielSpace:
    """Return one object for all visitors, so that searches in it can be shared."""
    return ArielSpace(models.get(name), dim)


def map_and_panel() -> tuple[DeltaGenerator, DeltaGenerator]:
    left, right = st.container(key="lab").columns([64, 36], gap="medium")
    return left, right.container(key="panel")


@cache
def stored(experiment: str, model: str = "") -> Any:
    name = f"{experiment}-{model}" if model else experiment
    return json.loads((RESULTS / "lab" / f"{name}.json").read_bytes())


def findings(sentences: Iterable[str]) -> None:
    """Show verdicts as a list. It is Markdown, and so none may hold a user's text."""
    st.markdown("\n".join(f"- {sentence}" for sentence in sentences))


def source(experiment: str, model: str = "", method: str = "") -> None:
    """Show a note on the method, and the command that made a stored result."""
    options = f" --model {model}" if model else ""
    text.note(f"{method} Stored from: ariel experiment {experiment}{options}".strip())
