"""A text's probability is that of all its spellings in tokens, such as "cat" and "c" + "at".

To tell which boxes may hold a spelling, tokens and texts are compared by their *letters*: their
bytes without any spaces, which some vocabularies add by themselves.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Ints
from ariel_core.coding.prefixes import Shares, Tokens
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.areas import Area, walk_areas
from ariel_core.probabilities.confidence import Interval


class Text(NamedTuple):
    text: str
    ends: bool  # if not, it stands for all that begins so


def text_of(language: TextModel, tokens: Tokens) -> Text:
    return Text(language.vocabulary.decode(tokens), not language.ending(tokens))


def has_one_spelling(language: TextModel) -> bool:
    """Return whether each text has just one box."""
    return language.is_counted or language.vocabulary.has_one_spelling


_Box = Area[list[Text]]  # with the texts that it may spell
_Children = Iterable[tuple[int, list[Text]]]


class Spellings:
    """Collects the boxes of whole texts, and bounds what the closed boxes could add to them."""

    def __init__(self, language: TextModel, most_steps: float = math.inf) -> None:
        self._language, self._most_steps, self.steps = language, most_steps, 0
        self.is_single = has_one_spelling(language)
        self.boxes = defaultdict[Text, dict[Tokens, Interval]](dict)
        self._letters = [piece.replace(b" ", b"") for piece in language.vocabulary.pieces]

    def letters_of(self, tokens: Tokens) -> bytes:
        return b"".join(self._letters[token] for token in tokens)

    def found(self, text: Text) -> Interval:
        """Return the bounds on the area of all the boxes of a text that have been met."""
        areas = self.boxes[text].values()
        return sum(low for low, _ in areas), sum(high for _, high in areas)

    def follow(self, texts: Mapping[Text, bytes], floor: float) -> dict[Text, float]:
        """Open each box above a floor that may spell one of some texts, given with their letters.

        Returns for each the area of such boxes that stay closed.
        """
        closed = dict.fromkeys(texts, 0.0)
        longest = max(map(len, self._tokens_of))

        def visit(box: _Box, areas: Shares, is_open: NDArray[np.bool]) -> _Children:
            start, by_letters = (
                len(self.letters_of(box.tokens)),
                defaultdict[bytes, list[Text]](list),
            )
            for text in box.state:
                rest = texts[text][start : start + longest]
                for length in range(len(rest) + 1):
                    if rest[:length] in self._tokens_of:
                        by_letters[rest[:length]].append(text)
            children, closed_areas = [], np.where(is_open, 0, areas)
            for letters, wanted in by_letters.items():
                tokens = self._tokens_of[letters]
                area = closed_areas[tokens].sum().item()
                for text in wanted:
                    closed[text] += area
                children += [(token, wanted) for token in tokens[is_open[tokens]].tolist()]
            return sorted(children)

        for box in self._walk(list(texts), floor, visit):
            for text in box.state:
                closed[text] += box.high
        return closed

    def survey(self, floor: float) -> dict[bytes, float]:
        """Open every box above a floor.

        Returns amounts by letters. The closed boxes can add to a text at most the sum of those
        amounts whose letters begin it.
        """
        closed = defaultdict[bytes, float](float)

        def visit(box: _Box, areas: Shares, is_open: NDArray[np.bool]) -> _Children:
            rest, tokens = np.where(is_open, 0, areas), is_open.nonzero()[0].tolist()
            if self.is_single:  # a text lies in one closed box at most
                closed[b""] = max(closed[b""], rest.max().item())
            else:
                before = self.letters_of(box.tokens)
                for letters, amount in self._amounts(rest, tokens):
                    closed[before + letters] += amount
            return [(token, []) for token in tokens]

        for box in self._walk([], floor, visit):
            closed[self.letters_of(box.tokens)] += box.high
        return dict(closed)

    def _walk(
        self,
        wanted: list[Text],
        floor: float,
        visit: Callable[[_Box, Shares, NDArray[np.bool]], _Children],
    ) -> list[_Box]:
        """Note each opened box's own text, and return any level that was too large to open.

        `visit` is given the most that each other slab's area can be, and which may be opened.
        """
        language, end, too_many = self._language, self._language.model.end, list[_Box]()

        def note(box: _Box, lows: Shares, highs: Shares) -> _Children:
            self.steps += 1
            areas = box.high * highs
            if areas[end]:
                own = box.low * lows.item(end), areas.item(end)
                self.boxes[text_of(language, box.tokens)][box.tokens], areas[end] = own, 0
            return visit(box, areas, (areas > floor) & language.explored(box.tokens))

        def choose(level: list[_Box]) -> list[_Box]:
            if len(level) <= min(self._most_steps - self.steps, language.effort.breadth):
                return level
            too_many.extend(level)
            return []

        walk_areas(language, wanted, note, choose)
        return too_many

    def _amounts(self, closed: Shares, opened: list[int]) -> Iterator[tuple[bytes, float]]:
        """Yield one cut's amounts for `survey`: the most that its closed slabs can add to a text.

        A text fits only slabs whose letters begin one another, such as "c", "ca" and "cat". Fewer
        fit a text that begins as an opened token does, so such a token's amount is not positive.
        """
        number_of, longer, shorter = self._beginnings
        with_beginnings = np.bincount(longer, np.bincount(number_of, closed)[shorter])
        most = {b"": float(with_beginnings.max())}
        yield b"", most[b""]
        for letters in sorted({self._letters[token] for token in opened} - {b""}):
            number = number_of[self._tokens_of[letters][0]]
            start, stop = shorter.searchsorted([number, number + 1])
            before = next(letters[:n] for n in reversed(range(len(letters))) if letters[:n] in most)
            most[letters] = float(with_beginnings[longer[start:stop]].max())
            yield letters, most[letters] - most[before]

    @cached_property
    def _tokens_of(self) -> dict[bytes, Ints]:
        """The tokens that have each string of letters. A gap has none, so it fits every text."""
        tokens = defaultdict[bytes, list[int]](list)
        for token, letters in enumerate(self._letters):
            tokens[letters].append(token)
        return {letters: np.array(each) for letters, each in tokens.items()}

    @cached_property
    def _beginnings(self) -> tuple[Ints, Ints, Ints]:
        """A number for each token's letters, and the pairs of which the second begins the first."""
        numbers = {letters: number for number, letters in enumerate(self._tokens_of)}
        pairs = sorted(
            (numbers[letters[:length]], number)
            for letters, number in numbers.items()
            for length in range(len(letters) + 1)
            if letters[:length] in numbers
        )
        shorter, longer = np.array(pairs).T.copy()
        return np.array([numbers[letters] for letters in self._letters]), longer, shorter
