"""What the points and the line of a view say. Kept for a while: most reruns change neither."""

from functools import lru_cache
from string import ascii_uppercase

from ariel_core.coding.box import Point
from ariel_core.coding.paths import Crossing, Path, walk_path
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.trace import Trace, trace
from widgets import text

PIN_NAMES = ascii_uppercase


@lru_cache(maxsize=1024)
def at_point(language: TextModel, point: Point) -> Trace:
    return trace(language, point)


def sentence(language: TextModel, point: Point | None) -> str | None:
    return None if point is None else text.shown(at_point(language, point).text)


@lru_cache(maxsize=128)
def along(language: TextModel, path: Path) -> Crossing:
    return walk_path(language.model, path, *((9, 16) if language.is_slow else ()))
