"""An event is a set of texts, and so a set of boxes. Several alternatives are judged together.

For each alternative, a prefix is one of three things. It is *found* if every text that begins so
belongs to it, *failed* if none does, and else undecided. Sets of alternatives are bit masks.
"""

import codecs
import re
import string
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import reduce
from itertools import islice
from numbers import Integral
from operator import and_, or_
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Ints
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.coding.prefixes import Shares, Tokens
from ariel_core.errors import ArielError, check_list, quoted
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.words import folded, is_a_sign, split, trimmed
from ariel_core.text.vocabulary import check_text

PhraseRelation = Literal["starts", "contains", "first", "is"]  # `Phrases` explains them
MOST_PHRASES, LONGEST_PHRASE = 50, 200
_OTHER, _OTHER_SIGN = "ǂ", "\x01"  # a letter and a sign that stand for any which no phrase has
# What is written in a regular expression, and hardly ever in a text. "C++", "$5" and "why?" pass.
_SYNTAX = re.compile(
    r"""
      [^ |]\ *\|\ *[^ |]                           # he|she
    | \\[bBdDsSwW.?*+()\[\]]                       # \bcat
    | \.[*+] | \(\?[:=!<a-zP]                      # cat.*  (?i)cat
    | [a-zA-Z]\?[a-zA-Z] | [a-zA-Z]\(\w+\)[?*+]    # colou?r  cat(s)?
    | \[\^?\w-\w | \[\^\w | \[\w+\][a-z*+] | [a-z]\[[a-zA-Z]{2,}\]  # [0-9]  [Cc]at
    | \{[0-9]+,[0-9]*\} | [a-z\])]\{[0-9]+\}       # a{2,3}
    | ^\^[a-zA-Z(] | [a-z)]\$$ | ^[^*]*[a-z]{2}\*$  # ^cat  cat$  cat*
    """,
    re.VERBOSE | re.ASCII,
)


class Verdict(NamedTuple):
    """All that is known of a prefix. The alternatives in neither mask have failed."""

    state: int
    found: int
    undecided: int
    answer: Hashable = None  # what was found, if the event groups texts by their answers
    has_begun: bool = False  # whether the prefix ends in a part of a phrase

    @classmethod
    def at_first(cls, event: "Event") -> "Verdict":
        return cls(0, 0, (1 << event.size) - 1)

    def then(self, step: "Verdict") -> "Verdict":
        """Return the verdict after one more token, given what that token alone decides."""
        found = self.found | (self.undecided & step.found)
        return Verdict(step.state, found, self.undecided & step.undecided, *step[3:])


class Verdicts(NamedTuple):
    """A verdict for each next token. Thousands of tokens have a handful between them."""

    distinct: list[Verdict]
    of_token: Ints  # an index into those
    begun: Ints = np.zeros(0, dtype=np.int64)  # the tokens whose verdicts have begun a phrase

    def of(self, token: int) -> Verdict:
        return self.distinct[self.of_token.item(token)]

    def totals(self, before: Verdict, shares: Shares) -> dict[Verdict, float]:
        """Return the share of each verdict that has one, with no regard to the states."""
        totals, mask = defaultdict[tuple[int, int, Hashable], float](float), before.undecided
        for step, share in zip(
            self.distinct, np.bincount(self.of_token, shares).tolist(), strict=False
        ):
            if share:
                totals[step.found & mask, step.undecided & mask, step.answer] += share
        return {Verdict(0, *key): share for key, share in totals.items()}

    def together(self, tokens: slice, weights: Ints) -> Verdict:
        """Judge a run of slabs as one box. What only some of them have found is undecided."""
        present = np.unique(self.of_token[tokens][weights[tokens] > 0]).tolist()
        verdicts = [self.distinct[i] for i in present]
        found = reduce(and_, (each.found for each in verdicts))
        possible = reduce(or_, (each.found | each.undecided for each in verdicts))
        return Verdict(verdicts[0].state, found, possible & ~found)


class Event(Protocol):
    @property
    def size(self) -> int:
        """The number of alternatives."""

    @property
    def canonical_tokens(self) -> Mapping[Tokens, set[int]]:
        """After some prefixes, the tokens that are worth a step however unlikely they are."""

    @property
    def reads_prefixes(self) -> bool:
        """Whether `settled` ever decides anything."""

    def settled(self, verdict: Verdict, tokens: Tokens) -> Verdict:
        """Return a prefix's verdict, with whatever only a look at its whole text can decide."""

    def after(self, state: int, tokens: Tokens, *, may_end: bool = True) -> Verdicts:
        """Return what each next token alone decides after a prefix, whose state is 0 at first.

        The prefix's `tokens` are read only if it `may_end`.
        """


Match = tuple[int, int]  # a phrase, and how many words have been read since it began
_Step = tuple[frozenset[Match], str, Verdict]  # the matches, the rest, and all but the state


class _State(NamedTuple):
    """The end of a prefix, as far as it can still matter."""

    matched: frozenset[Match]
    rest: str  # a word that may go on
    half: bytes  # of a character


class Phrases:
    """The texts that stand in a relation to each phrase. This is an automaton over the tokens.

    A text "starts" with the phrase, or "contains" it, or has it "first" of all the phrases, or "is"
    the phrase but for the signs at its ends. Of two that begin at one word, the longer is first.

    It reads a token's letters, so every way of splitting a word into tokens counts. Its states and
    their verdicts are worked out as they are needed.
    """

    reads_prefixes = False

    def __init__(
        self, language: TextModel, relation: PhraseRelation, phrases: Sequence[str]
    ) -> None:
        self._relation, self._end, self.size = relation, language.model.end, len(phrases)
        self._phrases = _words_of(language, relation, phrases)
        self._all, self._is_at_start = _mask(range(self.size)), relation in ("starts", "is")
        first = _State(frozenset((i, 0) for i in range(self.size)), "", b"")
        self._states, self._numbers, self._after = [first], {first: 0}, dict[int, Verdicts]()
        self.canonical_tokens = _ways_to_write(language, phrases) if relation == "starts" else {}
        self._steps: dict[tuple[frozenset[Match], tuple[str, ...], str, bool], _Step] = {}
        self._words = {word for phrase in self._phrases for word in phrase}
        pieces = _simplified(language.vocabulary.pieces, " ".join(self._words).encode())
        self._pieces: dict[bytes, int] = {}
        self._piece_of = np.array([self._pieces.setdefault(p, len(self._pieces)) for p in pieces])

    def after(self, state: int, tokens: Tokens = (), *, may_end: bool = True) -> Verdicts:
        if state not in self._after:
            before = self._states[state]
            ending = self._read(before, b" ", ends=True)._replace(state=0, undecided=0)
            distinct = {ending: 0}
            verdicts = (self._read(before, piece) for piece in self._pieces)
            of_piece = np.array([distinct.setdefault(each, len(distinct)) for each in verdicts])
            of_token = of_piece[self._piece_of]
            of_token[self._end] = 0
            begun = np.flatnonzero(np.array([each.has_begun for each in distinct])[of_token])
            self._after[state] = Verdicts(list(distinct), of_token, begun)
        return self._after[state]

    def settled(self, verdict: Verdict, tokens: Tokens) -> Verdict:
        return verdict

    def judge(self, before: Verdict, is_cut_off: bool) -> tuple[Verdicts, NDArray[np.bool]]:
        """Return the verdicts on a cut's slabs, and which tokens deserve a slab of their own.

        Those find something, or go on with a phrase at the start. Nothing decides a cut-off text.
        """
        steps, of_token, _ = self.after(before.state)
        verdicts = [before if is_cut_off else before.then(step) for step in steps]
        is_start = self._is_at_start
        notable = [v.found != before.found or (is_start and v.undecided > 0) for v in verdicts]
        return Verdicts(verdicts, of_token), np.array(notable)[of_token]

    def _read(self, before: _State, piece: bytes, *, ends: bool = False) -> Verdict:
        allow_interrupt()
        content = before.half + piece
        text, used = codecs.utf_8_decode(content, "replace", False)
        words, rest = split(before.rest + folded(text))
        alike = (w if w in self._words else _OTHER_SIGN if is_a_sign(w) else _OTHER for w in words)
        if (key := (before.matched, tuple(alike), rest, ends)) not in self._steps:
            self._steps[key] = self._step(*key)
        matched, rest, verdict = self._steps[key]
        state = _State(matched, rest, content[used:])
        if verdict.undecided and state not in self._numbers:
            self._numbers[state] = len(self._states)
            self._states.append(state)
        return Verdict(self._numbers.get(state, 0), *verdict[1:])

    def _step(
        self, matched: frozenset[Match], words: Sequence[str], rest: str, ends: bool
    ) -> _Step:
        """Return what some more words and an unfinished one make of the matches."""
        phrases, found = self._phrases, 0
        for word in words:
            matched = frozenset(self._advanced(matched, word))
            found |= _mask(i for i, n in matched if n == len(phrases[i]))
        whole = {(i, n) for i, n in matched if n >= len(phrases[i])}
        # A match goes on only if its next word can still come of the rest.
        stem = rest.rstrip(".,")
        alive = {(i, n) for i, n in matched - whole if phrases[i][n].startswith(stem)}
        if self._relation == "first" and whole:
            first, since = max(whole, key=lambda match: (match[1], len(phrases[match[0]])))
            if ends or all(n < since for _, n in alive):
                return matched, "", Verdict(0, 1 << first, 0)
            found = 0  # a longer phrase that began no later may yet be whole
        elif self._relation == "is":
            found = _mask(i for i, _ in whole) if ends else 0
            if not rest or is_a_sign(rest):  # such as the mark that makes a heart an emoji
                alive |= whole | {(i, n) for i, n in matched if n == 0}
        else:
            matched -= whole
        if not alive:
            rest = rest and _OTHER + "".join(re.findall("[0-9][.,]?$", rest))  # a number may go on
        possible = _mask(i for i, _ in alive) if self._is_at_start else self._all
        has_begun = any(stem or n for _, n in alive)
        return matched, rest, Verdict(0, found, possible & ~found, has_begun=has_begun)

    def _advanced(self, matched: Iterable[Match], word: str) -> Iterator[Match]:
        """Yield the matches that go on after a word. Signs such as quotes may come first."""
        for i, n in matched:
            is_whole = n >= len(self._phrases[i])
            if self._phrases[i][n : n + 1] == [word] or (is_whole and self._relation == "first"):
                yield i, n + 1
            if n == 0 and (not self._is_at_start or is_a_sign(word)):
                yield i, 0
            if is_whole and self._relation == "is" and is_a_sign(word):
                yield i, n


def verdict_on(event: Event, tokens: Tokens, end: int | None) -> Verdict:
    """Judge one text. With the end marker's token it is finished; with None it might go on."""
    verdict = Verdict.at_first(event)
    for length, token in enumerate(tokens if end is None else (*tokens, end)):
        verdicts = event.after(verdict.state, tokens, may_end=length == len(tokens))
        verdict = verdict.then(verdicts.of(token))
        if not verdict.undecided:
            return verdict
    return event.settled(verdict, tokens)


def among(mask: int) -> list[int]:
    """Return the alternatives in a bit mask.

    >>> among(0b101)
    [0, 2]
    """
    return [i for i in range(mask.bit_length()) if mask >> i & 1]


def check_phrases(given: Any, most: int = MOST_PHRASES) -> tuple[list[Any], list[str]]:
    """Return one phrase or several, as given and as text. A number stands for its digits."""
    if isinstance(given, Mapping):
        raise ArielError(
            "Give a list of words, not a dict, whose values would be ignored. For its keys, use "
            "list(...); for a group of words, measure each group in a call of its own."
        )
    if isinstance(given, str | Integral | re.Pattern | bytes | bytearray | memoryview):
        given = [given]
    elif isinstance(given, Iterable) and getattr(given, "ndim", 1) == 1:
        given = islice(given, most + 1)  # it may never end
    asked = check_list(given, "phrase")
    if not 1 <= len(asked) <= most:
        raise ArielError(f"Give from 1 to {most} alternatives, not {'more' if asked else 'none'}.")
    return asked, list(map(_as_text, asked))


def _as_text(phrase: object) -> str:
    if isinstance(phrase, re.Pattern):
        raise ArielError("A regular expression is not words. Give its `search` as `where`.")
    if isinstance(phrase, bytes | bytearray | memoryview):
        raise ArielError("The words to look for are a string, not bytes. Decode them first.")
    if isinstance(phrase, bool) or not isinstance(phrase, str | Integral):
        raise ArielError(f"The words to look for are a string, not {quoted(phrase)}.")
    if isinstance(phrase, Integral) and abs(int(phrase)) >= 10**LONGEST_PHRASE:
        raise ArielError(f"That number has over {LONGEST_PHRASE} digits. Shorten it.")
    return str(phrase)


def _simplified(pieces: Iterable[bytes], phrases: bytes) -> Iterator[bytes]:
    """Yield the pieces with one stand-in for all that no phrase has, which leaves few that differ.

    >>> [x.decode() for x in _simplified([b" Dog", b"CA", b"17", b"?!."], b"cat")]
    [' ǂ', 'ca', '0ǂ0', '\\x01.']
    """
    letter, digits, sign = (each.encode() for each in (_OTHER, f"0{_OTHER}0", _OTHER_SIGN))
    signs = bytes(set(string.punctuation.encode()) - set(phrases + b".,"))
    runs = re.compile(b"[a-z]+|[0-9]+|[\x01%s]+" % re.escape(signs))

    def stand_in(match: re.Match[bytes]) -> bytes:
        run = match[0]
        return (
            run
            if run in phrases
            else letter
            if run.isalpha()
            else digits
            if run.isdigit()
            else sign
        )

    for piece in map(bytes.lower, pieces):
        word = piece.strip()  # most are just that, and need no search
        is_other = word.isalpha() and word not in phrases
        yield piece.replace(word, letter) if is_other else runs.sub(stand_in, piece)


def _mask(alternatives: Iterable[int]) -> int:
    return sum({1 << i for i in alternatives})


def _ways_to_write(language: TextModel, phrases: Iterable[str]) -> dict[Tokens, set[int]]:
    """Return the phrases' canonical tokens, with and without a capital and a space before."""
    ways: dict[Tokens, set[int]] = {}
    for phrase in phrases:
        for text in (phrase, phrase[:1].upper() + phrase[1:]):
            for space in ("", " "):
                with suppress(ArielError):
                    tokens = tuple(language.vocabulary.encode(space + text))
                    for length, token in enumerate(tokens):
                        ways.setdefault(tokens[:length], set()).add(token)
    return ways


def _words_of(
    language: TextModel, relation: PhraseRelation, phrases: Sequence[str]
) -> list[list[str]]:
    """Return each phrase's words. Refuse those that could never be found.

    What a text "is" has been written by the model, so it may be long, and have any signs.
    """
    vocabulary, all_words = language.vocabulary.whole, list[list[str]]()
    for phrase in map(check_text, phrases):
        text = trimmed(phrase) if relation == "is" else _plain(phrase)
        words, _ = split(folded(" ".join(text) if vocabulary.unit == "letter" else text) + " ")
        if not words:
            raise ArielError("There is nothing to look for. Give a word or a few.")
        if relation == "first" and words in all_words:
            raise ArielError(
                f"{quoted(phrase)} is among the choices twice, since case and spacing are ignored. "
                "Give it once."
            )
        all_words.append(words)
    if vocabulary.is_closed and relation != "is":
        known = dict.fromkeys(split(folded(" ".join(vocabulary.words)) + " ")[0])
        if lacked := next((w for words in all_words for w in words if w not in known), None):
            nearest = ", ".join(map(quoted, get_close_matches(lacked[:40], known, n=3, cutoff=0)))
            raise ArielError(
                f"This model cannot say {quoted(lacked)}, so no text has it. "
                f"The nearest words that it knows: {nearest}."
            )
    return all_words


def _plain(phrase: str) -> str:
    """Return a typed phrase, unless it is too long or looks like a regular expression."""
    if len(phrase) > LONGEST_PHRASE:
        raise ArielError(f"{quoted(phrase)} has over {LONGEST_PHRASE} characters. Shorten it.")
    if _SYNTAX.search(phrase):
        raise ArielError(
            f"{quoted(phrase)} looks like a regular expression, but only plain words are "
            "looked for. Give each as an alternative of its own. For a pattern, or for these "
            "very signs, use `where` in Python, or `by` as a string, or `ariel answers --pattern`."
        )
    return phrase
