"""How two models differ: in which texts and prefixes, and how much in all.

The total variation is the area that one model gives to texts beyond what the other gives them. It
is 0 for equal models, and 1 for two that have no text in common. For the largest boxes of both it
is added up exactly, and for the rest it is estimated from samples of the first.

Texts are compared as text, so the two need no borders or vocabulary in common. They are
compared as far as the length limit: one that is cut off stands for all that begins so.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ariel_core.coding.prefixes import Tokens
from ariel_core.models.effort import Effort
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.confidence import Interval, clipped, narrowed, of_a_sum
from ariel_core.probabilities.likeliest import LargestBoxes
from ariel_core.probabilities.parts import Part, least_distance, parts_of
from ariel_core.probabilities.spellings import Text, has_one_spelling, text_of
from ariel_core.probabilities.texts import probabilities_of
from ariel_core.search.walk import Slabs, walk
from ariel_core.text.vocabulary import is_canonical

ROWS = 30
_EXPLAINS = 0.75  # a prefix is left out of the table if one box inside has this much of its change
_ROUNDING = 1e-9
_LITTLE = 0.001  # an area of cut-off texts that is not worth a remark

Pair = tuple[Interval, Interval]  # a probability under the first model and under the second
Pairs = Mapping[Text, Pair]


class Entry(NamedTuple):
    text: Text
    parent: int  # an index into the same outline, or -1
    is_whole: bool  # finished, or cut off


class Outline(NamedTuple):
    entries: list[Entry]
    parts: list[Part]


class Change(NamedTuple):
    text: Text
    a: Interval
    b: Interval


class Contrasted(NamedTuple):
    rows: list[Change]
    distance: float
    interval: Interval
    is_at_least: bool  # a recording gives proven bounds, and the distance is the lower one
    is_cut_short: bool  # some of the texts that were compared are cut off


def effort(a: TextModel, b: TextModel) -> Effort:
    """Return the effort that the slower of two models allows."""
    return b.effort if b.is_slow else a.effort


def contrast(a: TextModel, b: TextModel, samples: int, uniform: Iterator[float]) -> Contrasted:
    """Return the texts that changed most from `a` to `b`, and the total variation."""
    ours, theirs = (outline(language, effort(a, b).boxes) for language in (a, b))
    outlines = [ours.entries, theirs.entries]
    has_gaps = a.has_gaps or b.has_gaps
    drawn = [] if has_gaps else sample(a, samples, uniform)
    texts = list(dict.fromkeys([*(entry.text for each in outlines for entry in each), *drawn]))
    both = zip(texts, probabilities_of(a, texts), probabilities_of(b, texts), strict=True)
    pairs = {text: (under_a, under_b) for text, under_a, under_b in both}
    first, second = ([entry.text for entry in each if entry.is_whole] for each in outlines)
    cut_off = sum(
        pairs[t][i][0] for i, each in enumerate([first, second]) for t in each if not t.ends
    )
    is_cut_short = cut_off > _LITTLE or not all(text.ends for text in drawn)
    # What the second has cut off may hold whole texts of the first, which must not count twice.
    listed = dict.fromkeys(first + [text for text in second if text.ends])
    low = least_distance(ours.parts, theirs.parts)
    if has_one_spelling(a) and has_one_spelling(b):
        low = max(low, *(_excess(outlines[side], pairs, side) for side in (0, 1)))
    high = max(1 - math.fsum(min(pairs[t][0][0], pairs[t][1][0]) for t in listed), low)
    has_subwords = "token" in (a.vocabulary.unit, b.vocabulary.unit)
    left_out = _inside_a_word(outlines, pairs) if has_subwords else set()
    rows = _changed_most(outlines, pairs, left_out)
    if has_gaps:
        return Contrasted(rows, low, (low, high), True, is_cut_short)
    distance, interval = _estimated(
        [pairs[text] for text in listed], [pairs[text] for text in drawn if text not in listed]
    )
    interval = narrowed(interval, low, high)
    return Contrasted(rows, clipped(distance, *interval), interval, False, is_cut_short)


def _estimated(listed: Sequence[Pair], others: Sequence[Pair]) -> tuple[float, Interval]:
    """Return the distance and its interval, from the listed texts and a sample of the others."""
    surely = math.fsum(max(a[0] - b[1], 0) for a, b in listed)
    possibly = math.fsum(max(a[0] - b[0], 0) for a, b in listed)
    rest = 1 - math.fsum(a[0] for a, _ in listed)
    if rest < _ROUNDING:
        return surely, (surely, possibly)
    each = rest / max(len(others), 1)
    lows = [each * max(1 - b[1] / a[0], 0) if a[0] else 0.0 for a, b in others]
    highs = [each * max(1 - b[0] / a[0], 0) if a[0] else each for a, b in others]
    interval = surely + of_a_sum(lows, each)[0], possibly + of_a_sum(highs, each)[1]
    return surely + math.fsum(lows), interval


def outline(language: TextModel, count: int) -> Outline:
    """List the largest boxes, each after its parent. A recording costs no steps, and gives more.

    A prefix is an entry only in its canonical tokens, and a whole text in any.
    """
    count = 5 * count if language.has_gaps else count
    search = LargestBoxes(language, count, prefixes=True)
    search.run(count, math.inf)
    entries, places = list[Entry](), {Tokens(): -1}
    for tokens in search.opened:
        text = text_of(language, tokens)
        if tokens and tokens[:-1] in places and is_canonical(language.vocabulary, tokens):
            places[tokens] = len(entries)
            entries.append(Entry(text._replace(ends=False), places[tokens[:-1]], not text.ends))
        if tokens in search.texts and text.ends:
            entries.append(Entry(text, places.get(tokens, -1), is_whole=True))
    return Outline(entries, parts_of(language, search))


class _Points(NamedTuple):
    tokens: Tokens
    number: int


def sample(language: TextModel, count: int, uniform: Iterator[float]) -> list[Text]:
    """Draw so many texts. The points that share a prefix are spread evenly over its next cut."""
    texts = list[Text]()

    def children_of(node: _Points, slabs: Slabs) -> Iterator[_Points]:
        ends = next(uniform) + node.number * slabs.shares().cumsum()
        reached = np.floor(ends).clip(max=node.number)
        numbers = np.diff(reached, prepend=0).astype(int)
        for token in numbers.nonzero()[0].tolist():
            if token != language.model.end:
                yield _Points((*node.tokens, token), numbers.item(token))
            else:
                texts.extend([text_of(language, node.tokens)] * numbers.item(token))

    if count:
        walk(language.model, _Points((), count), children_of)
    return texts


def _excess(entries: Sequence[Entry], pairs: Pairs, side: int) -> float:
    """Return the most that one side surely gives to some boxes beyond what the other can give."""
    inside = [0.0] * (len(entries) + 1)  # of each box's children; the last is for the whole square
    for i, (text, parent, _) in reversed(list(enumerate(entries))):
        inside[parent] += max(pairs[text][side][0] - pairs[text][1 - side][1], inside[i])
    return min(inside[-1], 1.0)


def _inside_a_word(outlines: Sequence[Sequence[Entry]], pairs: Pairs) -> set[Text]:
    """Find the prefixes that mostly go on within a word. "Em …" would seem to include "Emma"."""
    balance = defaultdict[Text, float](float)
    for side, entries in enumerate(outlines):
        for text, parent, _ in entries:
            if parent >= 0:
                outer = entries[parent].text
                joint = text.text[len(outer.text) - 1 :][:2]
                area, is_one_word = pairs[text][side][0], len(joint) == 2 and joint.isalnum()
                balance[outer] += area if is_one_word else -area
    return {text for text, excess in balance.items() if excess > 0}


def _changed_most(
    outlines: Sequence[Sequence[Entry]], pairs: Pairs, left_out: set[Text]
) -> list[Change]:
    def change(text: Text) -> float:
        """Return the least that a text's probability can have changed: upward if positive."""
        (a_low, a_high), (b_low, b_high) = pairs[text]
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
    return [Change(text, *pairs[text]) for text in ranked[:ROWS]]
