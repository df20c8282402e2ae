"""A sentence's point as it is written to a file."""

from collections.abc import Callable, Iterable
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
    """Return a function from texts to their lines, in a space of so many axes."""
    space = as_space(opened, dim)

    def line_of(tokens: list[int], point: Iterable[str], bits: float | None) -> PointLine:
        text = opened.vocabulary.decode(tokens)
        line = PointLine(text=text, point=list(point), bits=bits, model=space.fingerprint)
        if isinstance(opened, TextModel) and opened.revision:
            line["revision"] = opened.revision
        if isinstance(opened, TextModel) and opened.borders != 1:
            line["borders"] = opened.borders
        return line

    def write(texts: list[str]) -> list[PointLine]:
        tokens = [opened.tokens(text) for text in texts]
        if isinstance(opened, RivalSpace):
            codes = zip(tokens, opened.encode(texts), strict=True)
            return [line_of(each, map(str, code), None) for each, code in codes]
        boxes = zip(tokens, opened.boxes(tokens, space.dim), strict=True)
        return [line_of(t, map(decimal_text, short_centre(b)), round(b.bits, 4)) for t, b in boxes]

    return write
