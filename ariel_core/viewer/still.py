"""A map for a place where no widget runs, such as a code host or a PDF."""

from collections.abc import Sequence
from typing import Any

from ariel_core.viewer.picture import png
from ariel_core.viewer.picture.drawing import Subject, draw
from ariel_core.viewer.picture.svg import to_svg

Bundle = tuple[dict[str, Any], dict[str, Any]]  # a notebook's output by its type, and metadata


def bundle_of(subjects: Sequence[Subject]) -> Bundle:
    """A PNG, which every converter takes, unless a label needs letters that its font lacks."""
    picture = draw(subjects)
    if png.can_write(picture):
        return {"image/png": png.to_png(picture)}, {"image/png": {"width": picture.width}}
    return {"image/svg+xml": to_svg(picture)}, {}
