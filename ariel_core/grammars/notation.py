"""NLTK's notation for a context-free grammar, read line by line.

    S -> NP 'sleeps' [0.7] | NP 'sees' NP [0.3]

Words are in quotes, and any other name is a symbol. This file finds what is miswritten on one line.
`rules.py` finds what is wrong with the grammar as a whole.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ariel_core.errors import ArielError, located, quoted

MAX_RULES = 30_000
MAX_RULE_LENGTH = 100  # words and symbols

_NAME = r"[\w/](?:[\w/^<>]|-(?!>))*+"
_LEFT = re.compile(rf"({_NAME})\s*(?:->|→)")
_START = re.compile(rf"%\s*start\s+({_NAME})\s*(#.*)?")
_PART = re.compile(
    rf"""(?P<symbol>{_NAME}) | (?P<words>'[^']*'|"[^"]*") | (?P<probability>\[[^\]]*\])
    | (?P<bar>\|) | (?P<comment>\#.*) | (?P<backslash>\\$) | (?P<other>->|\S)""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE]-?\d\d?)?|\d{1,30}/[1-9]\d{0,30}")


class Word(NamedTuple):
    """A terminal. A symbol is a plain string, so that 'S' in quotes is not the symbol S."""

    text: str


class Rule(NamedTuple):
    """One alternative of a symbol."""

    symbol: str
    parts: tuple[str | Word, ...]
    probability: Fraction | None
    line: int


def read_rules(text: str) -> tuple[str, list[Rule]]:
    """The start symbol, and the rules as they are written.

    >>> start, (first, second) = read_rules("S -> 'oh dear' S [0.25] | [0.75]")
    >>> first.parts, first.probability, second.parts
    ((Word(text='oh'), Word(text='dear'), 'S'), Fraction(1, 4), ())
    """
    start, rules, is_continued = "", list[Rule](), False
    for number, line in _lines(text):
        with located(f"Line {number}"):
            if directive := _START.fullmatch(line):
                start = directive[1]
                continue
            if left := _LEFT.match(line):
                rules.append(Rule(left[1], (), None, number))
            elif not (is_continued or (rules and line.startswith("|"))):
                raise ArielError(
                    f"{quoted(line)} is no rule. Write a symbol, an arrow and its alternatives, "
                    "as in: NP -> 'the' Noun | 'she'"
                )
            is_continued = _add(line[left.end() if left else 0 :], number, rules)
    if not rules:
        raise ArielError("The grammar has no rule. Write one, such as: S -> 'yes' | 'no'")
    return start or rules[0].symbol, rules


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are neither blank nor a comment, with their numbers."""
    lines = map(str.strip, re.split(r"\r\n?|\n", text.removeprefix("\ufeff")))
    return ((n, line) for n, line in enumerate(lines, 1) if line and not line.startswith("#"))


def _add(right_side: str, line: int, rules: list[Rule]) -> bool:
    """Write on at the last rule, and begin another at each bar. True if the next line goes on."""
    for found in _PART.finditer(right_side):
        text, rule = found[0], rules[-1]
        match found.lastgroup:
            case "backslash":
                return True
            case "bar":
                rules.append(Rule(rule.symbol, (), None, line))
            case "other":
                raise _stray(text)
            case "symbol" | "words" | "probability" if rule.probability is not None:
                raise ArielError(f"{quoted(text)} follows a probability. Put a | before it.")
            case "symbol":
                rules[-1] = rule._replace(parts=(*rule.parts, text))
            case "words":
                rules[-1] = rule._replace(parts=(*rule.parts, *map(Word, text[1:-1].split())))
            case "probability":
                rules[-1] = rule._replace(probability=_probability(text))
        if len(rules) > MAX_RULES:
            raise ArielError(f"The grammar is over the limit of {MAX_RULES:,} rules. Shorten it.")
        if len(rules[-1].parts) > MAX_RULE_LENGTH:
            raise ArielError(
                f"A rule is over the limit of {MAX_RULE_LENGTH} words and symbols. Split it in two."
            )
    return False


def _probability(bracketed: str) -> Fraction:
    number = bracketed[1:-1].strip()
    if not _NUMBER.fullmatch(number):
        raise ArielError(f"{quoted(bracketed)} is no probability. Write it as [0.25] or [1/4].")
    return Fraction(number)


def _stray(text: str) -> ArielError:
    if text in "'\"[":
        return ArielError(f"A {text} is opened and never closed. Close it on the same line.")
    if text in "‘’“”":
        return ArielError(f"{text} is a curly quote. Put words in straight ones, as in 'cat'.")
    if text in ("->", "→"):
        return ArielError("There is a second arrow. Give each symbol's rules a line of their own.")
    return ArielError(f"{quoted(text)} stands outside quotes. If it is a word, put it in quotes.")
