"""NLTK's notation for a context-free grammar, read line by line.

    S -> NP 'sleeps' [0.7] | NP 'sees' NP [0.3]

Words are in quotes, and any other name is a symbol. A symbol may also be any run of
signs that has a rule, as a treebank's `PRP$` and `,` do. This file finds what is miswritten on one
line. `rules.py` finds what is wrong with the grammar as a whole.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ariel_core.errors import ArielError, located, quoted

MAX_RULES = 30_000
MAX_RULE_LENGTH = 100  # words and symbols

_NAME = r"[\w/](?:[\w/^<>]|-(?!>))*+"
_LEFT = re.compile(rf"({_NAME})\s*(?:->|→)")
_START = re.compile(rf"%\s*start\s+({_NAME}|\S+)\s*(#.*)?")
_PRINTED = re.compile(r"Grammar with \d+ productions \(start state = (\S+)\)")  # NLTK's first line
_TAG = re.compile(r"[^\s\[?]{1,200}(?!\S)")  # a treebank's symbol, which has spaces around it
_TAG_LEFT = re.compile(rf"(?![#|])({_TAG.pattern})\s+(?:->|→)")
_POUND_LEFT = re.compile(r"""(#)\s+->(?=\s+['"][#£]['"])""")  # the Penn Treebank's, and no comment
_FEATURES = re.compile(rf"{_NAME}(\[|(?<=/)\?)")  # as in NP[NUM=?n] and S/?x
_NO_FEATURES = (
    "This is a feature grammar, which is not read. Write a symbol for each value of a feature, "
    "such as NP_sg and NP_pl in place of NP[NUM=?n]."
)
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
    """Return the start symbol, and the rules as they are written.

    >>> start, (first, second) = read_rules("S -> 'oh dear' S [0.25] | [0.75]")
    >>> first.parts, first.probability, second.parts
    ((Word(text='oh'), Word(text='dear'), 'S'), Fraction(1, 4), ())
    """
    start, rules, is_continued = "", list[Rule](), False
    lines = list(enumerate(map(str.strip, re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))), 1))
    tags = _treebank_tags([line for _, line in lines])
    for number, line in lines:
        pound = _POUND_LEFT.match(line) if tags else None
        if not line or (line.startswith("#") and not pound):
            continue
        with located(f"Line {number}"):
            if directive := _START.fullmatch(line) or _PRINTED.fullmatch(line):
                start = directive[1]
                continue
            if left := _LEFT.match(line) or pound or (not is_continued and _TAG_LEFT.match(line)):
                rules.append(Rule(left[1], (), None, number))
            elif not is_continued and _FEATURES.match(line):
                raise ArielError(_NO_FEATURES)
            elif not (is_continued or (rules and line.startswith("|"))):
                raise ArielError(
                    f"{quoted(line)} is no rule. Write a symbol, an arrow and its alternatives, "
                    "as in: NP -> 'the' Noun | 'she'"
                )
            is_continued = _add(line[left.end() if left else 0 :], number, rules, tags)
    if not rules:
        raise ArielError("The grammar has no rule. Write one, such as: S -> 'yes' | 'no'")
    return start or rules[0].symbol, rules


def _treebank_tags(lines: list[str]) -> set[str]:
    """Return the symbols that have a rule, and that NLTK's notation cannot write.

    `#` is one only beside others, since in any other grammar its rule is a comment.
    """
    pairs = pairwise(["", *(line for line in lines if line and not line.startswith("#"))])
    others = (line for before, line in pairs if not (before.endswith("\\") or _LEFT.match(line)))
    tags = {left[1] for line in others if (left := _TAG_LEFT.match(line))}
    return tags | {"#"} if tags and any(map(_POUND_LEFT.match, lines)) else tags


def _tokens(right_side: str, tags: set[str]) -> Iterator[tuple[str | None, str]]:
    """Yield the kind of each token, which is a group's name in `_PART`, and its text."""
    end = 0
    while found := _PART.search(right_side, end):
        tag = _TAG.match(right_side, found.start())
        kind, token = ("symbol", tag) if tag and tag[0] in tags else (found.lastgroup, found)
        end = token.end()
        yield kind, token[0]


def _add(right_side: str, line: int, rules: list[Rule], tags: set[str]) -> bool:
    """Add to the last rule, and begin another at each bar. Return whether the next line goes on."""
    for kind, text in _tokens(right_side, tags):
        rule = rules[-1]
        match kind:
            case "backslash":
                return True
            case "bar":
                rules.append(Rule(rule.symbol, (), None, line))
            case "other" if text == "?" and "/?" in right_side:
                raise ArielError(_NO_FEATURES)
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
    if re.match(r"[-+?]?[A-Za-z_*]", number):
        raise ArielError(f"{quoted(bracketed)} is no probability. {_NO_FEATURES}")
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
    return ArielError(
        f"{quoted(text)} stands outside quotes. If it is a word, put it in quotes. If it is a "
        "symbol or a part of one, as in PRP$, give that symbol a rule, and spaces on both sides."
    )
