"""The toy grammar, and the two things done with it: make a sentence, and parse one.

Its rules are in `grammars/toy.cfg`. The shipped models' sentences and the published metrics need
more than any grammar gives: a fixed stream of random choices, word classes, and adjective counts.
Its parser is recursive descent, which is quick enough to colour a map.
"""

from collections.abc import Callable, Sequence
from functools import cache

from ariel_core.grammars.notation import Word, read_rules
from ariel_core.grammars.sources import example

Parts = tuple[str, ...]
LONGEST = 20  # words in the longest sentence that the rules can make


def _written() -> dict[str, list[Parts]]:
    """Each symbol's alternatives. Symbols are in upper case, so words need no other mark."""
    rules: dict[str, list[Parts]] = {}
    for symbol, parts, _, _ in read_rules(example("toy"))[1]:
        names = tuple(part.text if isinstance(part, Word) else part for part in parts)
        rules.setdefault(symbol, []).append(names)
    return rules


_WRITTEN = _written()
_CLASSES = {union: [name for (name,) in _WRITTEN[union]] for union in ("ADJ", "NOUN")}
TERMINALS = {name: _WRITTEN[name] for names in _CLASSES.values() for name in names}

# ADJ and NOUN list their classes' terminals directly, so that one random number chooses among them.
RULES = _WRITTEN | {
    union: [terminal for name in names for terminal in TERMINALS[name]]
    for union, names in _CLASSES.items()
}
FUNCTION_WORDS = (
    *("?", ",", "and", "made", "of", "is", "it", "object", "thing"),
    *(word for (word,) in RULES["DET"]),
)


def word_classes() -> dict[str, list[str]]:
    """Every word once, class by class: the order that makes neighbours on the map alike."""
    classes = {
        "colour words": ("COLOUR",),
        "-able words": ("AFFORDANCE",),
        "size and state words": ("SIZE", "EXTENT", "MASS", "STATE", "SURFACE"),
        "materials": ("MATERIAL",),
        "rooms": ("ROOM",),
        "objects": ("OBJECT",),
    }
    ordered = {"function words": list(FUNCTION_WORDS)}
    seen = set(FUNCTION_WORDS)
    for label, names in classes.items():
        words = {word for name in names for terminal in TERMINALS[name] for word in terminal}
        ordered[label] = sorted(words - seen)
        seen |= words
    return ordered


def generate(uniform: Callable[[], float], symbol: str = "QUESTION") -> list[str]:
    """Expand a symbol, choosing evenly among its rules with numbers from `uniform`."""
    rules = RULES[symbol]
    words: list[str] = []
    for part in rules[int(uniform() * len(rules))]:
        if part in RULES:
            words += generate(uniform, part)
        else:
            words.append(part)
    return words


def adjective_count(words: Sequence[str]) -> int | None:
    """Count the adjectives in a sentence, or return None if it is not grammatical.

    Of several readings the one with the fewest counts: "light yellow" is one colour.

    >>> adjective_count("is it a light yellow tiny lamp ?".split())
    2
    >>> adjective_count("is it lamp ?".split()) is None
    True
    """

    @cache
    def match(symbol: str, start: int) -> dict[int, int]:
        """Each place where the symbol can end, with the fewest adjectives on the way."""
        if start == len(words):
            return {}
        if symbol not in RULES:
            return {start + 1: 0} if words[start] == symbol else {}
        ends: dict[int, int] = {}
        for rule in _rules_from(symbol).get(words[start], ()):
            reached = [(start, int(symbol == "ADJ"))]
            for part in rule:
                reached = [(e, n + m) for at, n in reached for e, m in match(part, at).items()]
            for end, count in reached:
                ends[end] = min(count, ends.get(end, count))
        return ends

    return match("QUESTION", 0).get(len(words))


@cache
def _rules_from(symbol: str) -> dict[str, list[Parts]]:
    """A symbol's rules, indexed by the words that they can start with."""
    index: dict[str, list[Parts]] = {}
    for rule in RULES[symbol]:
        for word in _rules_from(rule[0]) if rule[0] in RULES else rule[:1]:
            index.setdefault(word, []).append(rule)
    return index


def is_grammatical(sentence: str) -> bool:
    """Whether the toy grammar gives this sentence, which must be in its normal form."""
    return adjective_count(sentence.split()) is not None
