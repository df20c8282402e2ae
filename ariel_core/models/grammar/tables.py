"""All that the parser needs to know of a grammar, worked out once.

Words and symbols share one numbering: first the vocabulary's tokens, then the symbols. One rule is
added, root -> START ⟨end⟩, which makes the end marker a word like any other.

A *dot* is a place in a rule, just before one of its parts. A -> B 'c' has two: A -> • B 'c', and
A -> B • 'c'. The parser never finds a symbol to be empty. It steps over one that can be, and
multiplies by the probability that it is.

A left-recursive rule could be applied any number of times before a word is read, and so could a
circle of rules such as A -> B, B -> A. `_closure` sums each of those endless series beforehand.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from operator import mul

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.arrays import Floats, Ints
from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.errors import ArielError, quoted
from ariel_core.grammars.notation import Word
from ariel_core.grammars.rules import Grammar
from ariel_core.models.grammar.relations import Relation
from ariel_core.models.ranges import ranges
from ariel_core.text.vocabulary import END_TOKEN

Numbered = tuple[int, list[int], float]  # a rule: its symbol, its parts and its probability
_MOST_PRODUCTS = 300_000_000  # in a closure; some 650 symbols that all begin one another need them
_MOST_FACTORS = 3_000_000  # in finding how likely each symbol is to be empty
_LEAST_ESCAPE = 1e-9  # the probability of leaving a circle


@dataclass(frozen=True, eq=False)
class Tables:
    tokens: int  # how many there are. The root has the next number
    size: int  # tokens and symbols together
    rules: Sequence[Numbered]
    # By dot:
    symbol: Ints  # whose rule it is
    part: Ints  # what stands after the dot
    opening: Floats  # the rule's probability, times that of all before the dot being empty
    closing: Floats  # the probability that all after that part is empty
    goes_on: NDArray[np.bool]  # whether the rule has more after that part
    # Relations:
    next_dots: Relation  # from a dot to those that can come next, once its part has been read
    first_dots: Relation  # from a part to the dots at which it can open a rule, with `opening`
    first_words: Relation  # from a symbol to the words that can open one of its own rules
    left_corners: Relation  # from a symbol to all that it can begin with, itself included
    wholes: Relation  # from a symbol to all that can consist of it alone, itself included

    @property
    def links(self) -> int:
        """The size of the relations that can be far larger than the grammar's text."""
        return sum(len(each.sources) for each in (self.next_dots, self.left_corners, self.wholes))


def tables_of(grammar: Grammar) -> Tables:
    tokens = len(grammar.words) + 1
    numbers: dict[str | Word, int] = {Word(w): token for token, w in enumerate(grammar.words, 1)}
    numbers |= {symbol: number for number, symbol in enumerate(grammar.rules, tokens + 1)}
    rules: list[Numbered] = [(tokens, [numbers[grammar.start], END_TOKEN], 1.0)]
    rules += [
        (numbers[symbol], [numbers[part] for part in rule.parts], float(rule.probability or 0))
        for symbol, own in grammar.rules.items()
        for rule in own
    ]
    size = len(numbers) + 2
    empty = [0.0] * size
    for name, probability in _empty_probabilities(grammar).items():
        empty[numbers[name]] = probability

    symbol = np.array([owner for owner, parts, _ in rules for _ in parts])
    part = np.array([each for _, parts, _ in rules for each in parts])
    opening = np.array([x for _, parts, p in rules for x in _before_each(parts, empty, p)])
    closing = np.array([x for _, parts, _ in rules for x in _before_each(parts[::-1], empty)[::-1]])
    is_last = np.array([i == len(parts) for _, parts, _ in rules for i, _ in enumerate(parts, 1)])

    is_word = part < tokens
    owners, inner = symbol[~is_word], part[~is_word]
    return Tables(
        tokens,
        size,
        rules,
        symbol,
        part,
        opening,
        closing,
        goes_on=~is_last,
        next_dots=_next_dots(is_last, np.array(empty)[part]),
        first_dots=Relation.of(part, np.arange(len(part)), opening),
        first_words=Relation.of(symbol, part, np.where(is_word, opening, 0)),
        left_corners=_closure(Relation.of(owners, inner, opening[~is_word]), tokens, grammar),
        wholes=_closure(Relation.of(inner, owners, (opening * closing)[~is_word]), tokens, grammar),
    )


def _before_each(parts: Sequence[int], empty: Sequence[float], scale: float = 1.0) -> list[float]:
    """Return for each part the probability that all before it are empty, times a scale."""
    return list(accumulate((empty[part] for part in parts), mul, initial=scale))[:-1]


def _empty_probabilities(grammar: Grammar) -> Mapping[str | Word, float]:
    """Return the probability of being empty, for each symbol that can be.

    The probabilities depend on one another, so they are raised from zero until no bit changes.
    """
    rules = [
        (symbol, rule.parts, float(rule.probability or 0))
        for symbol, own in grammar.rules.items()
        for rule in own
        if grammar.nullable.issuperset(rule.parts)
    ]
    empty: dict[str | Word, float] = {symbol: 0.0 for symbol, _, _ in rules}
    for _ in range(_MOST_FACTORS // (10 + sum(len(parts) + 3 for _, parts, _ in rules))):
        allow_interrupt()
        before, empty = empty, dict.fromkeys(empty, 0.0)
        for symbol, parts, probability in rules:
            empty[symbol] += probability * math.prod(map(before.__getitem__, parts))
        if empty == before:
            return empty
    raise _in_a_circle(next(str(s) for s in empty if empty[s] != before[s]), grammar)


def _next_dots(is_last: Floats, empty: Floats) -> Relation:
    """Link each dot to the next of its rule, and to a later one if all between can be empty."""
    sources = np.flatnonzero(is_last == 0)
    factors, found, sizes = np.ones(len(sources)), [], np.zeros(len(empty), np.int64)
    while len(sources):
        allow_interrupt()
        found.append((sources, factors))
        sizes[sources] += 1
        targets = sources + len(found)
        factors = factors * empty[targets]
        goes_on = (factors > 0) & (is_last[targets] == 0)
        sources, factors = sources[goes_on], factors[goes_on]
    firsts, in_order, dots = sizes.cumsum() - sizes, np.empty(sizes.sum()), np.arange(len(sizes))
    for skipped, (sources, factors) in enumerate(found):  # there may be millions: no sorting
        in_order[firsts[sources] + skipped] = factors
    return Relation(dots.repeat(sizes), ranges(dots + 1, sizes), in_order)


def _closure(step: Relation, root: int, grammar: Grammar) -> Relation:
    """Return I + M + M² + … for a relation M among the symbols: the sum over all paths.

    This is Kleene's algorithm. Each symbol in turn is let in as a stop along the way. If the paths
    so far lead from it back to itself with probability p, all numbers of such rounds together have
    the weight 1 / (1 − p). Unlike a solver of equations, it leaves every zero exactly zero.
    """
    names = ["", *grammar.rules]
    paths, products = np.zeros((len(names), len(names))), 0
    paths[step.sources - root, step.targets - root] = step.factors
    for stop, name in enumerate(names):
        allow_interrupt()
        if (escape := 1 - paths[stop, stop]) < _LEAST_ESCAPE:
            raise _in_a_circle(name, grammar)
        into, out_of = np.flatnonzero(paths[:, stop]), np.flatnonzero(paths[stop])
        if (products := products + len(into) * len(out_of)) > _MOST_PRODUCTS:
            raise ArielError(
                "The grammar is over the limit for symbols that can begin with one another, which "
                "is about 650. Use fewer symbols, or begin more of the rules with a word."
            )
        through = np.multiply.outer(paths[into, stop] / escape, paths[stop, out_of])
        paths[np.ix_(into, out_of)] += through
    paths[np.diag_indices_from(paths)] += 1
    sources, targets = np.nonzero(paths)
    return Relation(sources + root, targets + root, paths[sources, targets])


def _in_a_circle(symbol: str, grammar: Grammar) -> ArielError:
    return ArielError(
        f"Line {grammar.rules[symbol][0].line}: {quoted(symbol)} can go round almost for ever "
        "without giving a word. Make an alternative that begins with a word likelier."
    )
