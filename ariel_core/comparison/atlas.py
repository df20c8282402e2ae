"""What the pictures of one latent space are drawn from. It is read without any model at hand."""

import json
from dataclasses import dataclass, fields
from itertools import permutations
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import safetensors.numpy
from safetensors import safe_open

from ariel_core.coding.points import bring_inside
from ariel_core.evaluation.geometry import Floats
from ariel_core.files import write_atomically
from ariel_core.spaces.protocol import Matrix

RAW_AXES = 16  # the first axes of each code are kept; a Transformer has thousands
COMPONENTS = 6


class Axes(NamedTuple):
    """Two principal components, or two of the space's own axes."""

    principal: bool
    pair: tuple[int, int]

    @property
    def name(self) -> str:
        return "_".join(["principal" if self.principal else "raw", *map(str, self.pair)])

    @classmethod
    def named(cls, name: str) -> "Axes | None":
        """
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
    mean: Floats  # (dim,)
    components: Floats  # (COMPONENTS, dim)
    variance: Floats  # the share that each component explains
    sentences: list[str]
    places: Floats  # of the sentences: their components, then their first raw axes
    random_sentences: list[str]
    random_places: Floats
    random_valid: list[bool]  # of each of those; empty if nothing can judge them
    reconstructions: list[list[str]]  # pairs: a sentence and its copy
    interpolation: list[list[str]]  # the two sentences, then those on the line between them

    def locate(self, codes: Floats) -> Floats:
        """Codes (n, dim) as rows of `places`."""
        scores = (codes - self.mean) @ self.components.T
        raw = np.pad(codes[:, :RAW_AXES], [(0, 0), (0, max(0, RAW_AXES - codes.shape[1]))])
        return np.hstack([scores, raw]).astype(np.float32)

    def seen(self, places: Floats, axes: Axes) -> Floats:
        return places[:, [i if axes.principal else COMPONENTS + i for i in axes.pair]]

    def plane_at(self, spots: Floats, axes: Axes) -> Matrix:
        """The codes at places (n, 2) of a picture. In all other directions they are average."""
        codes = np.tile(self.mean.astype(np.float64), (len(spots), 1))
        if axes.principal:
            codes += spots @ self.components[list(axes.pair)]
        else:
            for axis, values in zip(axes.pair, spots.T, strict=True):
                codes[:, axis : axis + 1] = values[:, None]  # nothing, for an axis that it lacks
        return codes

    def codes_at(self, spots: Floats, axes: Axes) -> Floats:
        """The same, but fit to decode: what lies outside AriEL's cube is brought in."""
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
        return cls(**(rest | safetensors.numpy.load_file(path)))
