"""A text's probability is that of all its spellings in tokens, such as "cat" and "c" + "at".

To tell which boxes may hold a spelling, tokens and texts are compared by their *letters*: their
bytes without any spaces, which some vocabularies add by themselves.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Shares
from ariel_core.coding.tree import Ints
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.confidence import Interval
from ariel_core.search.frontier import Tokens
from ariel_core.search.walk import Slabs, walk


class Text(NamedTuple):
    text: str
    ends: bool  # if not, it stands for all that begins so


def text_of(language: TextModel, tokens: Tokens) -> Text:
    return Text(language.vocabulary.decode(tokens), not language.ending(tokens))


def has_one_spelling(language: TextModel) -> bool:
    """Return whether each text has just one box."""
    return language.is_counted or language.vocabulary.has_one_spelling


class _Spelling(NamedTuple):
    tokens: Tokens
    low: float  # the bounds on its area
    high: float
    letters: bytes
    wanted: list[Text]  # those that it may spell


class Spellings:
    """It collects the boxes of whole texts, and bounds what the closed boxes could add to them."""

    def __init__(self, language: TextModel, most_steps: float = math.inf) -> None:
        self._language, self._most_steps, self.steps = language, most_steps, 0
        self.boxes = defaultdict[Text, dict[Tokens, Interval]](dict)
        self._letters = [piece.replace(b" ", b"") for piece in language.vocabulary.pieces]

    def letters_of(self, tokens: Tokens) -> bytes:
        return b"".join(self._letters[token] for token in tokens)

    def found(self, text: Text) -> Interval:
        """The bounds on the area of all the boxes of a text that have been met."""
        areas = self.boxes[text].values()
        return sum(low for low, _ in areas), sum(high for _, high in areas)

    def follow(self, texts: Mapping[Text, bytes], floor: float) -> dict[Text, float]:
        """Open each box above a floor that may spell one of some texts, given with their letters.

        Returns for each the area of such boxes that stay closed.
        """
        closed = dict.fromkeys(texts, 0.0)
        longest = max(map(len, self._tokens_of))

        def leave_closed(node: _Spelling) -> None:
            for text in node.wanted:
                closed[text] += node.high

        def open_node(node: _Spelling, slabs: Slabs) -> Iterator[_Spelling]:
            lows, highs, is_open = self._opened(node, slabs, floor)
            start, by_letters = len(node.letters), defaultdict[bytes, list[Text]](list)
            for text in node.wanted:
                rest = texts[text][start : start + longest]
                for length in range(len(rest) + 1):
                    if rest[:length] in self._tokens_of:
                        by_letters[rest[:length]].append(text)
            children = []
            for letters, wanted in by_letters.items():
                tokens = self._tokens_of[letters]
                area = float(highs[tokens] @ ~is_open[tokens])
                leave_closed(node._replace(high=area, wanted=wanted))
                children += [(token, wanted) for token in tokens[is_open[tokens]].tolist()]
            for token, wanted in sorted(children):
                yield self._child(node, token, lows, highs)._replace(wanted=wanted)

        def choose(level: list[_Spelling]) -> list[_Spelling]:
            return self._affordable(level, leave_closed)

        walk(self._language.model, _Spelling((), 1.0, 1.0, b"", list(texts)), open_node, choose)
        return closed

    def survey(self, floor: float) -> dict[bytes, float]:
        """Open every box above a floor.

        Returns amounts by letters. The closed boxes can add to a text at most the sum of those
        amounts whose letters begin it.
        """
        closed, is_single = defaultdict[bytes, float](float), has_one_spelling(self._language)

        def leave_closed(node: _Spelling) -> None:
            if is_single:
                closed[b""] = max(closed[b""], node.high)
            else:
                closed[node.letters] += node.high

        def open_node(node: _Spelling, slabs: Slabs) -> Iterator[_Spelling]:
            lows, highs, is_open = self._opened(node, slabs, floor)
            rest, tokens = np.where(is_open, 0, highs), is_open.nonzero()[0].tolist()
            if is_single:
                leave_closed(node._replace(high=float(rest.max())))
            else:
                for letters, amount in self._amounts(rest, tokens):
                    closed[node.letters + letters] += amount
            return (self._child(node, token, lows, highs) for token in tokens)

        def choose(level: list[_Spelling]) -> list[_Spelling]:
            return self._affordable(level, leave_closed)

        walk(self._language.model, _Spelling((), 1.0, 1.0, b"", []), open_node, choose)
        return dict(closed)

    def _opened(
        self, node: _Spelling, slabs: Slabs, floor: float
    ) -> tuple[Shares, Shares, NDArray[np.bool]]:
        """Note a prefix's own text. Returns the bounds on the other slabs, and which to open."""
        language, end = self._language, self._language.model.end
        self.steps += 1
        lows, highs = language.share_bounds(node.tokens, slabs.shares())
        lows, highs = node.low * lows, node.high * highs
        if highs[end]:
            text = text_of(language, node.tokens)
            self.boxes[text][node.tokens], highs[end] = (lows.item(end), highs.item(end)), 0
        return lows, highs, (highs > floor) & language.explored(node.tokens)

    def _child(self, node: _Spelling, token: int, lows: Shares, highs: Shares) -> _Spelling:
        letters = node.letters + self._letters[token]
        return _Spelling((*node.tokens, token), lows.item(token), highs.item(token), letters, [])

    def _affordable(
        self, level: list[_Spelling], leave_closed: Callable[[_Spelling], None]
    ) -> list[_Spelling]:
        """Return the whole level, or none of it if the steps or the memory would not do."""
        is_too_broad = len(level) > self._language.effort.breadth
        if self.steps + len(level) <= self._most_steps and not is_too_broad:
            return level
        for node in level:
            leave_closed(node)
        return []

    def _amounts(self, closed: Shares, opened: list[int]) -> Iterator[tuple[bytes, float]]:
        """Yield the most of one cut's closed slabs that a text can lie in, for `survey`.

        Such slabs' letters begin one another. Fewer fit a text that begins as an opened token does.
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
