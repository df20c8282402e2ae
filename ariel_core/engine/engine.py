"""The engine's entry: it reads a request in JSON, and replies in JSON within a time budget."""

import json
from typing import Any, Literal, TypeVar

from pydantic import ValidationError, create_model

from ariel_core.coding.interrupts import allow_interrupt, interrupted_by
from ariel_core.coding.shaping import Shaping
from ariel_core.engine.answers import answer
from ariel_core.engine.budget import Budget, CoordinateReader
from ariel_core.engine.questions import Question, String
from ariel_core.errors import ArielError
from ariel_core.models.shapes import Schema
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import with_borders

R = TypeVar("R", bound=Schema)
_PIECE = 200  # items of a list
_OPTIONS: dict[str, Any] = {
    name: (hint, Shaping._field_defaults[name]) for name, hint in Shaping.__annotations__.items()
}


class ModelSpec(create_model("Shaped", __base__=Schema, **_OPTIONS)):  # type: ignore[misc]
    """Which model is meant, with each option of `Shaping`. The host gives names their meaning."""

    name: str
    prompt: String = ""
    stop: bool = False
    chat: bool = False
    borders: Literal[1, 2] = 2  # the version of a hub model's borders


class Request(Schema):
    model: ModelSpec
    question: Question


def read_request(content: bytes) -> Request:
    return read_as(Request, content)


def read_as(kind: type[R], content: bytes | str) -> R:
    """Parse JSON that the viewer has sent, or refuse it with the place of its first fault."""
    try:
        return kind.model_validate_json(content, context=CoordinateReader())
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise ArielError(f"The question is broken at '{place}': {first['msg']}") from None


def chosen(language: TextModel, spec: ModelSpec) -> TextModel:
    """Return the model under a spec's prompt and reshaping."""
    if spec.prompt or spec.chat:
        message = {"role": "user", "content": spec.prompt}
        language = language.given([message] if spec.chat else spec.prompt)
    return with_borders(language.reshaped(Shaping.checked(**spec.model_dump())), spec.borders)


def reply(language: TextModel, request: Request, budget: Budget) -> bytes:
    with interrupted_by(budget.check):
        found = answer(chosen(language, request.model), request.question)
        return _as_json(found).encode()


def _as_json(value: object) -> str:
    """Return JSON. A long list is written in pieces, since `json.dumps` blocks other threads.

    >>> _as_json({"a": [0] * 999}) == json.dumps({"a": [0] * 999}).replace(" ", "")
    True
    """
    allow_interrupt()
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(k)}:{_as_json(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list) and len(value) > _PIECE:
        pieces = (_as_json(value[i : i + _PIECE]) for i in range(0, len(value), _PIECE))
        return "[" + ",".join(piece[1:-1] for piece in pieces) + "]"
    return json.dumps(value, separators=(",", ":"), allow_nan=False)
