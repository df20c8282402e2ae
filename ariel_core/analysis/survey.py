"""Making an atlas: encode sentences, find their principal components, decode random points."""

from collections.abc import Container, Sequence
from dataclasses import replace

import numpy as np
from sklearn.decomposition import PCA

from ariel_core.analysis import geometry
from ariel_core.analysis.atlas import COMPONENTS, Atlas
from ariel_core.spaces.protocol import LatentSpace

DOTS = 600


def survey(
    space: LatentSpace,
    sentences: Sequence[str],
    hard: Sequence[str],
    train: Container[str],
    seed: int = 0,
) -> Atlas:
    """`hard` are a few sentences to reconstruct; the first two of `sentences` are interpolated."""
    codes = geometry.floats(space.encode(sentences))
    # The box around these few codes would be smaller, and would flatter a rival.
    points = np.concatenate(list(geometry.box_points(space.bounds, DOTS, seed)))
    decoded = space.decode(points)
    components = np.zeros((COMPONENTS, space.dim), dtype=np.float32)
    variance = np.zeros(COMPONENTS, dtype=np.float32)
    if np.ptp(codes, axis=0).any():
        pca = PCA(min(COMPONENTS, *codes.shape), random_state=seed).fit(codes)
        components[: pca.n_components_] = pca.components_
        variance[: pca.n_components_] = pca.explained_variance_ratio_
    pair = [sentences[0], sentences[1 % len(sentences)]]
    atlas = Atlas(
        fingerprint=space.fingerprint,
        is_cube=space.sampled_from == "cube",
        mean=codes.mean(axis=0).astype(np.float32),
        components=components,
        variance=variance,
        sentences=[],
        places=np.empty(0),
        random_sentences=decoded,
        random_places=np.empty(0),
        random_known=[text in train for text in decoded],
        reconstructions=[*map(list, zip(hard, space.decode(space.encode(hard)), strict=True))],
        interpolation=[pair, geometry.interpolate(space, pair[0], pair[1])],
    )
    return replace(atlas, random_places=atlas.locate(points)).showing(sentences, codes)
