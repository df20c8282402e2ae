"""A sentence's point as it is written to a file."""

from collections.abc import Callable
from typing import NotRequired, TypedDict

from ariel_core.coding.points import decimal_text, short_centre
from ariel_core.models.text_model import TextModel
from ariel_core.spaces.loading import as_space
from ariel_core.spaces.rival import RivalSpace


class PointLine(TypedDict):
    text: str
    point: list[str]  # decimal strings: as JSON numbers most readers would round them
    bits: float | None
    model: str  # its fingerprint
    revision: NotRequired[str]  # of a hub model
    borders: NotRequired[int]  # their version, unless it is 1


def writer(
    opened: TextModel | RivalSpace, dim: int | None
) -> Callable[[list[str]], list[PointLine]]:
    space = as_space(opened, dim)

    def write(texts: list[str]) -> list[PointLine]:
        tokens = [opened.tokens(text) for text in texts]
        points: list[tuple[list[str], float | None]]
        if isinstance(opened, TextModel):
            boxes = opened.boxes(tokens, space.dim)
            points = [([*map(decimal_text, short_centre(b))], round(b.bits, 4)) for b in boxes]
        else:
            points = [([*map(str, code)], None) for code in opened.encode(texts)]
        records = [
            PointLine(
                text=opened.vocabulary.decode(t), point=point, bits=bits, model=space.fingerprint
            )
            for t, (point, bits) in zip(tokens, points, strict=True)
        ]
        if isinstance(opened, TextModel):
            for record in records:
                if opened.revision:
                    record["revision"] = opened.revision
                if opened.borders != 1:
                    record["borders"] = opened.borders
        return records

    return write
