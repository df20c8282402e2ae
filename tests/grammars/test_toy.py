from random import Random

import lark
import pytest

from ariel_core.grammars.toy import grammar, sets


def test_the_vocabulary_has_the_published_size_and_is_the_shipped_models(toy):
    words = [word for group in grammar.word_classes().values() for word in group]
    assert len(set(words)) == 840
    assert words == list(toy.vocabulary.words)
    sizes = [len(grammar.TERMINALS[name]) for name in ("COLOUR", "AFFORDANCE", "MATERIAL", "ROOM")]
    assert sizes == [139, 100, 15, 24]


def test_the_longest_sentence():
    def longest(symbol):
        return (
            max(sum(map(longest, rule)) for rule in grammar.RULES.get(symbol, []))
            if symbol in grammar.RULES
            else 1
        )

    assert longest("QUESTION") == grammar.LONGEST


@pytest.mark.parametrize(
    ("sentence", "count"),
    [
        ("is it made of wood ?", 0),
        ("is the thing an guest room ?", 0),
        ("is it light yellow ?", 1),
        ("is it a very light yellow lamp ?", 2),
        ("is it red , red and red ?", 3),
        ("is it made of this tiny and red piano made of facing stone ?", 2),
        ("is it a red red red red lamp ?", None),
        ("is it slate ?", None),
        ("is it red", None),
        ("is it red ? ?", None),
        ("is it ADJ ?", None),
        ("", None),
    ],
)
def test_adjective_counts_by_hand(sentence, count):
    assert grammar.adjective_count(sentence.split()) == count


def test_the_parser_agrees_with_lark_on_sentences_and_their_mutants():
    def part(symbol):
        return symbol.lower() if symbol in grammar.RULES else f'"{symbol} "'

    source = "\n".join(
        f"{name.lower()}: " + " | ".join(" ".join(map(part, rule)) for rule in rules)
        for name, rules in grammar.RULES.items()
    )
    reference = lark.Lark(source, start="question", lexer="basic")
    random, verdicts = Random(0), []
    for _ in range(120):
        words, other = grammar.generate(random.random), grammar.generate(random.random)
        words = words[: random.randrange(2, len(words))] + other[random.randrange(2, len(other)) :]
        try:
            verdicts.append(bool(reference.parse(" ".join(words) + " ")))
        except lark.UnexpectedInput:
            verdicts.append(False)
        assert (grammar.adjective_count(words) is not None) == verdicts[-1], words
    assert 10 < sum(verdicts) < 110


def test_the_bias_matrix():
    forbidden = sets.forbidden_pairs()
    assert all(a in forbidden[b] and a != b for a in forbidden for b in forbidden[a])
    assert not any(forbidden[word] for word in grammar.FUNCTION_WORDS)
    assert all(sets.is_biased(t) for terminals in grammar.TERMINALS.values() for t in terminals)
    assert sum(map(len, forbidden.values())) / 826**2 == pytest.approx(1 - sets.DENSITY, abs=0.003)


def test_the_sets_are_disjoint_distinct_and_on_the_right_side_of_the_bias():
    data = sets.toy_sets(2000, 50, 200)
    biased = data.train + data.validation + data.biased_test
    assert len({*biased, *data.unbiased_test}) == 2450
    assert all(sets.is_biased(text.split()) for text in biased)
    assert not any(sets.is_biased(text.split()) for text in data.unbiased_test)
