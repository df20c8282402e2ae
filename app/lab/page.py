"""The parts that every page of the lab has."""

from collections.abc import Sequence
from typing import cast

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ariel_core import ArielSpace
from maps.planes import load_space
from widgets import address, text


def head(title: str, notice: str) -> DeltaGenerator:
    """Show the title and what to notice, and return the row for the page's controls."""
    st.title(title, anchor=False)
    text.block("lead", notice)
    return st.container(horizontal=True, vertical_alignment="bottom", key="lab-controls")


def model(names: Sequence[str] = ("toy", "questions"), dim: int = 2) -> tuple[str, ArielSpace]:
    """Ask which of these models to use, and return its name and its space."""
    name = address.choice("Model", "model", names)
    return name, cast(ArielSpace, load_space(name, dim))  # one object, so searches can be shared


def map_and_panel() -> tuple[DeltaGenerator, DeltaGenerator]:
    left, right = st.container(key="lab").columns([64, 36], gap="medium")
    return left, right.container(key="panel")


def report(markdown: str, method: str, experiment: str, model: str = "") -> None:
    """Show a stored result, a note on its method, and the command that made it."""
    st.markdown(markdown)
    options = f" --model {model}" if model else ""
    text.note(f"{method} Stored from: ariel experiment {experiment}{options}")
