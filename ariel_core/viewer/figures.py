"""The figures that are not maps, as the JSON that `web/figures/data.ts` reads."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ariel_core.comparison.diversity import Diversity, LineSegment, diversity_of, is_curve
from ariel_core.comparison.pictures import MARGIN, Group, Panel, Pictures
from ariel_core.comparison.planes.panels import PlanePanel
from ariel_core.comparison.style import looks_of
from ariel_core.evaluation.geometry import AnyFloats
from ariel_core.evaluation.published import DIVERSITY_FLOOR

_LONGEST = 300  # characters of a sentence


def panels(
    pictures: Pictures, alpha: float, stars: Mapping[str, AnyFloats], *, decodes: bool = True
) -> dict[str, Any]:
    """Return a comparison's pictures. `stars` has a code to mark in some of the spaces.

    A page that `decodes` a click adds the `answer`.
    """
    looks, first = looks_of(pictures.panels), next(iter(pictures.panels.values()))
    return {
        "kind": "panels",
        "margin": MARGIN,
        "classes": [{"name": name, **look._asdict()} for name, look in pictures.looks.items()],
        "sentences": [] if pictures.is_random else _cut(first.sentences),
        "panels": [
            {
                "name": name,
                "colour": looks[name].colour,
                "star": panel.place_of(stars[name])[0].tolist() if name in stars else None,
                "canDecode": decodes and panel.atlas.can_decode,
                **_panel(panel, alpha),
            }
            for name, panel in pictures.panels.items()
        ],
        "answer": None,
    }


def _panel(panel: Panel, alpha: float) -> dict[str, Any]:
    return {
        "size": f"{len(panel.atlas.mean):,} axes",
        "axes": panel.axis_names,
        "sentences": _cut(panel.sentences) if panel.is_random else None,
        "places": places(panel),
        "cube": panel.cube,
        "groups": [_group(group, alpha) for group in panel.groups],
    }


def _group(group: Group, alpha: float) -> dict[str, Any]:
    outline = [np.round(path, 3).tolist() for path in group.shape.outline(alpha).paths]
    return {"name": group.name, "rows": group.rows, "outline": outline, "isSpread": group.is_spread}


def places(panel: Panel) -> list[list[float]]:
    rounded: list[list[float]] = panel.places.round(4).tolist()
    return rounded


def _cut(sentences: Iterable[str]) -> list[str]:
    return [text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…" for text in sentences]


def planes(sentences: Sequence[str], panels: Mapping[str, PlanePanel | None]) -> dict[str, Any]:
    """Return the planes of some spaces. A page that adds `models` asks its server for panels."""
    spaces = [
        {"name": name, "colour": look.colour, "panel": panels[name]}
        for name, look in looks_of(panels).items()
    ]
    return {"kind": "planes", "sentences": list(sentences), "spaces": spaces}


def strips(lines: Mapping[str, tuple[int, Sequence[LineSegment]]]) -> dict[str, Any]:
    """Return a strip for each name, from its d and its line. All lines have as many points."""
    looks, shown = looks_of(lines), []
    for name, (d, line) in lines.items():
        points = sum(segment.points for segment in line)
        remark = f"at d = {d}, diversity {diversity_of(line):.2f}"
        strip = {"name": name, "colour": looks[name].colour, "remark": remark}
        shown.append(strip | {"stretches": list(map(list, line))})
    return {"kind": "strips", "points": points, "wrong": "ungrammatical", "strips": shown}


def curve(diversity: Diversity, d: int, dims: Sequence[int], *, is_toy: bool) -> dict[str, Any]:
    """Return the curves of diversity, with `d` marked. A click can choose any of `dims`."""
    series, named = [], diversity.rows_by_name()
    for name, look in looks_of(named).items():
        rows = named[name]
        numbers = [[row.d, row.value, row.low, row.high] for row in rows]
        series.append({"name": name, **look._asdict(), "isCurve": is_curve(rows), "rows": numbers})
    floor = DIVERSITY_FLOOR if is_toy else None
    chosen = {"d": d, "dims": list(dims), "floor": floor}
    return {"kind": "curve", "measure": diversity.measure, "series": series, **chosen}
