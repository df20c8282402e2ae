"""How two models differ: in which texts and prefixes, and how much in all.

The total variation is the area that one model gives to texts beyond what the other gives them. It
is 0 for equal models, and 1 for two that have no text in common. For the largest boxes of both it
is added up exactly, and for the rest it is estimated from samples of the first.

Texts are compared as text, so the two need no borders or vocabulary in common.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.areas import intervals
from ariel_core.areas.intervals import Interval, clipped
from ariel_core.areas.likeliest import Search
from ariel_core.areas.odds import Text, odds_of
from ariel_core.areas.walk import Shares, Tokens, walk
from ariel_core.language.vocabulary import is_canonical
from ariel_core.models.recorded.text_model import RecordedModel
from ariel_core.models.text_model import TextModel
from ariel_core.models.units import unit

ROWS = 30
_EXPLAINS = 0.75  # a prefix is left out of the table if one box inside has this much of its change
_ROUNDING = 1e-9

Odds = Mapping[Text, tuple[Interval, Interval]]  # under the first model and under the second


class Entry(NamedTuple):
    text: Text
    parent: int  # an index into the same outline, or -1
    is_whole: bool  # finished, or cut off


class Row(NamedTuple):
    text: Text
    a: Interval
    b: Interval


class Contrasted(NamedTuple):
    rows: list[Row]
    distance: float
    interval: Interval
    is_at_least: bool  # a recording gives proven bounds, and the distance is the lower one


def effort(a: TextModel, b: TextModel) -> tuple[int, int]:
    """The boxes to list of each, and the samples to draw."""
    return (40, 24) if a.is_slow or b.is_slow else (300, 200)


def contrast(a: TextModel, b: TextModel, samples: int, uniform: Iterator[float]) -> Contrasted:
    outlines = [outline(language, effort(a, b)[0]) for language in (a, b)]
    has_gaps = isinstance(a, RecordedModel) or isinstance(b, RecordedModel)
    drawn = [] if has_gaps else sample(a, samples, uniform)
    texts = list(dict.fromkeys([*(entry.text for each in outlines for entry in each), *drawn]))
    odds = dict(zip(texts, zip(odds_of(a, texts), odds_of(b, texts), strict=True), strict=True))
    listed = dict.fromkeys(entry.text for each in outlines for entry in each if entry.is_whole)
    low = max(_excess(outlines[side], odds, side) for side in (0, 1))
    high = max(1 - math.fsum(min(odds[t][0][0], odds[t][1][0]) for t in listed), low)
    has_subwords = "token" in (unit(a.vocabulary), unit(b.vocabulary))
    rows = _changed_most(outlines, odds, _inside_a_word(outlines, odds) if has_subwords else set())
    if has_gaps:
        return Contrasted(rows, low, (low, high), is_at_least=True)

    def beyond(text: Text) -> float:
        (ours, _), (theirs, _) = odds[text]
        return max(ours - theirs, 0)

    exact, rest = math.fsum(map(beyond, listed)), 1 - math.fsum(odds[t][0][0] for t in listed)
    others = [text for text in drawn if text not in listed and odds[text][0][0]]
    terms = [rest / len(others) * beyond(text) / odds[text][0][0] for text in others]
    least, most = intervals.of_a_sum(terms, rest / max(len(others), 1))
    if rest < _ROUNDING:
        least = most = math.fsum(terms)
    distance, first, last = (clipped(exact + x, 0, high) for x in (math.fsum(terms), least, most))
    return Contrasted(rows, distance, (first, last), is_at_least=False)


def outline(language: TextModel, count: int) -> list[Entry]:
    """The largest boxes, each after its parent. A recording costs no steps, and gives more."""
    count *= 5 if isinstance(language, RecordedModel) else 1
    search = Search(language, count, prefixes=True)
    search.run(count, math.inf)
    entries, places = list[Entry](), dict[Tokens, int]()
    for tokens in search.opened:
        if tokens and not (tokens[:-1] in places and is_canonical(language.vocabulary, tokens)):
            continue
        text, is_cut_off = language.vocabulary.decode(tokens), bool(language.ending(tokens))
        places[tokens] = len(entries) if tokens else -1
        if tokens:
            entries.append(Entry(Text(text, ends=False), places[tokens[:-1]], is_cut_off))
        if tokens in search.texts and not is_cut_off:
            entries.append(Entry(Text(text, ends=True), places[tokens], is_whole=True))
    return entries


class _Points(NamedTuple):
    tokens: Tokens
    number: int


def sample(language: TextModel, count: int, uniform: Iterator[float]) -> list[Text]:
    """So many texts. The points that share a prefix are spread evenly over its next cut."""
    texts = list[Text]()

    def open_node(node: _Points, shares: Shares) -> Iterator[_Points]:
        reached = np.floor(next(uniform) + node.number * shares.cumsum()).clip(max=node.number)
        numbers = np.diff(reached, prepend=0).astype(int)
        for token in numbers.nonzero()[0].tolist():
            if token != language.model.end:
                yield _Points((*node.tokens, token), numbers.item(token))
                continue
            text = Text(language.vocabulary.decode(node.tokens), not language.ending(node.tokens))
            texts.extend([text] * numbers.item(token))

    if count:
        walk(language.model, _Points((), count), open_node)
    return texts


def _excess(entries: Sequence[Entry], odds: Odds, side: int) -> float:
    """The most that one side surely gives to a set of boxes beyond what the other can give it."""
    inside = [0.0] * (len(entries) + 1)  # of each box's children; the last is for the whole square
    for i, (text, parent, _) in reversed(list(enumerate(entries))):
        inside[parent] += max(odds[text][side][0] - odds[text][1 - side][1], inside[i])
    return min(inside[-1], 1.0)


def _inside_a_word(outlines: Sequence[Sequence[Entry]], odds: Odds) -> set[Text]:
    """Prefixes that mostly go on with more of a word. "Em …" would seem to include "Emma"."""
    balance = defaultdict[Text, float](float)
    for side, entries in enumerate(outlines):
        for text, parent, _ in entries:
            if parent >= 0:
                outer = entries[parent].text
                joint = text.text[len(outer.text) - 1 :][:2]
                is_one_word = len(joint) == 2 and joint.isalnum()
                balance[outer] += odds[text][side][0] * (1 if is_one_word else -1)
    return {text for text, excess in balance.items() if excess > 0}


def _changed_most(
    outlines: Sequence[Sequence[Entry]], odds: Odds, left_out: set[Text]
) -> list[Row]:
    def change(text: Text) -> float:
        """The least that it can be: upward if positive."""
        (a_low, a_high), (b_low, b_high) = odds[text]
        return max(b_low - a_high, 0) - max(a_low - b_high, 0)

    changes = {entry.text: change(entry.text) for entries in outlines for entry in entries}
    explained = left_out | {
        outer
        for entries in outlines
        for text, parent, _ in entries
        if parent >= 0 and changes[outer := entries[parent].text]
        if changes[text] / changes[outer] >= _EXPLAINS
    }
    kept = (text for text in changes if abs(changes[text]) > _ROUNDING and text not in explained)
    ranked = sorted(kept, key=lambda text: -abs(changes[text]))
    return [Row(text, *odds[text]) for text in ranked[:ROWS]]
