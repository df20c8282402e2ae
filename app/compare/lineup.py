"""Four models side by side, with their results. No model is loaded until a visitor needs one."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import ariel_core
from ariel_core.analysis.atlas import Atlas
from ariel_core.spaces.protocol import LatentSpace
from own import store

RESULTS = Path(__file__).parents[1] / "results"
KINDS = {"AriEL": "lstm", "AE": "ae", "VAE": "vae", "Transformer": "transformer"}
RIVALS = tuple(KINDS)[1:]  # in a visitor's model folder, each has a folder of its name
OWN_DIM = 16


@store.cache(16)
def load_space(model: str, dim: int) -> LatentSpace:
    space: LatentSpace = ariel_core.load(model, dim=dim)
    return space


@dataclass(frozen=True)
class Entry:
    name: str
    model: str  # a shipped name, or a folder that this server made
    dim: int
    report: dict[str, Any]
    atlas: Atlas

    @property
    def space(self) -> LatentSpace:
        return load_space(self.model, self.dim)


@dataclass(frozen=True)
class Lineup:
    language: str  # "toy", "questions" or "own"
    dim: int
    entries: list[Entry]

    @property
    def is_toy(self) -> bool:
        return self.language == "toy"

    @property
    def models(self) -> dict[str, str]:
        return {entry.name: entry.model for entry in self.entries}


def _entry(name: str, model: str, dim: int, stem: Path) -> Entry:
    report = json.loads(stem.with_suffix(".json").read_bytes())
    return Entry(name, model, dim, report, Atlas.load(stem.with_suffix(".atlas")))


def shipped_model(language: str, name: str, dim: int) -> str:
    return language if name == "AriEL" else f"{language}-{KINDS[name]}-{dim}"


@cache
def stored(language: str, dim: int) -> Lineup:
    entries = []
    for name in KINDS:
        model = shipped_model(language, name, dim)
        stem = f"{model}-{dim}" if name == "AriEL" else model
        entries.append(_entry(name, model, dim, RESULTS / stem))
    return Lineup(language, dim, entries)


def computed(language: str, dim: int, models: dict[str, str], folder: Path) -> Lineup:
    """From the folder of a finished job."""
    entries = [_entry(name, model, dim, folder / name) for name, model in models.items()]
    return Lineup(language, dim, entries)


def own_models(folder: Path) -> dict[str, str]:
    return {"AriEL": str(folder)} | {name: str(folder / name) for name in RIVALS}


def has_own(about: store.About) -> bool:
    return (about.folder / "AriEL.atlas").exists()


@store.cache(16)
def own(folder: Path) -> Lineup:
    return computed("own", OWN_DIM, own_models(folder), folder)
