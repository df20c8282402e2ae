"""The spaces that a page sets side by side. No model is loaded until a visitor needs one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ariel_core.bundled import RESULTS
from ariel_core.comparison import shipped
from ariel_core.comparison.result import Comparison
from ariel_core.evaluation.noise import Curves
from ariel_core.evaluation.report import Report
from ariel_core.recordings.files import has_gaps
from ariel_core.spaces.protocol import Codec
from maps.planes import load_space
from storage import store, visitors
from storage.places import TEACHERS
from widgets import address


@dataclass(frozen=True, eq=False)
class ModelSet:
    name: str  # that of a shipped set, or of a teacher's or visitor's model
    dim: int
    models: Mapping[str, str]
    comparison: Comparison
    source: str  # what its sentences are, as the end of "The dots are …"
    reports: Mapping[str, Report] | None = None  # of `ariel eval`, for the shipped sets
    noise: Curves | None = None  # likewise stored
    encoders: Mapping[str, Codec] | None = None  # from the hub
    warnings: Sequence[str] = ()

    def space(self, name: str) -> Codec:
        if self.encoders and name in self.encoders:
            return self.encoders[name]
        return load_space(self.models[name], self.dim)


def read(name: str, folder: Path = RESULTS) -> ModelSet:
    """Read a shipped set's results, from `results` or from the folder of a job that remade them."""
    language, dim = shipped.MODEL_SETS[name]
    models, reports = shipped.models_of(language, dim), shipped.reports(language, dim, folder)
    comparison = shipped.comparison(language, dim, folder)
    noise = shipped.noise_curves(language, dim, folder)
    return ModelSet(name, dim, models, comparison, shipped.SOURCES[language], reports, noise)


stored = store.cache(8)(read)


def choose(shipped_sets: Mapping[str, str], **style: Any) -> str:
    """Ask for the models. Return the name of a shipped set, or of a teacher's or visitor's model.

    A link names a model by its title, or by its label if an earlier one has that title.
    """
    labels, names = dict(shipped_sets), {}
    models = [(name, name, f"the teacher's: {name}", Path(path)) for name, path in TEACHERS.items()]
    models += ((own.name, own.title, own.label, own.folder) for own in store.of(visitors.current()))
    for name, title, label, folder in models:
        if not has_gaps(folder):  # in which most sentences would have no point
            linked = label if title.lower() in map(str.lower, labels) else title
            labels[linked], names[linked] = label, name
    linked = address.select("Models", "language", labels, **style)
    return names.get(linked, linked)
