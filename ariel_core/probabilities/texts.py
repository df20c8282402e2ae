"""What one model says of texts and prefixes that may have come from another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.confidence import Interval
from ariel_core.probabilities.spellings import Spellings, Text, has_one_spelling
from ariel_core.search.frontier import Tokens
from ariel_core.search.walk import Slabs, walk


class _OnTheWay(NamedTuple):
    tokens: Tokens
    low: float  # the bounds on its area
    high: float
    wanted: list[int]  # the texts that lie inside, by number
    widest_gap: float  # on the way here, since a longer subword may have led into it


def probabilities_of(language: TextModel, texts: Sequence[Text]) -> list[Interval]:
    """Return the least and the most that each probability can be.

    A whole text has that of all its spellings that are found, and a prefix that of its canonical
    tokens. The two ends differ where a recording has not explored a text or is reshaped, and where
    the length limit is in the way.
    """
    paths = [language.vocabulary.spelling_of(text) for text, _ in texts]
    bounds = _of_paths(language, texts, paths)
    wholes = {text: text.text.encode().replace(b" ", b"") for text in texts if text.ends}
    if has_one_spelling(language) or not wholes:
        return bounds
    spellings = Spellings(language)
    closed = spellings.follow(wholes, language.effort.floor)
    for number, (text, path) in enumerate(zip(texts, paths, strict=True)):
        if text.ends:
            if bounds[number][0]:
                spellings.boxes[text][tuple(path or ())] = bounds[number]
            low, high = spellings.found(text)
            unknown = max(bounds[number][1], high + closed[text] if language.has_gaps else 0)
            bounds[number] = (low, high) if low else (0.0, min(unknown, 1.0))
    return bounds


def _of_paths(
    language: TextModel, texts: Sequence[Text], canonical: Sequence[list[int] | None]
) -> list[Interval]:
    """Return the bounds on the box of each text's canonical tokens."""
    end, has_subwords = language.model.end, language.vocabulary.unit == "token"
    paths = {
        number: [*tokens, end] if texts[number].ends else tokens
        for number, tokens in enumerate(canonical)
        if tokens is not None
    }
    bounds = [(0.0, 0.0) if paths.get(number, True) else (1.0, 1.0) for number in range(len(texts))]

    def open_node(node: _OnTheWay, slabs: Slabs) -> Iterator[_OnTheWay]:
        length, inside = len(node.tokens), defaultdict[int, list[int]](list)
        if language.ending(node.tokens):
            for number in node.wanted:
                bounds[number] = 0.0, node.high
            return
        lows, highs = language.share_bounds(node.tokens, slabs.shares())
        gap = max(node.widest_gap, node.high * (highs - language.without_gaps(highs)).max().item())
        explored = language.explored(node.tokens)
        for number in node.wanted:
            token = paths[number][length]
            low, high = node.low * lows.item(token), node.high * highs.item(token)
            if language.is_gap(token) or not high:
                bounds[number] = 0.0, gap
            elif length + 1 == len(paths[number]):
                bounds[number] = low, high
            elif not explored[token]:
                bounds[number] = 0.0, max(high, gap if has_subwords else 0)
            else:
                inside[token].append(number)
        for token, wanted in inside.items():
            low, high = node.low * lows.item(token), node.high * highs.item(token)
            yield _OnTheWay((*node.tokens, token), low, high, wanted, gap if has_subwords else 0)

    wanted = [number for number, path in paths.items() if path]
    walk(language.model, _OnTheWay((), 1.0, 1.0, wanted, 0), open_node)
    return bounds
