"""`coder.py` for a few sentences at a time, with a memory of the prefixes that it met lately.

An agent or a notebook asks for one point a call. The arrays of `batch.py` would then cost more than
they save, and every call would pay again for the first tokens, which most sentences share.
"""

from collections import OrderedDict
from collections.abc import Sequence

from ariel_core.coding.batch import Points
from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import LanguageModel, NoBoxError, Prefixes

FEW = 4  # beyond so many sentences a batch is quicker
_CELLS = 2**20  # prefixes × vocabulary that are kept: 16 MB
_MOST_PREFIXES = 2048


class RecentPrefixes:
    """Threads may share one. Each change is one operation, where an LRUCache would need a lock."""

    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._root = Prefixes.empty(model)
        self._most = min(_MOST_PREFIXES, _CELLS // self._root.weights.size)
        self._kept: OrderedDict[tuple[int, ...], Prefixes] = OrderedDict()  # the oldest first

    def __reduce__(self) -> tuple[type, tuple[LanguageModel]]:
        """Another process is sent the model, and starts with an empty memory."""
        return RecentPrefixes, (self._model,)

    def encode(self, tokens: Sequence[int]) -> list[Slab]:
        prefix, slabs = self._root, []
        try:
            for length, token in enumerate(tokens, 1):
                slabs.append(prefix.slab_of(token))
                prefix = self._child(prefix, tuple(tokens[:length]))
            return [*slabs, prefix.slab_of(self._model.end)]
        except NoBoxError as error:
            raise NoBoxError(error.place, tokens) from None

    def decode(self, points: Points, item: int) -> list[Slab]:
        prefix, slabs, tokens = self._root, [], tuple[int, ...]()
        positions: dict[int, tuple[int, int]] = {}  # by axis, as fractions that are not reduced
        while True:
            axis = len(tokens) % points.near.shape[1]
            top, bottom = positions.get(axis) or points.exact(item, axis).as_integer_ratio()
            slab = prefix.slab_at(top, bottom)
            slabs.append(slab)
            if slab.token == self._model.end:
                return slabs
            positions[axis] = top * slab.total - slab.start * bottom, bottom * slab.weight
            tokens += (slab.token,)
            prefix = self._child(prefix, tokens)

    def _child(self, parent: Prefixes, tokens: tuple[int, ...]) -> Prefixes:
        child = self._kept.pop(tokens, None) or parent.extend([0], tokens[-1:])
        self._kept[tokens] = child
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return child
