"""The experiments by name, with the shipped models that each runs on."""

from collections.abc import Callable, Sequence
from typing import Any

from ariel_core.errors import ArielError, quoted
from ariel_core.progress import Progress, silent

EXPERIMENTS = {
    "ordering": ("toy", "questions"),
    "even": ("toy", "questions"),
    "heads": ("questions",),
    "gans": ("toy",),
    "oracle": (),
    "keywords": ("toy",),
    "agents": ("toy", "questions"),
    "pointing": ("toy",),
}


def run(
    name: str,
    model: str | None = None,
    sentences: Sequence[str] = (),
    progress: Progress = silent,
) -> dict[str, Any]:
    """`sentences` are those that `questions` was trained on, where its test set is needed."""
    if name not in EXPERIMENTS:
        raise ArielError(f"{quoted(name)} is no experiment. Choose from {', '.join(EXPERIMENTS)}.")
    models = EXPERIMENTS[name]
    if model is not None and model not in models:
        takes = " or ".join(models) or "a model of its own"
        raise ArielError(f"This experiment runs on {takes}, not {quoted(model)}.")
    chosen = model or "".join(models[:1])

    from ariel_core.evaluation.data import Data, data_for  # these bring torch
    from ariel_core.lab.experiments import (
        agents,
        even,
        gans,
        heads,
        keywords,
        oracle,
        ordering,
        pointing,
    )
    from ariel_core.models.folder import read_card
    from ariel_core.spaces.loading import find, open_language

    def data() -> Data:
        progress(0, "preparing the data")
        if found := data_for(read_card(find(chosen)), sentences):
            return found
        raise ArielError("This experiment needs VQA's question files. Give them as its data.")

    runs: dict[str, Callable[[], dict[str, Any]]] = {
        "ordering": lambda: ordering.run(find(chosen), data(), progress),
        "even": lambda: even.run(open_language(chosen), progress),
        "heads": lambda: heads.run(data(), progress),
        "gans": lambda: gans.run(data().test, progress),
        "oracle": lambda: oracle.run(progress),
        "keywords": lambda: keywords.run(open_language(chosen), data().test, progress),
        "agents": lambda: agents.run(chosen, progress),
        "pointing": lambda: pointing.run(progress),
    }
    return runs[name]()
