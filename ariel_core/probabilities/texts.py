"""The probabilities of given texts and prefixes, which may have come from another model."""

from collections import defaultdict
from collections.abc import Sequence

from ariel_core.coding.prefixes import Shares
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.areas import Area, walk_areas
from ariel_core.probabilities.confidence import Interval
from ariel_core.probabilities.spellings import Spellings, Text, has_one_spelling

_Wanted = tuple[list[int], float]  # the numbers of the texts in a box, and the widest earlier gap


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
    bounds = [(1.0, 1.0) if paths.get(n) == [] else (0.0, 0.0) for n in range(len(texts))]

    def visit(box: Area[_Wanted], lows: Shares, highs: Shares) -> list[tuple[int, _Wanted]]:
        wanted, gap = box.state
        length, inside = len(box.tokens), defaultdict[int, list[int]](list)
        if language.has_gaps:
            gap = max(gap, box.high * (highs - language.without_gaps(highs)).max().item())
        # A longer subword may have led into an earlier gap, where a whole word cannot.
        earlier_gap, explored = gap if has_subwords else 0, language.explored(box.tokens)
        for number in wanted:
            token = paths[number][length]
            low, high = box.low * lows.item(token), box.high * highs.item(token)
            if length == language.model.max_length:
                bounds[number] = 0.0, box.high
            elif language.is_gap(token) or not high:
                bounds[number] = 0.0, gap
            elif length + 1 == len(paths[number]):
                bounds[number] = low, high
            elif not explored[token]:
                bounds[number] = 0.0, max(high, earlier_gap)
            else:
                inside[token].append(number)
        return [(token, (numbers, earlier_gap)) for token, numbers in inside.items()]

    walk_areas(language, ([number for number, path in paths.items() if path], 0.0), visit)
    return bounds
