"""Anyone's encoder, wrapped so that it can be evaluated like one of our spaces."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol, cast

import numpy as np

from ariel_core.coding.numbers import PointsLike
from ariel_core.errors import ArielError, quoted
from ariel_core.evaluation.refusals import find_refused
from ariel_core.models.encoder_limit import uncut
from ariel_core.spaces.protocol import Codec, Codes, Matrix, SampledFrom
from ariel_core.text.normal_form import LATEST


class Encoder(Protocol):
    """An object that encodes sentences. It may also have a `decode`, from codes to sentences."""

    def encode(self, sentences: list[str], /) -> object:
        """Return an (n, dim) array, tensor or sparse matrix."""


AnyEncoder = Encoder | Callable[[list[str]], object]


class OutsideEncoder:
    """An encoder with the codes of some sentences.

    They are encoded in one call and kept, since an encoder such as TF-IDF may fit itself to the
    sentences that it is given. Its random points fill the box around those codes.
    """

    fingerprint, grammar, is_slow = "", None, False
    sampled_from: SampledFrom = "training box"

    def __init__(self, encoder: AnyEncoder, sentences: Sequence[str]) -> None:
        self._encoder: Any = encoder
        encode = getattr(encoder, "encode", encoder)
        if isinstance(encoder, str | bytes) or not callable(encode):
            raise ArielError(
                f"{quoted(encoder)} is no space and no encoder. Give what `load` returns, a "
                "function from a list of sentences to an array, or an object with such an `encode`."
            )
        self._encode: Any = uncut(encode, getattr(encode, "__self__", None))
        self.can_decode = callable(getattr(encoder, "decode", None))
        taken = list(sentences)
        try:
            codes = self._call(taken)
        except _Refused:
            refused = find_refused(taken, self._accepts)
            taken = [text for text in taken if text not in refused] or taken
            codes = self._call(taken)
        is_finite = np.all(np.isfinite(codes), axis=1).reshape(-1)
        self._codes = codes
        self._rows = {text: row for row, text in enumerate(taken) if is_finite[row]}
        self.dim = self.width = codes.shape[1]

    def takes(self, sentence: str) -> bool:
        """Return whether this is one of the first sentences, and got a finite code."""
        return sentence in self._rows

    def encode(self, sentences: Iterable[str]) -> Codes:
        texts = list(sentences)
        if all(map(self.takes, texts)):
            return self._codes[[self._rows[text] for text in texts]]
        codes = self._call(texts)
        if not np.isfinite(codes).all():
            raise ArielError("The encoder's code for it is not finite.")
        return codes

    def decode(self, points: PointsLike) -> list[str]:
        codes = np.asarray(points, dtype=self._codes.dtype)
        texts = self._encoder.decode(codes)
        texts = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else []
        if len(texts) != len(codes) or not all(isinstance(text, str) for text in texts):
            raise ArielError("The encoder's `decode` must give a list with a string for each code.")
        return texts

    def random_points(self, n: int, random: np.random.Generator) -> Matrix:
        codes = self._codes[list(self._rows.values())]
        return random.uniform(codes.min(axis=0), codes.max(axis=0), (n, self.dim))

    def normal_form(self, sentence: str) -> str:
        return sentence

    def resized(self, dim: int) -> None:
        return None

    def _call(self, texts: Sequence[str]) -> Codes:
        try:
            given = self._encode(list(texts))
        except ArielError as error:
            raise _Refused(*error.args) from error
        except (ValueError, LookupError) as error:  # how it says that it cannot take a sentence
            raise _Refused(f"The encoder raised {quoted(repr(error), 200)}.") from error
        if hasattr(given, "detach"):  # a tensor
            given = given.detach().cpu().double()
        try:
            codes = np.asarray(given.toarray() if hasattr(given, "toarray") else given)
            codes = codes if codes.dtype == np.float32 else codes.astype(np.float64)
        except (TypeError, ValueError):
            codes = np.empty(0)
        if codes.ndim != 2 or len(codes) != len(texts) or not codes.size:
            raise ArielError(
                f"For {len(texts):,} sentences, an encoder must give as many rows of numbers, all "
                f"of one length. It gave {quoted(getattr(given, 'shape', given), 60)}."
            )
        return cast(Codes, codes)

    def _accepts(self, texts: Sequence[str]) -> bool:
        try:
            self._call(texts)
        except _Refused:
            return False
        return True


class _Refused(ArielError):
    pass


def can_decode(space: object) -> bool:
    return not isinstance(space, OutsideEncoder) or space.can_decode


def count_exact(space: Codec, sentences: Sequence[str], decoded: Sequence[str]) -> int:
    """Count the sentences that came back. An outside decoder may have its own case and spacing."""
    pairs = zip(map(space.normal_form, sentences), decoded, strict=True)
    if isinstance(space, OutsideEncoder):
        return sum(LATEST(original) == LATEST(copy) for original, copy in pairs)
    return sum(original == copy for original, copy in pairs)


def is_ours(space: object) -> bool:
    return hasattr(space, "sampled_from") and not isinstance(space, OutsideEncoder)
