"""The curves of Interpolation, and the line of each space that stands beside them."""

from collections.abc import Sequence
from pathlib import Path

from ariel_core import Diversity
from ariel_core.comparison import shipped
from ariel_core.comparison.diversity import LineSegment, random_line
from ariel_core.grammars.judge import judge_of
from ariel_core.models.archive import models_in
from jobs import watch
from jobs.queue import Job
from jobs.turns import in_turn
from maps.planes import OWN_DIM, load_space
from storage import store

SLOT = "interpolating"
OWN_DIMS = (1, 2, 4, 8, 16, 32)

Language = str | Path  # "toy", "questions", or the folder of a visitor's model


def curve(language: Language, lines: int, points: int) -> Diversity | None:
    """Return a stored curve, or one that a job has made for this visitor, or else None."""
    stored = shipped.curves(language) if isinstance(language, str) else []
    measured = watch.results().get((SLOT, str(language), lines, points), [])
    return next((c for c in [*stored, *measured] if (c.lines, c.points) == (lines, points)), None)


def start(language: Language, lines: int, points: int) -> None:
    asked = {"language": str(language), "lines": lines, "points": points}
    own = Job("own_diversity", asked | {"dims": OWN_DIMS}) if isinstance(language, Path) else None
    watch.start(SLOT, own or Job("diversity", asked))


def collect() -> None:
    """Show the job's progress, and keep its curve when it is done."""
    if job := watch.finished(SLOT):
        asked = (job.arguments[name] for name in ("language", "lines", "points"))
        watch.results()[SLOT, *asked] = shipped.read_curves(job.folder / "curve.jsonl")


def grammar_of(language: Language) -> str | None:
    """Return the grammar that judges a language's sentences, if it has one."""
    if isinstance(language, Path):
        return load_space(str(language), OWN_DIM).grammar
    return "toy" if language == "toy" else None


def models_near(language: Language, d: int) -> dict[str, tuple[str, int]]:
    """Return each space's model and d: this one for AriEL, and for a rival the nearest it has."""
    if isinstance(language, Path):
        width, models = OWN_DIM, models_in(language)
    else:
        width = shipped.nearest_width(language, d)
        models = shipped.models_of(language, width)
    return {name: (model, d if name == "AriEL" else width) for name, model in models.items()}


@store.cache(64)
def line(model: str, d: int, number: int, points: int) -> Sequence[LineSegment]:
    space = load_space(model, d)
    judge = judge_of(space.grammar) if space.grammar else None
    return in_turn(lambda: random_line(space, number, points, judge))
