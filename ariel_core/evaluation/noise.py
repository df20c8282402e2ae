"""How many sentences survive a nudge to their points.

A nudge is normal noise. Its size is its standard deviation on an axis, as a share of that of the
sentences' own codes on that axis. So no space gains by stretching its axes.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from ariel_core.evaluation import geometry
from ariel_core.evaluation.intervals import Estimate, estimate_percentage
from ariel_core.evaluation.outside_encoder import count_exact
from ariel_core.spaces.protocol import Codec

NUDGES = (0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
TABLE_NUDGE = 0.01  # the one that a comparison's table shows

Curves = Mapping[str, Mapping[float, Estimate]]  # by space, then by nudge


def survival(
    space: Codec, sentences: Sequence[str], nudges: Sequence[float] = NUDGES, seed: int = 0
) -> dict[float, Estimate]:
    """Return, for each size of nudge, the percentage of the sentences that still come back.

    One that does not come back without any nudge counts as lost. A point keeps its direction from
    size to size, and stays within the box around the codes, which every decoder has been trained
    on.
    """
    codes, copies = geometry.round_trip(space, sentences)
    pairs = enumerate(zip(sentences, copies, strict=True))
    rows = [row for row, (text, copy) in pairs if count_exact(space, [text], [copy])]
    noise = codes.std(axis=0) * np.random.default_rng(seed).standard_normal(codes.shape)
    intact, found = [sentences[row] for row in rows], {}
    for nudge in nudges:
        moved = (codes + nudge * noise).clip(codes.min(axis=0), codes.max(axis=0))
        count = count_exact(space, intact, space.decode(moved[rows])) if rows else 0
        found[nudge] = estimate_percentage(count, len(sentences))
    return found
