"""The comparisons of the shipped models, which the app and the static site open with.

`benchmarks/stored_results.py` makes them, and `ariel eval` the reports that their figures are from.
"""

import gzip
import json
from functools import cache
from pathlib import Path

from ariel_core.bundled import RESULTS
from ariel_core.comparison.atlas import Atlas
from ariel_core.comparison.diversity import Diversity, DiversityRow, LineSegment, nearest
from ariel_core.comparison.planes.panels import PlanePanel
from ariel_core.comparison.result import Comparison
from ariel_core.evaluation import noise
from ariel_core.evaluation.intervals import Estimate
from ariel_core.evaluation.report import Report, estimate_in

KINDS = {"AriEL": "lstm", "AE": "ae", "VAE": "vae", "Transformer": "transformer"}
# The keys of these three are the values in a link.
MODEL_SETS = {"toy-16": ("toy", 16), "toy-512": ("toy", 512), "questions-16": ("questions", 16)}
TITLES = {key: f"{language.title()}, d = {dim}" for key, (language, dim) in MODEL_SETS.items()}
VIEWS = {"encoded": "Encoded sentences", "random": "Random points"}
SOURCES = {"toy": "test sentences", "questions": "samples of AriEL's language model"}
DIMS = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 512)
LINES, POINTS = 30, 100  # of the curve that is shown first
_OF_TOY = ("is it red ?", "is the object a small lamp ?", "is the thing heavy and closed ?")
_QUESTIONS = (
    "what color is the cat ?",
    "is the man wearing a hat ?",
    "how many people are there ?",
)
PLANES = {"toy-16": _OF_TOY, "toy-512": _OF_TOY, "questions-16": _QUESTIONS}  # their sentences
PLANE_SIDE = 129  # points
_SUCCESSORS = {"toy-transformer-16": "toy-transformer-16-v2"}  # a shipped model never changes


def models_of(language: str, dim: int) -> dict[str, str]:
    """Return the name of the best shipped model of each kind."""
    rivals = {name: f"{language}-{kind}-{dim}" for name, kind in KINDS.items() if name != "AriEL"}
    return {"AriEL": language} | {name: _SUCCESSORS.get(m, m) for name, m in rivals.items()}


def widths(language: str) -> list[int]:
    """Return each d that the language's rivals were trained for."""
    return [dim for each, dim in MODEL_SETS.values() if each == language]


def nearest_width(language: str, d: int) -> int:
    return nearest(widths(language), d)


def stem(model: str, dim: int) -> str:
    """Return the stem of a model's files in `results`. A language model has some for each d."""
    return model if "-" in model else f"{model}-{dim}"


def reports(language: str, dim: int, folder: Path = RESULTS) -> dict[str, Report]:
    paths = {name: folder / f"{stem(m, dim)}.json" for name, m in models_of(language, dim).items()}
    return {name: json.loads(path.read_bytes()) for name, path in paths.items()}


def comparison(language: str, dim: int, folder: Path = RESULTS) -> Comparison:
    """Read a stored comparison from `results`, or from a folder in which it was made afresh."""
    models, found = models_of(language, dim), reports(language, dim, folder)
    is_toy = language == "toy"
    atlases = {name: Atlas.load(folder / f"{stem(m, dim)}.atlas") for name, m in models.items()}
    metrics = {name: _metrics(each, "V" if is_toy else "validity") for name, each in found.items()}
    for name, curve in noise_curves(language, dim, folder).items():  # of the pictures' sentences
        metrics[name] |= {"reconstruction": curve[0], "noise": curve[noise.TABLE_NUDGE]}
    return Comparison(
        atlases,
        metrics,
        total=len(atlases["AriEL"].sentences),
        grammar="toy" if is_toy else None,
        valid_names=("grammatical", "ungrammatical") if is_toy else ("in the training set", "new"),
    )


def _metrics(report: Report, validity: str) -> dict[str, Estimate]:
    """Pick a comparison's metrics from a report, whose sections hold the other random points."""
    found = {
        "validity": estimate_in(report.get("prior", report), validity),
        "box_validity": estimate_in(report.get("box", report), validity),
        "locality": estimate_in(report, "locality"),
    }
    return {name: estimate for name, estimate in found.items() if estimate}


def noise_curves(language: str, dim: int, folder: Path = RESULTS) -> noise.Curves:
    """Read how many sentences of the stored pictures survive each nudge, and a nudge of 0."""
    stored = json.loads((folder / f"noise-{language}-{dim}.json").read_bytes())
    return {
        name: {0: Estimate(*stored["unmoved"][name])}
        | dict(zip(stored["nudges"], map(Estimate._make, curve), strict=True))
        for name, curve in stored["survival"].items()
    }


def plane_path(name: str) -> Path:
    return RESULTS / f"planes-{name}.json.gz"


@cache
def plane(name: str) -> dict[str, PlanePanel]:
    """Read the panels of a model set's stored plane."""
    panels: dict[str, PlanePanel] = json.loads(gzip.decompress(plane_path(name).read_bytes()))
    return panels


@cache
def curves(language: str) -> list[Diversity]:
    """Read the stored curves of diversity, one for each number of points on a line."""
    return read_curves(RESULTS / f"diversity-{language}.jsonl")


def read_curves(path: Path) -> list[Diversity]:
    rows: dict[tuple[int, int, str], list[DiversityRow]] = {}
    for record in map(json.loads, path.read_bytes().splitlines()):
        settings = record.pop("lines"), record.pop("points"), record.pop("measure")
        line = [LineSegment(*segment) for segment in record.pop("first_line")]
        rows.setdefault(settings, []).append(DiversityRow(**record, first_line=line))
    return [Diversity(own, *settings) for settings, own in rows.items()]


def write_curves(curves: list[Diversity], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        for curve in curves:
            settings = {"lines": curve.lines, "points": curve.points, "measure": curve.measure}
            for row in curve.rows:
                rounded = {key: round(getattr(row, key), 4) for key in ("value", "low", "high")}
                print(json.dumps(settings | row._asdict() | rounded), file=file)
