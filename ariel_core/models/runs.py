"""Many ranges of an array's places at once, for the models that keep their rows end to end."""

import numpy as np

from ariel_core.coding.tree import Ints


def runs(firsts: Ints, sizes: Ints) -> Ints:
    """Runs of numbers, end to end.

    >>> runs(np.array([7, 2]), np.array([2, 3])).tolist()
    [7, 8, 2, 3, 4]
    """
    return np.asarray(np.arange(sizes.sum()) + (firsts - sizes.cumsum() + sizes).repeat(sizes))
