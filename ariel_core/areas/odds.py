"""What one model says of texts and prefixes that may have come from another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariel_core.areas.intervals import Interval
from ariel_core.areas.walk import Shares, Tokens, walk
from ariel_core.errors import ArielError
from ariel_core.language.vocabulary import has_the_words
from ariel_core.models.recorded.replay import is_gap
from ariel_core.models.recorded.text_model import RecordedModel
from ariel_core.models.recorded.vocabulary import RecordedPieces, RecordedWords
from ariel_core.models.text_model import TextModel
from ariel_core.models.units import unit

_A_GAP = 0  # in a recording, any token that it does not have


class Text(NamedTuple):
    text: str
    ends: bool  # if not, it stands for all that begins so


class _Node(NamedTuple):
    tokens: Tokens
    area: float
    wanted: list[int]  # the texts that lie inside, by number
    widest_gap: float  # on the way here, since a longer subword may have led into it


def odds_of(language: TextModel, texts: Sequence[Text]) -> list[Interval]:
    """The least and the most that each probability can be, in the text's usual tokens.

    The two differ where a recording has not explored the text, or the length limit is in the way.
    """
    end, is_recording = language.model.end, isinstance(language, RecordedModel)
    has_subwords = unit(language.vocabulary) == "token"
    paths = {
        number: [*tokens, end] if ends else tokens
        for number, (text, ends) in enumerate(texts)
        if (tokens := _tokens_of(language, text)) is not None
    }
    odds = [(0.0, 0.0) if paths.get(number, True) else (1.0, 1.0) for number in range(len(texts))]

    def open_node(node: _Node, shares: Shares) -> Iterator[_Node]:
        length, inside = len(node.tokens), defaultdict[int, list[int]](list)
        gap = max(node.widest_gap, node.area * float(shares[::2].max()) * is_recording)
        for number in node.wanted:
            token = paths[number][length]
            area = node.area * shares.item(token)
            if length == language.model.max_length and token != end:
                odds[number] = 0.0, node.area
            elif is_recording and (is_gap(token) or not area):
                odds[number] = 0.0, gap
            elif length + 1 == len(paths[number]):
                odds[number] = area, area
            elif area:
                inside[token].append(number)
        for token, wanted in inside.items():
            yield _Node(
                (*node.tokens, token), node.area * shares.item(token), wanted, gap * has_subwords
            )

    walk(language.model, _Node((), 1.0, [n for n, path in paths.items() if path], 0), open_node)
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
