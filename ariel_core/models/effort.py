"""How much work the searches ask of a model, unless a user says otherwise."""

import math
from typing import NamedTuple


class Effort(NamedTuple):
    """The limits of each search. The defaults suit a step of under a millisecond."""

    breadth: float = math.inf  # the most prefixes of one length that a search may hold
    steps: int = 20_000  # to find the likeliest texts
    boxes: int = 300  # the largest, which a contrast compares exactly
    samples: int = 200  # for the rest of a contrast
    floor: float = 1e-4  # the least area of a box that is searched for other spellings of a text
    probes: int = 101  # evenly spaced points of a line
    stretches: int = 300  # the most sentences that are listed along a line


DEFAULT_EFFORT = Effort()
# A large network holds megabytes for each prefix.
SLOW = Effort(breadth=256, steps=2000, boxes=40, samples=24, floor=1e-3, probes=9, stretches=16)
