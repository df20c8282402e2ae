"""The experiments by name, with the shipped models that each runs on.

Each is the function `run` in the module of its name. That takes the `progress`, the `model` if
there is a choice, and its `data` if they are needed.
"""

from collections.abc import Iterable
from importlib import import_module

from pydantic import JsonValue

from ariel_core.errors import ArielError, check_each, quoted
from ariel_core.models.folder import read_card
from ariel_core.progress import Progress, as_progress
from ariel_core.spaces.loading import find
from ariel_core.text.vocabulary import check_text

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
_NEED_DATA = ("ordering", "heads", "gans", "keywords")


def experiment(
    name: str,
    model: str | None = None,
    *,
    sentences: Iterable[str] = (),
    progress: bool | Progress = False,
) -> dict[str, JsonValue]:
    """Run one of the experiments whose results the app stores. Each takes minutes.

    `sentences` are those that `questions` was trained on, where its test set is needed.
    """
    from ariel_core.evaluation.data import data_for

    if name not in EXPERIMENTS:
        raise ArielError(f"{quoted(name)} is no experiment. Choose from {', '.join(EXPERIMENTS)}.")
    models, given = EXPERIMENTS[name], check_each(sentences, "sentence", check_text)
    if model is not None and model not in models:
        takes = " or ".join(models) or "a model of its own"
        raise ArielError(f"This experiment runs on {takes}, not {quoted(model)}.")
    inputs: dict[str, object] = {"model": model or models[0]} if len(models) > 1 else {}
    with as_progress(progress) as tell:
        if name in _NEED_DATA:
            tell(0, "preparing the data")
            inputs["data"] = data_for(read_card(find(model or models[0])), given)
            if inputs["data"] is None:
                raise ArielError(
                    "This experiment needs VQA's question files. Give them as its data."
                )
        return dict(import_module(f"{__package__}.{name}").run(**inputs, progress=tell))
