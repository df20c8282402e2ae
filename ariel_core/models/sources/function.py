"""A user's function as a language model.

The coder is exact only if a prefix always gets the same weights, and nothing is known of the
function. So every answer is checked, and compared with the answer that the prefix had before.
"""

import math
import zlib
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Real
from typing import SupportsFloat

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.numbers import Array, to_python
from ariel_core.coding.prefixes import Indexes, Weights
from ariel_core.coding.weights import scaled_to_weights
from ariel_core.errors import ArielError, check_count, located, quoted
from ariel_core.models.card import MAX_LENGTH, MAX_VOCABULARY, fingerprint_of
from ariel_core.models.text_model import TextModel
from ariel_core.text.listed import ListedWords
from ariel_core.text.vocabulary import END_TOKEN

WordPrefix = tuple[str, ...]
NextWord = Callable[[WordPrefix], Mapping[str, SupportsFloat] | Sequence[SupportsFloat] | Array]
PROBED = 64  # prefixes whose answers go into the fingerprint
_REMEMBERED = 50_000  # prefixes whose answers are compared with later ones


def open_function(next_word: NextWord, words: object, max_length: int) -> TextModel:
    if not callable(next_word):
        raise ArielError(f"Give a function from a prefix to weights, not {quoted(next_word)}.")
    vocabulary = ListedWords.checked(words, MAX_VOCABULARY)
    max_length = check_count(max_length, "The length limit", MAX_LENGTH, least=1)
    model = FunctionModel(next_word, vocabulary.labels, max_length)
    fingerprint = fingerprint_of("function", vocabulary.labels, max_length, model.probe())
    return _FunctionText(model, vocabulary, fingerprint, name="a Python function")


class _FunctionText(TextModel):
    is_asked_at_its_limit = False


class FunctionModel:
    """A function as a language model. The state is each row's prefix, in words."""

    end = END_TOKEN

    def __init__(self, next_word: NextWord, labels: Sequence[str], max_length: int) -> None:
        self.max_length, self._next_word, self._labels = max_length, next_word, labels
        self._tokens = {label: token for token, label in enumerate(labels)}
        self._first_checksum = lru_cache(_REMEMBERED)(lambda prefix: _checksum(self._ask(prefix)))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return FunctionModel, (self._next_word, self._labels, self.max_length)

    def start(self) -> tuple[Weights, list[WordPrefix]]:
        return self._weigh(())[None], [()]

    def step(
        self, state: list[WordPrefix], rows: Indexes, tokens: Indexes
    ) -> tuple[Weights, list[WordPrefix]]:
        prefixes = [(*state[r], self._labels[t]) for r, t in zip(rows, tokens, strict=True)]
        return np.stack([self._weigh(prefix) for prefix in prefixes]), prefixes

    def probe(self) -> list[int]:
        """Checksums of the borders after the first prefixes that can occur, shortest first."""
        waiting, checksums = deque[WordPrefix]([()]), list[int]()
        while waiting and len(checksums) < PROBED:
            prefix = waiting.popleft()
            weights = self._weigh(prefix)
            checksums.append(_checksum(weights // np.gcd.reduce(weights)))
            words = [self._labels[t] for t in np.flatnonzero(weights)[:PROBED] if t != END_TOKEN]
            waiting += [(*prefix, word) for word in words]
        return checksums

    def _weigh(self, prefix: WordPrefix) -> Weights:
        """Return one row. A new prefix is asked for twice, so that any randomness shows at once."""
        if len(prefix) >= self.max_length:  # the sentence ends here, whatever the function thinks
            return np.asarray(np.arange(len(self._labels)) == END_TOKEN, dtype=np.int64)
        before, weights = self._first_checksum(prefix), self._ask(prefix)
        if _checksum(weights) != before:
            raise ArielError(
                f"{_place(prefix)}: The function gave two different answers, so no point could "
                "be decoded again. Take out any randomness; for a torch module, call eval()."
            )
        return weights

    def _ask(self, prefix: WordPrefix) -> Weights:
        try:
            answer = self._next_word(prefix)
        except Exception as error:  # a bug of the user's keeps its own traceback
            error.add_note(f"The function was called with the prefix {prefix!r}.")
            raise
        with located(_place(prefix)):
            if hasattr(answer, "items"):  # a pandas Series too, whose order may be any
                given = self._by_word(dict(answer.items()))
            else:
                given = self._in_order(answer)
            if not (is_sound := np.isfinite(given) & (given >= 0)).all():
                token = int(is_sound.argmin())
                raise ArielError(
                    f"The weight of {quoted(self._labels[token])} is {given[token]:g}. Weights are "
                    "finite and not negative: give counts or probabilities, not logits."
                )
            if not given.any():
                raise ArielError(
                    "Every weight is zero. To end the sentence there, return {ariel_core.END: 1}."
                )
        return scaled_to_weights(given)

    def _by_word(self, weights: Mapping[str, object]) -> NDArray[np.float64]:
        given = np.zeros(len(self._labels))
        try:
            given[[self._tokens[word] for word in weights]] = _floats(list(weights.values()))
        except KeyError as error:
            raise ArielError(
                f"The function gave a weight to {quoted(error.args[0])}, which is not one of the "
                "words. Add it to them; the end of a sentence is ariel_core.END."
            ) from None
        return given

    def _in_order(self, answer: object) -> NDArray[np.float64]:
        """Return an array's weights with the end marker's moved from last to first."""
        values = to_python(answer)
        if not isinstance(values, list | tuple) or len(values) != len(self._labels):
            found = f"a list of {len(values)}" if isinstance(values, list) else quoted(values)
            raise ArielError(
                f"The function gave {found}. Return a dict of weights, or a flat array of "
                f"{len(self._labels):,}: one for each word, and then one for ariel_core.END."
            )
        return np.roll(_floats(values), 1)


def _floats(values: Sequence[object]) -> NDArray[np.float64]:
    """Weights as floats, in the same ratios. Fractions are first made whole, so 1/3 stays exact."""
    if set(map(type, values)) <= {float}:
        return np.array(values, dtype=np.float64)
    weights: list[object] = []
    for value in map(to_python, values):
        if not isinstance(value, Real | Decimal):
            raise ArielError(f"A weight is a number, not {quoted(value)}.")
        weights.append(value)
    fractions = [weight for weight in weights if isinstance(weight, int | Fraction)]
    if len(fractions) < len(weights) or any(weight.numerator < 0 for weight in fractions):
        return np.array(weights, dtype=np.float64)
    scale = math.lcm(*(weight.denominator for weight in fractions))
    wholes = [weight.numerator * (scale // weight.denominator) for weight in fractions]
    unit = 1 << max(wholes).bit_length()  # a power of two, so that none is too large for a float
    return np.array([max(whole / unit, math.ulp(0)) if whole else 0.0 for whole in wholes])


def _checksum(weights: Weights) -> int:
    return zlib.crc32(weights.astype("<i8").tobytes())


def _place(prefix: WordPrefix) -> str:
    return f"After the prefix {prefix!r}" if prefix else "At the empty prefix ()"
