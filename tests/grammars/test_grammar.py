"""Reading a grammar, and judging a sentence by it."""

from fractions import Fraction
from random import Random

import nltk
import pytest

from ariel_core import ArielError
from ariel_core.grammars.judge import judge_of
from ariel_core.grammars.notation import MAX_RULES, Word
from ariel_core.grammars.rules import MAX_SYMBOLS, read_grammar
from ariel_core.grammars.sources import EXAMPLES, example, open_grammar
from ariel_core.grammars.toy import grammar as toy

CLEAN = "S -> 'the' N 'sat' [0.75] | N [0.25]\nN -> 'cat' | \"dog's\" | '#' '|'\n"


def meaning(grammar):
    return grammar.start, {s: [rule[1:3] for rule in own] for s, own in grammar.rules.items()}


@pytest.mark.parametrize(
    "written",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.replace("\n", "\r"),
        "# A title\n  " + CLEAN.replace("\n", "  # it's a remark\n\t"),
        CLEAN.replace(" -> ", "->").replace("' | ", "'|"),
        CLEAN.replace("->", "→"),
        CLEAN.replace(" | N", "\n   | N"),
        CLEAN.replace(" N 'sat'", " \\\n N 'sat'"),
        CLEAN.replace(" | N", "\nS -> N"),
        CLEAN.replace("0.75", " 3/4 ").replace("0.25", "2.5e-1"),
        CLEAN.replace("0.75", ".747").replace("0.25", ".249"),
        CLEAN.replace("'#' '|'", "'# |'"),
        "%start S\n" + "\n".join(reversed(CLEAN.splitlines())),
    ],
)
def test_a_file_as_people_write_it_reads_as_the_clean_one(written, tmp_path):
    (tmp_path / "mine.cfg").write_bytes(written.encode())
    for source in (written, tmp_path / "mine.cfg", str(tmp_path / "mine.cfg")):
        assert meaning(open_grammar(source)) == meaning(read_grammar(CLEAN))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S -> NP\n\nNP -> noun\nNoun -> 'a'", "Line 3: The symbol 'noun' is undefined.*'Noun'"),
        ("S -> 'a' \\\n  | B", "Line 2: The symbol 'B' is undefined"),
        ("S -> 'a' A\nA -> B\nB -> 'b' B", "Line 3: 'B' can never end"),
        ("S -> 'a' S [1] | 'b' [0]", "Line 1: 'S' can never end"),
        ("S -> A\nA -> 'a' [0.5]\nA -> 'b' [0.4]", "Line 2: The probabilities of 'A' sum to 0.9"),
        ("S -> 'a' [3] | 'b' [1]", "sum to 4"),
        ("S -> 'a' [0.5]\nS -> 'b'", "Line 2: An alternative of 'S' has no probability"),
        ("S -> 'a' [0,5] | 'b' [0,5]", r"Line 1: '\[0,5\]' is no probability"),
        ("S -> 'a' [-0.5] | 'b' [1.5]", "is no probability"),
        ("S -> 'a' [1/0]", "is no probability"),
        ("S -> 'a' [0.5] 'b' [0.5]", "follows a probability"),
        ("S -> 'a\nA -> 'b'", "Line 1: A ' is opened and never closed"),
        ("S -> ‘a’", "curly quote"),
        ("S -> 'a' + 'b'", r"'\+' stands outside quotes"),
        ("S -> PRP$ 'a'", r"'\$' stands outside quotes.*give that symbol a rule"),
        ("% start S\nS -> NP[NUM=?n] VP[NUM=?n]", "Line 2: .*feature grammar"),
        ("S[-INV] -> NP VP", "Line 1: This is a feature grammar"),
        ("S[AGR=[NUM=sg, PER=3]] -> NP VP", "Line 1: This is a feature grammar"),
        ("S -> V[+AUX] NP", "feature grammar"),
        ("S/?x -> NP VP/?x", "feature grammar"),
        ("S -> NP VP/?x", "feature grammar"),
        ("S -> A A -> 'a'", "second arrow"),
        ("S -> 'a'\nA = 'b'", "Line 2: .* is no rule"),
        ("%start T\nS -> 'a'", "'T', which has no rule"),
        ("# nothing\n", "no rule"),
        ("S -> ", "No sentence of the grammar has a word"),
        ("robots", "no file that can be read.*robot"),
        (3, "A path is a string"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(ArielError, match=message):
        open_grammar(text)


def test_a_file_is_named_with_its_line_or_its_encoding(tmp_path):
    (tmp_path / "mine.cfg").write_text("S -> A", "utf-8")
    with pytest.raises(ArielError, match=r"mine\.cfg: Line 1"):
        open_grammar(tmp_path / "mine.cfg")
    (tmp_path / "mine.cfg").write_text(CLEAN, "utf-16")
    with pytest.raises(ArielError, match="not UTF-8"):
        open_grammar(tmp_path / "mine.cfg")


def test_a_grammar_past_a_limit_is_refused():
    for text, limit in [
        ("S -> 'a'" + " | 'a'" * MAX_RULES, "30,000 rules"),
        ("\n".join(f"A{i} -> 'a'" for i in range(MAX_SYMBOLS + 1)), "3,000 different symbols"),
        ("S -> " + "'a' " * 101, "100 words and symbols"),
        (f"S -> '{'a ' * 100}'\n" * 1001, "100,000 words and symbols"),
        ("S -> 'a'" + " " * 2_000_000, "2,000,000 characters"),
    ]:
        with pytest.raises(ArielError, match=f"over the limit of {limit}"):
            read_grammar(text)


@pytest.mark.parametrize("name", EXAMPLES)
def test_nltk_reads_the_same_rules_in_each_example(name):
    text = example(name)
    _, theirs = nltk.grammar.read_grammar(text, nltk.grammar.standard_nonterm_parser, True)
    ours = [rule for own in read_grammar(text).rules.values() for rule in own]
    assert [rule.parts for rule in ours] == [
        tuple(Word(part) if isinstance(part, str) else str(part) for part in rule.rhs())
        for rule in theirs
    ]


TREE = """(S (`` ``) (NP-SBJ=2 (PRP$ His) (NN dog) (POS 's)) (, ,) (-NONE- *T*-1) (ADVP|PRT (RB up))
    (QP (# #) ($ $) (-LRB- -LRB-)) (: ;) ('' '') (. .))"""


@pytest.mark.parametrize("is_binary", [False, True])
def test_a_grammar_from_a_treebank_is_read_as_nltk_prints_it(is_binary):
    trees = [nltk.Tree.fromstring(it) for it in ("(NP (NN cat))", TREE, "(S (NN cat) (. ?))")]
    for tree in trees if is_binary else ():
        tree.chomsky_normal_form(horzMarkov=2, vertMarkov=1)
    theirs = nltk.induce_pcfg(nltk.Nonterminal("S"), [r for t in trees for r in t.productions()])
    ours = read_grammar(str(theirs))
    assert (ours.start, ours.unused) == ("S", ["NP"])
    for symbol, rules in ours.rules.items():
        written = theirs.productions(nltk.Nonterminal(symbol))
        assert [rule.probability for rule in rules] == pytest.approx(
            [it.prob() for it in written], 1e-5
        )
        assert [rule.parts for rule in rules] == [
            tuple(Word(it) if isinstance(it, str) else str(it) for it in rule.rhs())
            for rule in written
        ]
    assert judge_of(str(theirs))("cat ?")


def test_what_only_looks_like_a_treebanks_symbol_keeps_its_meaning():
    text = "S -> A|B '' \\\n'x -> y' # 'no'\n# -> '#'\n#A -> 'c'\nA->'a -> b'\nB -> 'b'\n|'c -> d'"
    plain = "S -> A | B 'x' '->' 'y'\nA -> 'a' '->' 'b'\nB -> 'b' | 'c' '->' 'd'"
    assert meaning(read_grammar(text)) == meaning(read_grammar(plain))


def test_the_toy_file_has_the_probabilities_of_the_toy_sets():
    rules = read_grammar(example("toy")).rules
    for union in ("ADJ", "NOUN"):
        for _, (name,), probability, _ in rules[union]:
            share = Fraction(len(toy.TERMINALS[name]), len(toy.RULES[union]))
            assert probability == pytest.approx(share, abs=1e-7)


def test_the_general_judge_agrees_with_the_toys_own():
    judge, random, verdicts = judge_of(example("toy")), Random(0), []
    for _ in range(300):
        words, other = toy.generate(random.random), toy.generate(random.random)
        text = " ".join(words[: random.randrange(2, len(words))] + other[-random.randrange(1, 4) :])
        verdicts.append(judge(text))
        assert verdicts[-1] == toy.is_grammatical(text), text
    assert 30 < sum(verdicts) < 270
    assert judge("Is it RED?")
    assert not judge("is it red ? ⟨end⟩")


def test_the_judge_follows_long_right_recursion():
    judge = judge_of("S -> 'a' T | 'b'\nT -> S | '(' S ')'")
    assert judge("a " * 2000 + "( a a b )")
    assert not judge("a " * 2000 + "( a a b")


def test_the_judge_refuses_a_sentence_with_too_many_parses(monkeypatch):
    monkeypatch.setattr("ariel_core.grammars.judge._MOST_WORK", 5000)
    assert judge_of("S -> S S | 'a'")("a " * 5)
    with pytest.raises(ArielError, match="too many parses to be judged"):
        judge_of("S -> S S | 'a'")("a " * 50)
