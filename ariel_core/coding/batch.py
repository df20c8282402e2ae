"""`coder.py` for many sentences at once: a prefix that several share costs one model step."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import LanguageModel, NoBoxError, Prefixes

Coordinates = Sequence[Fraction | float]
CELLS = 2**20  # rows × vocabulary in one model step: this bounds the memory


def encode_all(model: LanguageModel, sentences: Sequence[Sequence[int]]) -> Iterator[list[Slab]]:
    """Each sentence's slabs, the end marker's last."""

    def choose(item: int, prefixes: Prefixes, row: int) -> Slab:
        tokens, place = sentences[item], prefixes.length
        try:
            return prefixes.slab_of(tokens[place] if place < len(tokens) else model.end, row)
        except NoBoxError:
            raise NoBoxError(place, tokens) from None

    return _walk(model, len(sentences), choose)


def decode_all(model: LanguageModel, points: Sequence[Coordinates]) -> Iterator[list[Slab]]:
    """The slabs that hold each point, the end marker's last."""
    positions: dict[int, dict[int, tuple[int, int]]] = {}  # unreduced fractions: no time for gcds

    def choose(item: int, prefixes: Prefixes, row: int) -> Slab:
        point, position = points[item], positions.setdefault(item, {})
        axis = prefixes.length % len(point)
        top, bottom = position.get(axis) or point[axis].as_integer_ratio()
        slab = prefixes.slab_at(top, bottom, row)
        position[axis] = (top * slab.total - slab.start * bottom, bottom * slab.weight)
        if slab.token == model.end:
            del positions[item]
        return slab

    return _walk(model, len(points), choose)


def tokens_of(slabs: Sequence[Slab]) -> tuple[int, ...]:
    """The sentence that these slabs spell, without its end marker."""
    return tuple(slab.token for slab in slabs[:-1])


def _walk(
    model: LanguageModel, items: int, choose: Callable[[int, Prefixes, int], Slab]
) -> Iterator[list[Slab]]:
    """Lead each item down the tree of prefixes, level by level, until it chooses the end."""
    root = Prefixes.empty(model)
    chunk = max(1, CELLS // root.edges.shape[1])
    for first in range(0, items, chunk):
        slabs: dict[int, list[Slab]] = {i: [] for i in range(first, min(first + chunk, items))}
        prefixes, rows = root, dict.fromkeys(slabs, 0)
        while rows:
            children: dict[tuple[int, int], int] = {}
            going_on = {}
            for item, row in rows.items():
                slab = choose(item, prefixes, row)
                slabs[item].append(slab)
                if slab.token != model.end:
                    going_on[item] = children.setdefault((row, slab.token), len(children))
            if rows := going_on:
                prefixes = prefixes.extend(*zip(*children, strict=True))
        yield from slabs.values()
