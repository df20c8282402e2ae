"""A grammar that has been checked: each symbol is defined and can end, and its rules sum to 1."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property, lru_cache

from ariel_core.errors import ArielError, quoted
from ariel_core.grammars.notation import Rule, Word, read_rules

MAX_CHARACTERS = 2_000_000
MAX_SYMBOLS = 3000
MAX_PARTS = 100_000  # words and symbols, on the right sides of all the rules together
_TOLERANCE = Fraction(1, 100)  # as in NLTK, so that three times 0.333 will do


@dataclass(frozen=True, eq=False)
class Grammar:
    text: str
    start: str
    rules: Mapping[str, Sequence[Rule]]  # by symbol. Each has a probability above zero
    unused: Sequence[str]  # the symbols that no sentence reaches, which `rules` leaves out

    @cached_property
    def words(self) -> list[str]:
        """The words, symbol by symbol, so that those of one class are neighbours."""
        parts = (part for rules in self.rules.values() for rule in rules for part in rule.parts)
        return list(dict.fromkeys(part.text for part in parts if isinstance(part, Word)))

    @cached_property
    def nullable(self) -> set[str]:
        """The symbols that can stand for no word at all."""
        return _ending(self.rules, lambda rule: all(isinstance(p, str) for p in rule.parts))


@lru_cache(maxsize=16)
def read_grammar(text: str) -> Grammar:
    """Read and check a grammar's text.

    >>> [rule.probability for rule in read_grammar("S -> 'a' S | 'b'").rules["S"]]
    [Fraction(1, 2), Fraction(1, 2)]
    """
    _check_size(len(text), MAX_CHARACTERS, "characters")
    start, written = read_rules(text)
    by_symbol = defaultdict(list)
    for rule in written:
        by_symbol[rule.symbol].append(rule)
    _check_size(len(by_symbol), MAX_SYMBOLS, "different symbols")
    _check_size(sum(len(r.parts) for r in written), MAX_PARTS, "words and symbols in its rules")
    _check_defined(start, written)
    rules = {symbol: _weighed(own) for symbol, own in by_symbol.items()}
    _check_ending(rules)
    used = _reached(start, rules)
    kept = {symbol: own for symbol, own in rules.items() if symbol in used}
    grammar = Grammar(text, start, kept, [symbol for symbol in rules if symbol not in used])
    if not grammar.words:
        raise ArielError("No sentence of the grammar has a word. Add one in quotes, as in 'cat'.")
    return grammar


def _check_size(size: int, most: int, what: str) -> None:
    if size > most:
        raise ArielError(f"The grammar is over the limit of {most:,} {what}. Shorten it.")


def _symbols_in(rule: Rule) -> list[str]:
    return [part for part in rule.parts if isinstance(part, str)]


def _check_defined(start: str, rules: Sequence[Rule]) -> None:
    defined = {rule.symbol for rule in rules}
    if start not in defined:
        raise ArielError(f"%start names {quoted(start)}, which has no rule. Give it one.")
    for rule in rules:
        for symbol in _symbols_in(rule):
            if symbol not in defined:
                alike = [name for name in sorted(defined) if name.lower() == symbol.lower()]
                alike += get_close_matches(symbol[:40], defined, n=1)
                guess = f" Did you mean {quoted(alike[0])}?" if alike else ""
                raise ArielError(
                    f"Line {rule.line}: The symbol {quoted(symbol)} is undefined. Give it a rule "
                    f"or, if it is a word, put it in quotes.{guess}"
                )


def _weighed(rules: Sequence[Rule]) -> list[Rule]:
    """Return a symbol's rules with probabilities that sum to exactly 1; equal, if none is given."""
    symbol, bare = quoted(rules[0].symbol), [rule for rule in rules if rule.probability is None]
    if len(bare) == len(rules):
        return [rule._replace(probability=Fraction(1, len(rules))) for rule in rules]
    if bare:
        raise ArielError(
            f"Line {bare[0].line}: An alternative of {symbol} has no probability, and another has "
            "one. Give one to all of them, or to none."
        )
    total = sum(filter(None, (rule.probability for rule in rules)), Fraction(0))
    if abs(total - 1) > _TOLERANCE:
        raise ArielError(
            f"Line {rules[0].line}: The probabilities of {symbol} sum to {float(total):g}. Make "
            "them sum to 1, or leave them out for equal ones."
        )
    return [rule._replace(probability=p / total) for rule in rules if (p := rule.probability)]


def _ending(rules: Mapping[str, Sequence[Rule]], allows: Callable[[Rule], bool]) -> set[str]:
    """Return the symbols that the allowed rules can rewrite until no symbol is left."""
    allowed = [rule for own in rules.values() for rule in own if allows(rule)]
    missing = [set(_symbols_in(rule)) for rule in allowed]  # those not yet known to end
    users = defaultdict(list)
    for i, symbols in enumerate(missing):
        for symbol in symbols:
            users[symbol].append(i)
    ready = [rule.symbol for rule, symbols in zip(allowed, missing, strict=True) if not symbols]
    ending = set()
    while ready:
        ending.add(symbol := ready.pop())
        for i in users.pop(symbol, ()):
            missing[i].remove(symbol)
            if not missing[i]:
                ready.append(allowed[i].symbol)
    return ending


def _check_ending(rules: Mapping[str, Sequence[Rule]]) -> None:
    """Refuse a symbol that can never end. Of several that need one another, name the innermost."""
    endless = rules.keys() - _ending(rules, lambda rule: True)
    if not endless:
        return
    candidates = list(rules)
    while inner := next((symbol for symbol in candidates if symbol in endless), None):
        endless.remove(blamed := inner)
        candidates = [symbol for rule in rules[blamed] for symbol in _symbols_in(rule)]
    raise ArielError(
        f"Line {rules[blamed][0].line}: {quoted(blamed)} can never end, since each of its rules "
        "leads round in a circle. Add an alternative that does not, such as a single word."
    )


def _reached(start: str, rules: Mapping[str, Sequence[Rule]]) -> set[str]:
    reached, waiting = {start}, [start]
    while waiting:
        new = {symbol for rule in rules[waiting.pop()] for symbol in _symbols_in(rule)} - reached
        reached |= new
        waiting += new
    return reached
