"""Sorting a picture's dots into classes, each of which has one colour in every panel."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np

from ariel_core.comparison.style import Look
from ariel_core.errors import ArielError, check_list, listed, quoted
from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.text.normal_form import LATEST

LOOKS = (
    Look("#d99a00", "circle"),
    Look("#009e73", "triangle-up"),
    Look("#0072b2", "diamond"),
    Look("#9b4bbd", "square"),
    Look("#d5451b", "pentagon"),
    Look("#3fb3e0", "triangle-down"),
    Look("#7a5230", "star"),
    Look("#e569a8", "hexagon"),
)
OTHER, WRONG = Look("#8b95a1", "cross"), Look("#d5451b", "x")
# These are paler, so that a few coloured dots stand out among hundreds.
UNCHOSEN, UNLABELLED = Look("#aeb6c0", "cross"), Look("#aeb6c0", "x")


class Classes(NamedTuple):
    looks: dict[str, Look]  # by the name of each class that occurs
    members: list[str]  # each sentence's class
    grey: Collection[str] = ()  # those of the dots whose labels have no colour
    remark: str = ""  # what the colours leave out, for a caption


def _classes(members: list[str], looks: dict[str, Look]) -> Classes:
    used = set(members)
    return Classes({name: look for name, look in looks.items() if name in used}, members)


def by_adjectives(sentences: Sequence[str]) -> Classes:
    names = ["no adjective", "1 adjective", "2 adjectives", "3 adjectives"]
    counts = (adjective_count(LATEST.split(text)) for text in sentences)
    members = ["ungrammatical" if n is None else names[n] for n in counts]
    return _classes(members, dict(zip(names, LOOKS, strict=False)) | {"ungrammatical": WRONG})


def words_of(text: str) -> list[str]:
    """Return a text's words in lower case, without its punctuation.

    >>> words_of("Is it red, or 2?")
    ['is', 'it', 'red', 'or', '2']
    """
    return [word for word in LATEST.split(text) if any(map(str.isalnum, word))]


def by_length(sentences: Sequence[str]) -> Classes:
    """Sort sentences by their number of words, into up to four classes of about equal size."""
    lengths = [len(words_of(text)) for text in sentences]
    tops = sorted(set(np.quantile(lengths, [0.25, 0.5, 0.75, 1], method="lower").tolist()))
    lows = [min(lengths), *(top + 1 for top in tops)]
    spans = [f"{a}–{b}" if a < b else f"{b}" for a, b in zip(lows, tops, strict=False)]
    names = ["1 word" if span == "1" else f"{span} words" for span in spans]
    members = [names[i] for i in np.searchsorted(tops, lengths)]
    return _classes(members, dict(zip(names, LOOKS, strict=False)))


def by_first_word(sentences: Sequence[str]) -> Classes:
    starts = [f"{word} …" for s in sentences for word in words_of(s)[:1] or [""]]
    looks = dict(zip(_commonest(starts, 4), LOOKS, strict=False))
    return _classes([it if it in looks else "(other)" for it in starts], looks | {"(other)": OTHER})


def _commonest(names: Iterable[str], most: int) -> list[str]:
    return sorted(name for name, _ in Counter(filter(None, names)).most_common(most))


def by_label(labels: Sequence[str], chosen: Sequence[str], known: Collection[str]) -> Classes:
    """Give colours to the chosen labels, or else to the commonest. All others are one grey class.

    `labels` are the dots'. The dots may be a sample, so `known` may hold more classes.

    >>> classes = by_label(["a", "b", "c", ""], ["b"], "abcd")
    >>> classes.members
    ['(2 other classes)', 'b', '(2 other classes)', '(no label)']
    >>> classes.remark
    'Of the 4 classes, 1 is in colour, 2 are grey and 1 has no dot in this sample.'
    """
    drawn = set(labels) - {""}
    looks = dict(zip(chosen or _commonest(labels, len(LOOKS)), LOOKS, strict=False))
    others, absent = drawn - set(looks), set(known) - drawn
    rest = _unlike(f"({len(others):,} other {'class' if len(others) == 1 else 'classes'})", known)
    unlabelled = _unlike("(no label)", known)
    members = [name if name in looks else rest if name else unlabelled for name in labels]
    classes = _classes(members, looks | {rest: UNCHOSEN, unlabelled: UNLABELLED})
    remark = _shares_in_words(len(drawn - others), len(others), len(absent), bool(chosen))
    if missed := [quoted(name) for name in chosen if name in absent]:
        remark += f" Chosen, but with no dot: {listed(missed)}."
    return classes._replace(grey={rest, unlabelled} & set(classes.looks), remark=remark)


def _unlike(name: str, labels: Collection[str]) -> str:
    """Put brackets around a name of ours until it differs from all the user's labels."""
    while name in labels:
        name = f"({name})"
    return name


def _shares_in_words(coloured: int, grey: int, absent: int, is_chosen: bool) -> str:
    if not (grey or absent):
        return ""
    why = " (the commonest among the dots)" if grey and not is_chosen else ""
    parts = [
        (coloured, "is", "are", f"in colour{why}"),
        (grey, "is", "are", "grey"),
        (absent, "has", "have", "no dot in this sample"),
    ]
    told = listed(f"{n:,} {one if n == 1 else many} {what}" for n, one, many, what in parts if n)
    return f"Of the {coloured + grey + absent:,} classes, {told}."


def check_chosen(chosen: object, known: Collection[str]) -> list[str]:
    """Return the classes that a user wants in colour, each once. Refuse any that is unknown."""
    names = list(dict.fromkeys(map(str, check_list(chosen, "label"))))
    if len(names) > len(LOOKS):
        raise ArielError(f"There are {len(LOOKS)} colours. Choose at most {len(LOOKS)} classes.")
    if names and not known:
        raise ArielError("The sentences have no labels. Give them labels, or choose no class.")
    for name in names:
        if name not in known:
            alike = get_close_matches(name[:100], known, n=3, cutoff=0)
            way_out = f"The nearest names: {listed(map(quoted, alike))}."
            raise ArielError(f"No class is called {quoted(name)}. {way_out}")
    return names


def by_validity(valid: Sequence[bool], names: tuple[str, str]) -> Classes:
    """Sort dots into the valid and the invalid, which `names` names in that order."""
    looks = {names[0]: LOOKS[2], names[1]: WRONG}
    return _classes([names[0] if is_valid else names[1] for is_valid in valid], looks)
