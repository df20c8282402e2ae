"""AriEL as a latent space: text in, exact points out, and back."""

import os
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, overload

import numpy as np

from ariel_core.coding.box import Box, Point, cut_cube
from ariel_core.coding.numbers import PointLike, PointsLike
from ariel_core.coding.points import as_point, as_points, check_dim, random_points
from ariel_core.coding.slab_arrays import SlabArrays
from ariel_core.errors import ArielError, check_each, warn
from ariel_core.files import check_path
from ariel_core.models import folder
from ariel_core.models.card import Card
from ariel_core.models.grammar.earley import GrammarModel
from ariel_core.models.likelihood import Likelihood
from ariel_core.models.text_model import Prompt, TextModel
from ariel_core.recordings.text_model import Recording, summary_of
from ariel_core.spaces.protocol import (
    FloatType,
    Matrix,
    Rounded,
    SampledFrom,
    check_float_type,
    check_sampling,
    normal_to_unit,
)
from ariel_core.spaces.trace import Trace, trace

if TYPE_CHECKING:
    from ariel_core.viewer.map import Map

Corners = np.ndarray[tuple[int, int], np.dtype[np.float64]]  # (sentences, dim)
_CHUNK = 2**14  # sentences on their way at a time


class ArielSpace:
    """The cube [0, 1]^dim, in which each sentence owns a box as large as its probability."""

    sampled_from: SampledFrom = "cube"

    def __init__(self, language: TextModel, dim: int) -> None:
        self.language = language
        self._dim = self.width = check_dim(dim)
        self.vocabulary, self.grammar = language.vocabulary, language.grammar
        self.is_slow = language.is_slow

    @property
    def dim(self) -> int:
        """The number of axes."""
        return self._dim

    @property
    def fingerprint(self) -> str:
        """A digest that is equal only if every border is the same. It does not depend on `dim`.

        For a model from `from_function` it vouches for less: see there.
        """
        return self.language.fingerprint

    @property
    def revision(self) -> str | None:
        """The commit of a model from the hub. "hf:NAME@REVISION" loads that very one."""
        return self.language.revision

    @property
    def recording(self) -> Recording | None:
        """If this is a recording: what made it, and how much of it is finished."""
        return summary_of(self.language)

    @property
    def cut_off(self) -> float | None:
        """For a grammar, the probability that a sentence is longer than the length limit.

        None for any other model, and under a prompt or a reshaping.
        """
        model = self.language.model
        return model.cut_off if isinstance(model, GrammarModel) else None

    @overload
    def encode(self, sentences: Iterable[str], *, dtype: None = None) -> list[Point]: ...

    @overload
    def encode(self, sentences: Iterable[str], *, dtype: FloatType) -> Rounded: ...

    def encode(
        self, sentences: Iterable[str], *, dtype: FloatType | None = None
    ) -> list[Point] | Rounded:
        """Return the centre of each sentence's box: exactly or, with a dtype, in an array.

        A box can be thinner than the step from one float to the next. If rounding moves any point
        out of its box, a warning says how many.
        """
        if dtype is None:
            return [point for part in self._routes(sentences) for point in part.centres(self.dim)]
        float_type = check_float_type(dtype)
        arrays, moved = [np.empty((0, self.dim), float_type)], 0
        for part in self._routes(sentences):
            arrays.append(np.array(part.centres(self.dim), dtype=np.float64).astype(float_type))
            for slabs, point in zip(part, arrays[-1], strict=True):
                moved += point not in cut_cube(slabs, self.dim)
        points = np.concatenate(arrays)
        if moved:
            warn(
                f"{moved:,} of {len(points):,} points left their boxes in {float_type}, and will "
                "decode to other sentences. Use more axes or more bits, or leave dtype out."
            )
        return points

    def decode(self, points: PointsLike) -> list[str]:
        """Return the sentence at each point of an array, a tensor, or rows of numbers or text.

        All are read exactly, and so are strings such as "0.1" and "1/3". The empty sentence is "".
        """
        return self._texts(self.decode_tokens(points))

    def box(self, sentence: str) -> Box:
        """Return the sentence's box. If it has several spellings in tokens, the canonical one's."""
        (box,) = self.language.boxes([self.language.tokens(sentence)], self.dim)
        return box

    def corners(self, sentences: Iterable[str]) -> tuple[Corners, Corners]:
        """Return the lowest and the highest corner of each sentence's box, as two (n, dim) arrays.

        They are the nearest floats. A warning counts the boxes that are too thin for those.
        """
        boxes = [cut_cube(slabs, self.dim) for part in self._routes(sentences) for slabs in part]
        low, high = np.zeros((len(boxes), self.dim)), np.ones((len(boxes), self.dim))
        for row, box in enumerate(boxes):
            for axis, (start, width, scale) in enumerate(box._sides):
                low[row, axis], high[row, axis] = start / scale, (start + width) / scale
        if thin := np.count_nonzero((low == high).any(axis=1)):
            warn(
                f"{thin:,} of {len(boxes):,} boxes are thinner than the step from one float64 to "
                "the next, so their two corners meet on an axis. Use more axes."
            )
        return low, high

    def trace(self, point: PointLike) -> Trace:
        """Return how a point is decoded, cut by cut."""
        return trace(self.language, as_point(point, self.dim))

    def sample(self, n: int, *, seed: int | None = None) -> list[str]:
        """The sentences at n uniform random points: ordinary samples of the language model."""
        return self._texts(self.sample_tokens(n, seed))

    def given(self, prompt: Prompt, *, max_tokens: int | None = None) -> "ArielSpace":
        """The cube of a prompt's continuations, or of a chat model's replies to some messages.

        The model is shared and not loaded again. Texts in the new space leave the prompt out.
        """
        return ArielSpace(self.language.given(prompt, max_tokens), self.dim)

    def map(self, around: str | PointLike | None = None) -> "Map":
        """Return the map of this space, for a notebook, a page or a paper.

        It opens `around` a sentence or a point. Without one, it shows the whole of a square, or
        of a larger cube the slice through the model's example.
        """
        from ariel_core.viewer.opening import open_map

        return open_map(self.language, self.dim, around)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a new model folder, which `load` opens with this number of axes."""
        language, files = self.language, self.language.saved_files
        if files is None:
            raise ArielError(
                "Only a trained or shipped model can be saved, or a recording. For a function or "
                "a hub model, save ariel_core.record(space)."
            )
        if language is not language.original:
            raise ArielError(
                "A folder holds no prompt, length limit or reshaping. Save the space that this one "
                "was made from, and give those to load."
            )
        folder.write(check_path(path), folder.with_dim(files, self.dim))

    def __repr__(self) -> str:
        made = self.recording
        more = f", recorded={made.model!r}, finished={made.finished:.3f}" if made else ""
        return f"ArielSpace(dim={self.dim}, fingerprint={self.fingerprint!r}{more})"

    # The rest serves the package itself, mostly as a `LatentSpace`.

    def require_whole(self, work: str) -> None:
        """Refuse work that would take an unexplored part for a text, or for an impossible one."""
        if self.language.has_gaps:
            raise ArielError(
                f"{work} needs a whole model, and a recording has unexplored parts. Use the model "
                "that it was made from."
            )

    def resized(self, dim: int) -> "ArielSpace":
        return ArielSpace(self.language, dim)

    @property
    def card(self) -> Card | None:
        """The model's card. None under a prompt, since it tells of whole sentences."""
        files = self.language.files
        return files.card if files and not self.language.prompt else None

    @property
    def bounds(self) -> Matrix:
        return np.array([np.zeros(self.dim), np.ones(self.dim)])

    def sample_tokens(self, n: int, seed: int | None) -> Iterator[Sequence[int]]:
        n, seed = check_sampling(n, seed)
        random, longest = Random(seed), self.language.model.max_length
        for first in range(0, n, _CHUNK):
            points = random_points(min(_CHUNK, n - first), self.dim, longest, random)
            yield from self.language.decode(points).sentences()

    def decode_tokens(self, points: PointsLike) -> list[Sequence[int]]:
        chunks = as_points(points, self.dim).chunks(_CHUNK, self.language.model.max_length)
        return [tokens for chunk in chunks for tokens in self.language.decode(chunk).sentences()]

    def random_points(self, n: int, random: np.random.Generator) -> Matrix:
        return random.random((n, self.dim))

    def from_normal(self, noise: Matrix) -> Matrix:
        return normal_to_unit(noise)

    def normal_form(self, sentence: str) -> str:
        return self.vocabulary.decode(self.language.tokens(sentence))

    def likelihood(self, sentences: Iterable[str]) -> Likelihood:
        return Likelihood(
            [bits for part in self._routes(sentences) for bits in part.bits().tolist()]
        )

    def teacher_forced(self, sentences: Iterable[str]) -> None:
        return None

    def _texts(self, sentences: Iterable[Sequence[int]]) -> list[str]:
        """Return the texts, with a warning if the length limit cut off a user's function."""
        model, texts, stopped = self.language.original.model, [], 0
        room = model.max_length - len(self.language.prompt)
        for tokens in sentences:
            texts.append(self.vocabulary.decode(tokens))
            stopped += len(tokens) == room
        if stopped and not self.language.is_asked_at_its_limit:
            warn(
                f"The limit of {model.max_length} words cut off {stopped:,} of {len(texts):,} "
                "sentences, whether or not the function would end them there. Raise max_length."
            )
        return texts

    def _routes(self, sentences: Iterable[str]) -> Iterator[SlabArrays]:
        tokens = check_each(sentences, "sentence", self.language.tokens)
        for first in range(0, len(tokens), _CHUNK):
            yield self.language.encode(tokens[first : first + _CHUNK])
