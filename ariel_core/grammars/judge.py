"""Whether a sentence is grammatical, by Earley's algorithm. No probability takes part."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

from ariel_core.coding.interrupts import allow_interrupt
from ariel_core.errors import ArielError, quoted
from ariel_core.grammars.notation import Word
from ariel_core.grammars.rules import Grammar, read_grammar
from ariel_core.grammars.toy.grammar import is_grammatical
from ariel_core.text.listed import ListedWords
from ariel_core.text.vocabulary import END_LABEL

Judge = Callable[[str], bool]
_Items = dict[int, int]  # for each dot, the words at which its rule began, as the bits of a number
_END = Word(END_LABEL)
_MOST_WORK = 30_000_000  # for one sentence: a few seconds, and at most about 300 MB
_ITEM = 10  # the work of keeping an item, where moving its dot is 1


@lru_cache(maxsize=16)
def judge_of(grammar: str) -> Judge:
    """Return a test of whether a sentence is grammatical. `grammar` is "toy", or the rules' text.

    >>> judge = judge_of("S -> '(' S ')' S |")
    >>> judge("( ( ) ) ( )"), judge(""), judge("( ) )")
    (True, True, False)
    """
    return is_grammatical if grammar == "toy" else _Recogniser(read_grammar(grammar))


class _Column:
    """The items after some words."""

    def __init__(self) -> None:
        self.waiting = defaultdict[str | Word, _Items](dict)  # by the part that they wait for
        self.tops: dict[str, tuple[int, int]] = {}  # see `_top`


class _Recogniser:
    """A *dot* is a place in a rule. All the rules lie end to end, so the next dot is one more."""

    def __init__(self, grammar: Grammar) -> None:
        self._nullable = grammar.nullable
        self._split = ListedWords([END_LABEL, *grammar.words]).split
        self._parts: list[str | Word | None] = [grammar.start, _END, None]  # None ends a rule
        self._symbols = ["", "", ""]  # by dot too
        # By symbol and first word, if the rule begins with one. A long lexicon then costs nothing.
        self._first_dots: dict[tuple[str, Word | None], list[int]] = {}
        for symbol, rules in grammar.rules.items():
            for rule in rules:
                first = rule.parts[0] if rule.parts else None
                key = symbol, first if isinstance(first, Word) else None
                self._first_dots.setdefault(key, []).append(len(self._parts))
                self._parts += [*rule.parts, None]
                self._symbols += [symbol] * (len(rule.parts) + 1)

    def __call__(self, sentence: str) -> bool:
        columns, items, work = list[_Column](), {0: 1}, 0
        for word in [*map(Word, self._split(sentence)), _END]:
            columns.append(_Column())
            for more in self._fill(columns, items, word):
                allow_interrupt()
                if (work := work + more) > _MOST_WORK:
                    raise ArielError(
                        f"{quoted(sentence)} has too many parses to be judged. Use shorter "
                        "sentences, or fewer rules that can give the same words."
                    )
            items = {dot + 1: origins for dot, origins in columns[-1].waiting[word].items()}
            if not items:
                return False
        return True

    def _fill(self, columns: list[_Column], items: _Items, word: Word) -> Iterator[int]:
        """Put in the last column all that follows from some items, when `word` is to come next.

        It goes in rounds, and yields the work that it has done.
        """
        here, waiting = len(columns) - 1, columns[-1].waiting
        finished = defaultdict[str, int](int)  # the origins of each symbol that ends here
        while items:
            yield len(items) * (_ITEM + here // 100)
            following, ended = defaultdict[int, int](int), defaultdict[str, int](int)
            for dot, origins in items.items():
                if (part := self._parts[dot]) is None:
                    ended[self._symbols[dot]] |= origins
                    continue
                if isinstance(part, str) and part not in waiting:
                    for first in (None, word):
                        for first_dot in self._first_dots.get((part, first), ()):
                            following[first_dot] |= 1 << here
                known = waiting[part].get(dot, 0)
                waiting[part][dot] = known | origins
                if part in self._nullable and origins & ~known:
                    following[dot + 1] |= origins
            for symbol, origins in ended.items():
                new = origins & ~finished[symbol] & ~(1 << here)  # an empty one was stepped over
                finished[symbol] |= new
                while new:
                    new ^= 1 << (origin := new.bit_length() - 1)
                    readers = self._top(columns, origin, symbol)
                    yield len(readers) + _ITEM
                    for dot, begun in readers.items():
                        following[dot + 1] |= begun
            items = following

    def _top(self, columns: list[_Column], origin: int, symbol: str) -> _Items:
        """Return the items that wait for a symbol or, as in Leo's parser, the end of their chain.

        Under right recursion a symbol often does nothing but finish one rule, and that another.
        Only the last of those matters, and each column remembers it.
        """
        passed, top = [], None
        while not (known := columns[origin].tops.get(symbol)):
            readers = columns[origin].waiting[symbol]
            dot, origins = next(iter(readers.items()))
            if len(readers) > 1 or origins.bit_count() > 1 or self._parts[dot + 1] is not None:
                break
            passed.append((columns[origin].tops, symbol))
            top, origin, symbol = (dot, origins), origins.bit_length() - 1, self._symbols[dot]
        if (top := known or top) is None:
            return readers
        for tops, each in passed:
            tops[each] = top
        return dict([top])
