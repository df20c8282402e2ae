"""Making an atlas: encode sentences, find their principal components, decode random points."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from sklearn.decomposition import PCA

from ariel_core.comparison.atlas import COMPONENTS, Atlas
from ariel_core.comparison.outside import can_decode
from ariel_core.evaluation import geometry
from ariel_core.spaces.protocol import Codec

DOTS = 600
EXAMPLES = 8


def make_atlas(
    space: Codec,
    sentences: Sequence[str],
    hard: Sequence[str] = (),
    valid: Callable[[str], object] | None = None,
    seed: int = 0,
    samples: int = DOTS,
) -> Atlas:
    """`hard` are a few sentences to reconstruct; the first two of `sentences` are interpolated.

    The random points are drawn in the space's own way: a VAE's from its prior.
    """
    codes = geometry.floats(space.encode(sentences))
    components = np.zeros((COMPONENTS, space.dim), dtype=np.float32)
    variance = np.zeros(COMPONENTS, dtype=np.float32)
    if np.ptp(codes, axis=0).any():
        pca = PCA(min(COMPONENTS, *codes.shape), random_state=seed).fit(codes)
        components[: pca.n_components_] = pca.components_
        variance[: pca.n_components_] = pca.explained_variance_ratio_
    is_read = can_decode(space) and not space.is_slow
    points = space.random_points(min(samples, DOTS) * is_read, np.random.default_rng(seed))
    decoded = space.decode(points) if len(points) else []
    copies = space.decode(space.encode(hard)) if is_read and hard else []
    first, last = sentences[0], sentences[1 % len(sentences)]
    atlas = Atlas(
        fingerprint=space.fingerprint,
        is_cube=space.sampled_from == "cube",
        can_decode=can_decode(space),
        mean=codes.mean(axis=0, dtype=np.float64).astype(np.float32),
        components=components,
        variance=variance,
        sentences=list(sentences),
        places=np.empty(0),
        random_sentences=decoded,
        random_places=np.empty(0),
        random_valid=[bool(valid(text)) for text in decoded] if valid else [],
        reconstructions=[[space.normal_form(a), b] for a, b in zip(hard, copies, strict=False)],
        interpolation=[[first, last], geometry.interpolate(space, first, last) if is_read else []],
    )
    return replace(atlas, places=atlas.locate(codes), random_places=atlas.locate(points))
