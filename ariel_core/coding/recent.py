"""`coder.py` for a few sentences at a time, with a memory of the prefixes that it met lately.

An agent or a notebook asks for one point a call. The arrays of `batch.py` would then cost more than
they save, and every call would pay again for the first tokens, which most sentences share.
"""

from collections.abc import Sequence
from functools import lru_cache

from ariel_core.coding.batch import Points
from ariel_core.coding.box import Slab
from ariel_core.coding.prefixes import LanguageModel, NoBoxError, Prefixes

FEW = 4  # beyond so many sentences a batch is quicker
_CELLS = 2**20  # prefixes × vocabulary that are kept: 16 MB, and their parents
_MOST_PREFIXES = 2048


class RecentPrefixes:
    def __init__(self, model: LanguageModel) -> None:
        self._model = model
        self._root = Prefixes.empty(model)
        most = min(_MOST_PREFIXES, _CELLS // self._root.weights.size)
        self._child = lru_cache(most)(lambda parent, token: parent.extend([0], [token]))

    def __reduce__(self) -> tuple[type, tuple[LanguageModel]]:
        """Pickle the model alone, so that another process starts with an empty memory."""
        return RecentPrefixes, (self._model,)

    def encode(self, tokens: Sequence[int]) -> list[Slab]:
        prefix, slabs = self._root, []
        try:
            for token in tokens:
                slabs.append(prefix.slab_of(token))
                prefix = self._child(prefix, token)
            return [*slabs, prefix.slab_of(self._model.end)]
        except NoBoxError as error:
            raise NoBoxError(error.place, tokens) from None

    def decode(self, points: Points, item: int) -> list[Slab]:
        prefix, slabs = self._root, list[Slab]()
        positions: dict[int, tuple[int, int]] = {}  # by axis, as fractions that are not reduced
        while True:
            axis = len(slabs) % points.near.shape[1]
            top, bottom = positions.get(axis) or points.exact(item, axis).as_integer_ratio()
            slab = prefix.slab_at(top, bottom)
            slabs.append(slab)
            if slab.token == self._model.end:
                return slabs
            positions[axis] = top * slab.total - slab.start * bottom, bottom * slab.weight
            prefix = self._child(prefix, slab.token)
