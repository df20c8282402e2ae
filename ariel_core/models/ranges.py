"""Many ranges of indexes at once, for the models that keep their rows end to end."""

import numpy as np

from ariel_core.coding.arrays import Ints


def ranges(firsts: Ints, sizes: Ints) -> Ints:
    """Return range(first, first + size) for each first and size, end to end.

    >>> ranges(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    return np.asarray(np.arange(sizes.sum()) + (firsts - sizes.cumsum() + sizes).repeat(sizes))
