"""An atlas: all that the pictures of one latent space need, so that they open without its model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import permutations
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import safetensors.numpy
from safetensors import safe_open

from ariel_core.coding.points import bring_inside
from ariel_core.evaluation import geometry
from ariel_core.evaluation.geometry import AnyFloats
from ariel_core.evaluation.metrics import Validator
from ariel_core.evaluation.outside_encoder import can_decode
from ariel_core.files import write_atomically
from ariel_core.spaces.protocol import Codec, Matrix

RAW_AXES = 16  # the first axes of each code are kept; a Transformer has thousands
COMPONENTS = 6
DOTS = 600  # the most sentences, or random points, in a picture
EXAMPLES = 8  # of reconstructions


class Axes(NamedTuple):
    """Two principal components, or two of the space's own axes."""

    principal: bool
    pair: tuple[int, int]

    @property
    def name(self) -> str:
        return "_".join(["principal" if self.principal else "raw", *map(str, self.pair)])

    @classmethod
    def named(cls, name: str) -> "Axes | None":
        """Return the axes that have this name in a link, or None.

        >>> Axes.named("raw_3_4"), Axes.named("principal_0_9")
        (Axes(principal=False, pair=(3, 4)), None)
        """
        every = (
            cls(principal, pair)
            for principal, count in [(True, COMPONENTS), (False, RAW_AXES)]
            for pair in permutations(range(count), 2)
        )
        return next((axes for axes in every if axes.name == name), None)


@dataclass(frozen=True, eq=False)
class Atlas:
    fingerprint: str
    is_cube: bool
    can_decode: bool
    mean: AnyFloats  # (dim,)
    components: AnyFloats  # (COMPONENTS, dim)
    variance: AnyFloats  # the share that each component explains
    sentences: list[str]
    places: AnyFloats  # of the sentences: their components, then their first raw axes
    random_sentences: list[str]
    random_places: AnyFloats
    random_valid: list[bool]  # of each of those; empty if nothing can judge them
    reconstructions: list[list[str]]  # pairs: a sentence and its copy

    def locate(self, codes: AnyFloats) -> AnyFloats:
        """Return the rows that `places` would have for these codes (n, dim)."""
        scores = (codes - self.mean) @ self.components.T
        raw = np.pad(codes[:, :RAW_AXES], [(0, 0), (0, max(0, RAW_AXES - codes.shape[1]))])
        return np.hstack([scores, raw]).astype(np.float32)

    def project(self, places: AnyFloats, axes: Axes) -> AnyFloats:
        """Return the two columns of some places that a picture on these axes shows."""
        return places[:, [i if axes.principal else COMPONENTS + i for i in axes.pair]]

    @property
    def first_varied_axis(self) -> int:
        """The first raw axis on which the sentences take over 5 values, or else 0.

        Before it, a picture of AriEL has a few dots, since its sentences begin in few ways.
        """
        columns = self.places[:, COMPONENTS:-1].round(2).T
        return next((i for i, column in enumerate(columns) if len(np.unique(column)) > 5), 0)

    def plane_at(self, spots: AnyFloats, axes: Axes) -> Matrix:
        """Return the codes at some spots (n, 2) of a picture, with all else at the mean."""
        codes = np.tile(self.mean.astype(np.float64), (len(spots), 1))
        if axes.principal:
            codes += spots @ self.components[list(axes.pair)]
        else:
            for axis, values in zip(axes.pair, spots.T, strict=True):
                codes[:, axis : axis + 1] = values[:, None]  # nothing, for an axis that it lacks
        return codes

    def codes_at(self, spots: AnyFloats, axes: Axes) -> AnyFloats:
        """Return `plane_at`'s codes, with those outside AriEL's cube brought in to be decoded."""
        codes = self.plane_at(spots, axes)
        return bring_inside(codes) if self.is_cube else codes

    def save(self, path: Path) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays = {
            k: np.ascontiguousarray(v) for k, v in values.items() if isinstance(v, np.ndarray)
        }
        rest = json.dumps({k: v for k, v in values.items() if k not in arrays})
        write_atomically(path, safetensors.numpy.save(arrays, {"rest": rest}))

    @classmethod
    def load(cls, path: Path) -> Self:
        with safe_open(path, "np") as file:
            rest = json.loads(file.metadata()["rest"])
            rest.pop("interpolation", None)  # which the stored ones still hold
        return cls(**(rest | safetensors.numpy.load_file(path)))


def make_atlas(
    space: Codec,
    sentences: Sequence[str],
    hard: Sequence[str] = (),
    valid: Validator | None = None,
    seed: int = 0,
    samples: int = DOTS,
) -> Atlas:
    """Encode the sentences, find their principal components, and decode some random points.

    `hard` are a few sentences to reconstruct. The random points are drawn in the space's own way:
    a VAE's from its prior.
    """
    from sklearn.decomposition import PCA  # slow to import

    codes = geometry.floats(space.encode(sentences))
    components = np.zeros((COMPONENTS, space.dim), dtype=np.float32)
    variance = np.zeros(COMPONENTS, dtype=np.float32)
    if np.ptp(codes, axis=0).any():
        pca = PCA(min(COMPONENTS, *codes.shape), random_state=seed).fit(codes)
        components[: pca.n_components_] = pca.components_
        variance[: pca.n_components_] = pca.explained_variance_ratio_
    decodes = can_decode(space) and not space.is_slow
    points = space.random_points(min(samples, DOTS) if decodes else 0, np.random.default_rng(seed))
    decoded = space.decode(points) if len(points) else []
    copies = space.decode(space.encode(hard)) if decodes and hard else []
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
    )
    return replace(atlas, places=atlas.locate(codes), random_places=atlas.locate(points))
