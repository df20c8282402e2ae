"""`interpolate`."""

from collections.abc import Iterable
from typing import overload

from ariel_core.errors import ArielError, check_count, check_list, quoted
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.rival import RivalSpace

_MOST_POINTS = 100_000  # on one line
_TOGETHER = 10_000  # points that are decoded in one batch


@overload
def interpolate(  # type: ignore[overload-overlap]  # a string is also an iterable of strings
    space: ArielSpace | RivalSpace, first: str, last: str, points: int = ...
) -> list[str]: ...
@overload
def interpolate(
    space: ArielSpace | RivalSpace, first: Iterable[str], last: Iterable[str], points: int = ...
) -> list[list[str]]: ...
def interpolate(
    space: ArielSpace | RivalSpace,
    first: str | Iterable[str],
    last: str | Iterable[str],
    points: int = 11,
) -> list[str] | list[list[str]]:
    """Return the sentences at evenly spaced points from one sentence's code to another's.

    There may be 100,000 `points`, both ends included. With two lists of sentences, it returns such
    a list for each pair.

    >>> import ariel_core
    >>> interpolate(ariel_core.load("abc", dim=2), "A", "AC", points=4)
    ['A', 'AA', 'ABC', 'AC']
    """
    from ariel_core.evaluation.geometry import evenly_spaced

    if not isinstance(space, ArielSpace | RivalSpace):
        raise ArielError(f"Give a space, such as load('toy'), not {quoted(space)}.")
    points = check_count(points, "The number of points", _MOST_POINTS, least=2)
    if isinstance(first, str) and isinstance(last, str):
        return interpolate(space, [first], [last], points)[0]
    firsts, lasts = check_list(first, "sentence"), check_list(last, "sentence")
    if len(firsts) != len(lasts):
        raise ArielError(
            f"There are {len(firsts):,} first sentences and {len(lasts):,} last ones. "
            "Give as many of each."
        )
    ends, texts = list(zip(space.encode(firsts), space.encode(lasts), strict=True)), list[str]()
    for i in range(0, len(ends), lines := max(1, _TOGETHER // points)):
        texts += space.decode(
            [at for a, b in ends[i : i + lines] for at in evenly_spaced(a, b, points)]
        )
    return [texts[i : i + points] for i in range(0, len(texts), points)]
