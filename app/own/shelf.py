"""The models that one visitor has made or loaded. They live in that visitor's session alone."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import streamlit as st

from ariel_core import ArielError
from ariel_core.models import archive
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import open_folder
from ariel_core.training.own_text import plan
from compare import lineup
from jobs.queue import Job
from maps import models

MOST_MODELS = 10


def downloads() -> dict[str, dict[str, bytes]]:
    """For each model, its zip file and those of any rivals."""
    zips: dict[str, dict[str, bytes]] = st.session_state.setdefault("own-downloads", {})
    return zips


def require_room() -> None:
    if len(downloads()) >= MOST_MODELS:
        raise ArielError(f"You have {MOST_MODELS} models. Download what you need, then reload.")


def _add(folder: Path) -> str:
    language = open_folder(folder)
    if not isinstance(language, TextModel):
        raise ArielError("This is an AE, a VAE or a Transformer. The map needs a language model.")
    name = models.add_own(language)
    downloads()[name] = {"AriEL": archive.pack(folder)}
    return name


def add_counts(sentences: Sequence[str]) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        plan(sentences, "counts").run(Path(scratch, "model"))
        return _add(Path(scratch, "model"))


def add_zip(file: BinaryIO) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        archive.unpack(file, Path(scratch))
        try:
            return _add(Path(scratch))
        except ArielError as error:
            raise ArielError(str(error).replace(f"folder '{scratch}'", "in the zip file")) from None


def add_trained(job: Job) -> str:
    name = _add(job.folder / "AriEL")
    folders = {kind: job.folder / kind for kind in job.arguments["kinds"]}
    if len(folders) > 1:
        downloads()[name] = {kind: archive.pack(folder) for kind, folder in folders.items()}
        paths = {kind: str(folder) for kind, folder in folders.items()}
        four = lineup.computed("own", 16, paths, job.folder, keep=job)
        st.session_state.setdefault("lineups", {})[name] = four
    return name


def open_on_map(name: str) -> None:
    st.switch_page("views/map.py", query_params={"model": name, "d": "2", "window": "0_1_0_1"})
