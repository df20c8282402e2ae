"""The answers to the questions of Compare's planes. `web/figures/planes/asking.ts` asks them."""

import json
import threading
from collections.abc import Mapping
from typing import Annotated, Literal

import numpy as np
from pydantic import Field

import ariel_core
from ariel_core.api.comparing import check_spaces
from ariel_core.comparison import shipped
from ariel_core.comparison.planes.districts import Districts
from ariel_core.comparison.planes.grid import SIDES, Grid
from ariel_core.comparison.planes.panels import PlanePanel, panel_of
from ariel_core.comparison.planes.slices import Slice, through
from ariel_core.comparison.planes.square import Rect
from ariel_core.engine.questions import Share
from ariel_core.errors import ArielError, quoted
from ariel_core.models.archive import models_in
from ariel_core.models.shapes import Schema
from maps import libraries, models
from storage import store

OWN_DIM = 16
_WHOLE = (0, 1, 0, 1)
_Sentence = Annotated[str, Field(max_length=2000)]


class Planes(Schema):
    """The plane through three sentences, in each space of a shipped set or of a model's folder."""

    models: str
    sentences: tuple[_Sentence, _Sentence, _Sentence]


class Drawing(Schema):
    """A space's panel in a window, with at least so many points along its side."""

    name: str
    window: tuple[Share, Share, Share, Share]
    side: Literal[17, 33, 65, 129, 257]


class PlaneRequest(Schema):
    planes: Planes
    question: Drawing | Annotated[list[tuple[Share, Share]], Field(min_length=1, max_length=100)]


@store.cache(16)
def load_space(model: str, dim: int) -> ariel_core.ArielSpace | ariel_core.RivalSpace:
    return ariel_core.load(model, dim=dim)


def models_of(name: str) -> tuple[Mapping[str, str], int]:
    """Return the models of a shipped set, or of a teacher's or a visitor's model, and their d."""
    if name in shipped.MODEL_SETS:
        language, dim = shipped.MODEL_SETS[name]
        return shipped.models_of(language, dim), dim
    if folder := models.folder_of(name):
        return models_in(folder), OWN_DIM
    raise ArielError(f"There is no model {quoted(name)} here. It may have been deleted.")


def reply(asked: PlaneRequest) -> bytes:
    """Return a panel or, for a list of places, what each space reads there and if that is valid."""
    planes, question = asked.planes, asked.question
    if isinstance(question, Drawing):
        return json.dumps(_panel(planes, question), separators=(",", ":")).encode()
    read = {
        name: [
            (text, part.judge(text) if part.judge and text is not None else None)
            for text in part.decode(np.array(question))
        ]
        for name, part in slices_of(planes).items()
    }
    return json.dumps(read).encode()


def _panel(planes: Planes, asked: Drawing) -> PlanePanel:
    names, _ = models_of(planes.models)
    if asked.name not in names:
        raise ArielError(f"These models have no space {quoted(asked.name)}.")
    is_stored = planes.sentences == shipped.PLANES.get(planes.models) and asked.window == _WHOLE
    if is_stored and asked.side <= shipped.PLANE_SIDE:
        return shipped.plane(planes.models)[asked.name]
    districts = Districts(_grid(planes, name, asked.window, SIDES[0]) for name in names)
    grid = _grid(planes, asked.name, asked.window, asked.side)
    return panel_of(slices_of(planes)[asked.name], grid, districts)


# Neither cache makes a second caller wait, since that would use up its turn and its budget.
@store.cache(8, lock=threading.Lock())
def slices_of(planes: Planes) -> dict[str, Slice]:
    libraries.load()
    named, dim = models_of(planes.models)
    spaces = {name: load_space(model, dim) for name, model in named.items()}
    check_spaces(spaces)
    return {name: through(name, space, planes.sentences) for name, space in spaces.items()}


@store.cache(1_000_000, lambda grid: grid.cells.size, lock=threading.Lock())
def _grid(planes: Planes, name: str, window: Rect, side: int) -> Grid:
    decode = slices_of(planes)[name].within(window)
    if side == SIDES[0]:
        return Grid.of(decode)
    return _grid(planes, name, window, side // 2 + 1).refined(decode)
