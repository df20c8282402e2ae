"""How many sentences survive a nudge to their points.

A nudge is normal noise. Its size is its standard deviation on an axis, as a share of that of the
sentences' own codes on that axis. So no space gains by stretching its axes.
"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from ariel_core.comparison.outside import is_copy
from ariel_core.evaluation import geometry
from ariel_core.evaluation.intervals import Estimate, of_share
from ariel_core.files import write_json
from ariel_core.spaces.protocol import Codec

NUDGES = (0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0)
USUAL = 0.01  # the nudge of a comparison's column

Curves = Mapping[str, Sequence[Estimate]]  # by space, an estimate for each of NUDGES


def survival(
    space: Codec, sentences: Sequence[str], nudges: Sequence[float] = NUDGES, seed: int = 0
) -> list[Estimate]:
    """For each size of nudge, the percentage of the sentences that are decoded from their points.

    One that does not come back without any nudge counts as lost. A point keeps its direction from
    size to size, and stays within the box around the codes, where every decoder is at home.
    """
    codes = geometry.floats(space.encode(sentences))
    noise = codes.std(axis=0) * np.random.default_rng(seed).standard_normal(codes.shape)
    originals, found = list(map(space.normal_form, sentences)), []
    for nudge in nudges:
        copies = space.decode((codes + nudge * noise).clip(codes.min(axis=0), codes.max(axis=0)))
        kept = sum(is_copy(space, a, b) for a, b in zip(originals, copies, strict=True))
        found.append(of_share(100 * kept / len(copies), len(copies)))
    return found


def at_the_usual(curve: Sequence[Estimate]) -> Estimate:
    return curve[NUDGES.index(USUAL)]


def write_curves(curves: Curves, path: Path) -> None:
    rounded = {name: np.round(curve, 2).tolist() for name, curve in curves.items()}
    write_json(path, {"nudges": NUDGES, "survival": rounded})


def read_curves(path: Path) -> Curves:
    stored = json.loads(path.read_bytes())["survival"]
    return {name: [Estimate(*each) for each in curve] for name, curve in stored.items()}
