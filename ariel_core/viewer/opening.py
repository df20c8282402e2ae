"""Opening a map: as a notebook's widget if anywidget is installed, or else as a plain `Map`."""

from importlib.util import find_spec

from ariel_core.models.text_model import TextModel
from ariel_core.viewer.map import Map, Place


def open_map(
    language: TextModel, dim: int, around: Place | None, other: TextModel | None = None
) -> Map:
    if find_spec("anywidget") is None:
        return Map(language, dim, around, other)
    from ariel_core.viewer.widget import MapWidget

    return MapWidget(language, dim, around, other)
