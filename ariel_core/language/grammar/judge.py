"""Whether a sentence is grammatical, by Earley's algorithm. No probability takes part."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from ariel_core.language.grammar.notation import Word
from ariel_core.language.grammar.rules import Grammar, read_grammar
from ariel_core.language.listed import ListedWords
from ariel_core.language.toy.grammar import is_grammatical
from ariel_core.language.vocabulary import END_LABEL

Judge = Callable[[str], bool]
Parts = tuple[str | Word, ...]
Item = tuple[str, Parts, int]  # a symbol, what is left to read of its rule, and where it began
_END = Word(END_LABEL)


@lru_cache(maxsize=16)
def judge_of(grammar: str) -> Judge:
    """`grammar` is as a model's card has it: "toy", or the text of the rules.

    >>> judge = judge_of("S -> '(' S ')' S |")
    >>> judge("( ( ) ) ( )"), judge(""), judge("( ) )")
    (True, True, False)
    """
    return is_grammatical if grammar == "toy" else _Recogniser(read_grammar(grammar))


class _Recogniser:
    def __init__(self, grammar: Grammar) -> None:
        self._start, self._nullable = grammar.start, grammar.nullable
        self._split = ListedWords([END_LABEL, *grammar.words]).split
        # By symbol and first word, if the rule begins with one. A long lexicon then costs nothing.
        self._rules: dict[tuple[str, Word | None], list[Parts]] = {}
        for symbol, rules in grammar.rules.items():
            for rule in rules:
                first = rule.parts[0] if rule.parts else None
                key = symbol, first if isinstance(first, Word) else None
                self._rules.setdefault(key, []).append(rule.parts)

    def __call__(self, sentence: str) -> bool:
        columns: list[dict[str | Word, list[Item]]] = []  # the items, by what they wait for
        items: list[Item] = [("", (self._start, _END), 0)]
        for word in [*map(Word, self._split(sentence)), _END]:
            columns.append(defaultdict(list))
            self._fill(columns, items, word)
            if not (items := _moved_past(word, columns[-1])):
                return False
        return True

    def _fill(
        self, columns: list[dict[str | Word, list[Item]]], items: list[Item], word: Word
    ) -> None:
        """Put in the last column all that follows from some items, when `word` is to come next."""
        here, seen = len(columns) - 1, set()
        while items:
            if (item := items.pop()) in seen:
                continue
            seen.add(item)
            symbol, rest, origin = item
            if not rest:
                items += _moved_past(symbol, columns[origin])
                continue
            wanted = rest[0]
            if isinstance(wanted, str) and not columns[here][wanted]:
                for first in (None, word):
                    items += [(wanted, rule, here) for rule in self._rules.get((wanted, first), ())]
            columns[here][wanted].append(item)
            if wanted in self._nullable:
                items.append((symbol, rest[1:], origin))


def _moved_past(part: str | Word, column: dict[str | Word, list[Item]]) -> list[Item]:
    return [(symbol, rest[1:], origin) for symbol, rest, origin in column[part]]
