"""What one model says of texts and prefixes that may have come from another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariel_core.errors import ArielError
from ariel_core.models.text_model import TextModel
from ariel_core.models.units import unit
from ariel_core.probabilities.intervals import Interval
from ariel_core.probabilities.spellings import Spellings, Text, has_one_spelling
from ariel_core.recordings.replay import is_gap
from ariel_core.recordings.text_model import RecordedModel
from ariel_core.recordings.vocabulary import RecordedPieces, RecordedWords
from ariel_core.search.walk import Shares, Tokens, share_bounds, walk
from ariel_core.text.vocabulary import has_the_words

_A_GAP = 0  # in a recording, any token that it does not have
# A live model's other spellings of a text are followed in boxes above this area.
_FLOOR, _SLOW_FLOOR = 1e-4, 1e-3


class _Node(NamedTuple):
    tokens: Tokens
    low: float  # the bounds on its area
    high: float
    wanted: list[int]  # the texts that lie inside, by number
    widest_gap: float  # on the way here, since a longer subword may have led into it


def odds_of(language: TextModel, texts: Sequence[Text]) -> list[Interval]:
    """The least and the most that each probability can be.

    A whole text has that of all its spellings that are found, and a prefix that of its usual
    tokens. The two ends differ where a recording has not explored a text or is reshaped, and where
    the length limit is in the way.
    """
    paths = [_tokens_of(language, text) for text, _ in texts]
    odds = _of_paths(language, texts, paths)
    wholes = {text: text.text.encode().replace(b" ", b"") for text in texts if text.ends}
    if has_one_spelling(language) or not wholes:
        return odds
    spellings, is_recording = Spellings(language), isinstance(language, RecordedModel)
    floor = 0 if is_recording else _SLOW_FLOOR if language.is_slow else _FLOOR
    closed = spellings.follow(wholes, floor)
    for number, (text, path) in enumerate(zip(texts, paths, strict=True)):
        if text.ends:
            if odds[number][0]:
                spellings.boxes[text][tuple(path or ())] = odds[number]
            low, high = spellings.found(text)
            unknown = max(odds[number][1], high + closed[text] if is_recording else 0)
            odds[number] = (low, high) if low else (0.0, min(unknown, 1.0))
    return odds


def _of_paths(
    language: TextModel, texts: Sequence[Text], usual: Sequence[list[int] | None]
) -> list[Interval]:
    """The bounds on the box of each text's usual tokens."""
    end, is_recording = language.model.end, isinstance(language, RecordedModel)
    has_subwords = unit(language.vocabulary) == "token"
    paths = {
        number: [*tokens, end] if texts[number].ends else tokens
        for number, tokens in enumerate(usual)
        if tokens is not None
    }
    odds = [(0.0, 0.0) if paths.get(number, True) else (1.0, 1.0) for number in range(len(texts))]

    def open_node(node: _Node, shares: Shares) -> Iterator[_Node]:
        length, inside = len(node.tokens), defaultdict[int, list[int]](list)
        if language.ending(node.tokens):
            for number in node.wanted:
                odds[number] = 0.0, node.high
            return
        lows, highs = share_bounds(language, node.tokens, shares)
        gap = max(node.widest_gap, node.high * float(highs[::2].max())) if is_recording else 0.0
        explored = language.explored(node.tokens) if isinstance(language, RecordedModel) else None
        for number in node.wanted:
            token = paths[number][length]
            low, high = node.low * lows.item(token), node.high * highs.item(token)
            if is_recording and (is_gap(token) or not high):
                odds[number] = 0.0, gap
            elif length + 1 == len(paths[number]):
                odds[number] = low, high
            elif explored is not None and token not in explored:
                odds[number] = 0.0, max(high, gap if has_subwords else 0)
            elif high:
                inside[token].append(number)
        for token, wanted in inside.items():
            low, high = node.low * lows.item(token), node.high * highs.item(token)
            yield _Node((*node.tokens, token), low, high, wanted, gap if has_subwords else 0)

    wanted = [number for number, path in paths.items() if path]
    walk(language.model, _Node((), 1.0, 1.0, wanted, 0), open_node)
    return odds


def _tokens_of(language: TextModel, text: str) -> list[int] | None:
    """None if the model would never write this very text."""
    vocabulary = language.vocabulary
    if isinstance(vocabulary, RecordedPieces):
        tokens, rest = vocabulary.follow(text)
        return tokens + [_A_GAP] * bool(rest)
    source = vocabulary.source if isinstance(vocabulary, RecordedWords) else vocabulary
    try:
        tokens = source.encode(text) if has_the_words(source, text) else []
    except ArielError:
        return None
    if source.decode(tokens) != text:
        return None
    return vocabulary.recorded(tokens) if isinstance(vocabulary, RecordedWords) else tokens
