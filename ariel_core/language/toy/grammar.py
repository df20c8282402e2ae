"""The toy grammar, and the two things done with it: make a sentence, and parse one.

The rules are a reconstruction of those published with AriEL; the word lists are our own.
"""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files

Words = tuple[str, ...]
LONGEST = 20  # words in the longest sentence that the rules can make

_STRUCTURE = {
    "QUESTION": "OPENER BODY ?",
    "OPENER": "is it | is the object | is the thing",
    "BODY": "ADJ | ADJ and ADJ | ADJ , ADJ and ADJ | made of MATERIAL | made of PHRASE | PHRASE",
    "PHRASE": "DET CORE",
    "CORE": """NOUN | ADJ NOUN | ADJ ADJ NOUN | ADJ ADJ ADJ NOUN
        | ADJ and ADJ NOUN | ADJ , ADJ and ADJ NOUN | NOUN made of MATERIAL
        | ADJ NOUN made of MATERIAL | ADJ and ADJ NOUN made of MATERIAL""",
    "DET": "a | an | that | the | this",
}
_UNIONS = {
    "ADJ": ("COLOUR", "AFFORDANCE", "SIZE", "EXTENT", "MASS", "STATE", "SURFACE"),
    "NOUN": ("MATERIAL", "ROOM", "OBJECT"),
}


def _alternatives(text: str, separator: str) -> list[Words]:
    return [tuple(part.split()) for part in text.split(separator)]


_LEXICON = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text("utf-8"))
TERMINALS = {name: _alternatives(text, ",") for name, text in _LEXICON.items()}

# Upper-case symbols have rules; every other symbol is a word. ADJ and NOUN list their terminals
# directly, so that a rare class such as STATE is not drawn as often as all the colours together.
RULES = (
    {name: _alternatives(text, "|") for name, text in _STRUCTURE.items()}
    | {name: [t for part in parts for t in TERMINALS[part]] for name, parts in _UNIONS.items()}
    | {"MATERIAL": TERMINALS["MATERIAL"]}
)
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
    """The adjectives in a sentence, or None if it is not grammatical.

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
def _rules_from(symbol: str) -> dict[str, list[Words]]:
    """A symbol's rules, indexed by the words that they can start with."""
    index: dict[str, list[Words]] = {}
    for rule in RULES[symbol]:
        for word in _rules_from(rule[0]) if rule[0] in RULES else rule[:1]:
            index.setdefault(word, []).append(rule)
    return index


def is_grammatical(sentence: str) -> bool:
    """Of a sentence in its normal form."""
    return adjective_count(sentence.split()) is not None
