"""A grammar as a language model."""

import hashlib
import json
import math
import pickle
from collections import defaultdict
from fractions import Fraction
from functools import reduce
from itertools import product
from random import Random

import nltk
import numpy as np
import pytest

import ariel_core
from ariel_core import ArielError, ArielWarning, from_grammar, lab
from ariel_core.coding.interrupts import interrupted_by
from ariel_core.coding.prefixes import Prefixes
from ariel_core.engine import engine
from ariel_core.engine.budget import Abandoned, Budget
from ariel_core.grammars.judge import judge_of
from ariel_core.grammars.sources import example
from ariel_core.models.grammar import earley

pytestmark = pytest.mark.filterwarnings("ignore:The limit of", "ignore:No sentence uses")

ATTACHMENT = """
S -> NP VP [1.0]
NP -> 'I' [0.3] | Det N [0.5] | NP PP [0.2]
VP -> 'saw' NP [0.6] | VP PP [0.4]
PP -> 'with' NP [1.0]
Det -> 'the' [0.7] | [0.3]
N -> 'stars' [0.9] | 'Mr.' 'Li' [0.1]
"""


def by_nltk(text, sentences):
    """The probability of each, summed over all the parses that NLTK's chart parser lists."""
    grammar = nltk.PCFG.fromstring(text)
    probabilities = {(rule.lhs(), rule.rhs()): rule.prob() for rule in grammar.productions()}
    parser = nltk.ChartParser(grammar)
    return [
        sum(
            math.prod(probabilities[r.lhs(), r.rhs()] for r in tree.productions()) for tree in trees
        )
        for trees in (parser.parse(sentence.split()) for sentence in sentences)
    ]


def volume(space, sentence):
    try:
        return float(space.box(sentence).volume)
    except ArielError:
        return 0


def random_grammar(seed):
    """Ambiguous, with every kind of recursion, and with a symbol that may be empty."""
    random, lines = Random(seed), ["E -> [0.4] | 'b' [0.6]"]
    for symbol, later in [("B", "'a'"), ("A", "B"), ("S", "A")]:
        choices = ["S", "A", "B", "'a'", "'b'"]
        pairs = random.sample(list(product(choices, choices)), 2)
        first, second = ([*pair] for pair in pairs)
        first.insert(random.randrange(3), "E")
        rules = f"{' '.join(first)} [0.2] | {' '.join(second)} [0.15] | {later} [0.3]"
        lines.insert(0, f"{symbol} -> {rules} | E E 'b' E [0.35]")
    return "\n".join(lines)


def test_an_ambiguous_sentence_has_the_sum_of_its_parses():
    sentences = ["I saw stars", "I saw the stars with Mr. Li with stars", "stars with I saw I"]
    space = from_grammar(ATTACHMENT)
    assert [volume(space, s) for s in sentences] == pytest.approx(by_nltk(ATTACHMENT, sentences))
    assert space.decode(space.encode(["i SAW mr. li"])) == ["I saw Mr. Li"]
    with pytest.raises(ArielError, match="'saw' never comes after 'I saw'"):
        space.box("I saw saw")


@pytest.mark.parametrize("seed", range(8))
def test_random_grammars_agree_with_nltk_on_every_short_string(seed):
    text = random_grammar(seed)
    strings = [" ".join(words) for n in range(5) for words in product("ab", repeat=n)]
    space, theirs = from_grammar(text), by_nltk(text, strings)
    assert [volume(space, s) for s in strings] == pytest.approx(theirs, rel=1e-7)
    assert list(map(judge_of(text), strings)) == [p > 0 for p in theirs]
    assert from_grammar(text, max_length=4).cut_off == pytest.approx(1 - sum(theirs))


@pytest.mark.parametrize(
    ("text", "sentence", "probability"),
    [
        ("S -> A | 'a'\nA -> S | 'b'", "a", 2 / 3),  # 1/2 + 1/8 + …, round a circle
        ("S -> S S [0.25] | 'a' [0.25] | [0.5]", "", 2 - 2**0.5),  # e = e²/4 + 1/2
        ("S -> S S [0.25] | 'a' [0.25] | [0.5]", "a", 2**0.5 / 4),  # p = 1/4 + e·p/2
        ("S -> S S [0.9] | 'a' [0.1]", "a a a", 2 * 0.9**2 * 0.1**3),  # most never end
        ("S -> 'a' | 'a' | 'b'", "a", 2 / 3),
    ],
)
def test_endless_sums_by_hand(text, sentence, probability):
    assert volume(from_grammar(text), sentence) == pytest.approx(probability)


def test_a_long_sentence_does_not_underflow():
    space = from_grammar("S -> S 'a' [0.001] | S 'b' [0.499] | 'c' [0.5]", max_length=200)
    assert space.box("c" + " a" * 150).bits == pytest.approx(1 + 150 * math.log2(1000))


@pytest.mark.parametrize("dim", [1, 2, 3])
def test_the_boxes_tile_the_cube(dim):
    space, boxes = from_grammar(random_grammar(1), dim, max_length=5), {}
    for words in (words for n in range(6) for words in product("ab", repeat=n)):
        if volume(space, text := " ".join(words)):
            boxes[text] = space.box(text)
    assert sum(box.volume for box in boxes.values()) == 1
    points = [*np.random.default_rng(0).random((40, dim)).tolist(), [0] * dim, [1] * dim]
    for point, text in zip(points, space.decode(points), strict=True):
        assert [each for each, box in boxes.items() if point in box] == [text]


@pytest.mark.parametrize("name", ["arithmetic", "agreement", "robot", "toy"])
def test_every_decoded_point_that_is_not_cut_off_parses(name):
    space, text = from_grammar(name, dim=4, max_length=12), example(name)
    samples = space.sample(3000, seed=0)
    whole = [s for s in samples if len(s.split()) < 12]
    assert all(map(judge_of(text), set(whole)))
    _, rules = nltk.grammar.read_grammar(text, nltk.grammar.standard_nonterm_parser, True)
    plain = nltk.CFG(rules[0].lhs(), [nltk.Production(r.lhs(), r.rhs()) for r in rules])
    assert all(list(nltk.ChartParser(plain).parse(s.split())) for s in whole[:15])
    assert 1 - len(whole) / 3000 == pytest.approx(from_grammar(name, 2, 11).cut_off, abs=0.015)


def test_no_bit_depends_on_the_batch():
    space = from_grammar(random_grammar(3))
    sentences = [tuple(map(int, row)) for row in np.random.default_rng(0).integers(1, 3, (20, 9))]
    model, probabilities = space.language.model, defaultdict(set)
    for batch in [sentences, sentences[::-1], *([each] for each in sentences)]:
        prefixes, rows = Prefixes.empty(model), [0] * len(batch)
        for tokens in zip(*batch, strict=True):
            prefixes, rows = prefixes.extend(rows, tokens), range(len(batch))
        for sentence, row in zip(batch, prefixes.state.chart.next_words, strict=True):
            probabilities[sentence].add(row.tobytes())
    assert {len(found) for found in probabilities.values()} == {1}


def test_pinned_borders():
    """Stored points must decode for ever, and alike on every machine."""
    space = from_grammar(ATTACHMENT)
    assert space.fingerprint == "42a6e55d66b57987"
    assert space.box("I saw the stars with stars").low[0] == Fraction(60301340835, 274877906944)
    renamed = "# The same.\n" + ATTACHMENT.replace("Det", "Article").replace("0.7", "7/10")
    assert from_grammar(renamed).fingerprint == space.fingerprint
    assert from_grammar(ATTACHMENT, max_length=29).fingerprint != space.fingerprint


@pytest.mark.parametrize(
    ("text", "digest"),
    [
        ("S -> 'a' S [0.7] | 'b' S [0.21] | [0.09]", "42486f328832"),
        ("S -> 'a' S [0.6] | 'a' 'b' S [0.1] | 'b' S [0.2] | 'a' [0.1]", "c30c185177c9"),
        ("S -> 'a' S E [0.5] | 'b' S [0.4] | 'a' [0.1]\nE -> 'b' [0.3] | [0.7]", "fa9ab74a3ba6"),
        (
            "S -> N T [0.9] | N [0.1]\nT -> S [0.7] | 'b' [0.3]\nN -> 'a' [0.3] | 'b' [0.7]",
            "fcd48a7a54a2",
        ),
        ("S -> S S [0.3] | 'a' S [0.3] | 'a' [0.1] | 'b' [0.3]", "46fcdd48734d"),
    ],
)
def test_pinned_weights_under_right_recursion(text, digest):
    """The digests are from the first release, whose parser followed no chains."""
    prefix = Prefixes.empty(from_grammar(text, max_length=81).language.model)
    found = hashlib.sha256()
    for n in range(80):
        prefix = prefix.extend([0], [2 if n % 3 == 1 else 1])
        found.update(prefix.weights.astype("<i8").tobytes())
        found.update(prefix.state.chart.next_words.astype("<f8").tobytes())
    assert found.hexdigest()[:12] == digest


def checks_in(work):
    """The parser and the judge allow an interrupt at each join, so this counts their work."""
    checks = []
    with interrupted_by(lambda: checks.append(None)):
        work()
    return len(checks)


def test_right_recursion_takes_about_the_work_of_left():
    sentence, work = "a " * 200, []
    for text in ("S -> S 'a' | 'a'", "S -> 'a' S | 'a'"):
        space = from_grammar(text, max_length=201)
        work.append(checks_in(lambda space=space: space.box(sentence)))
        work.append(checks_in(lambda text=text: judge_of(text)(sentence)))
        assert space.box(sentence).bits == pytest.approx(200)
    assert work[2] < 2 * work[0]
    assert work[3] < 2 * work[1]


def all_pairs(n):
    pairs = " | ".join(f"X{a} X{b}" for a, b in product(range(n), repeat=2))
    return "\n".join(f"X{i} -> {pairs} | 'w{i}'" for i in range(n))


def test_in_little_memory_the_answers_are_the_same(monkeypatch):
    def answers():
        space = from_grammar(all_pairs(3), max_length=8)
        ranked = ariel_core.likeliest(space, 5, steps=100)
        return space.encode(space.sample(30, seed=0)), str(ranked)

    usual, sizes, extended = answers(), [], earley.GrammarModel._extended

    def noting(*arguments):
        chart = extended(*arguments)
        sizes.append(chart.nbytes)
        return chart

    monkeypatch.setattr(earley.GrammarModel, "_extended", noting)
    monkeypatch.setattr(earley, "BATCH_PAIRS", 2000)
    monkeypatch.setattr(earley, "BATCH_BYTES", 100_000)
    assert answers() == usual
    assert 50_000 < max(sizes) <= 100_000


def test_the_oldest_charts_are_dropped_and_their_prefixes_still_go_on(monkeypatch):
    monkeypatch.setattr(earley, "_cache", earley._Cache())
    monkeypatch.setattr(earley, "KEPT_BYTES", 20_000)
    root = Prefixes.empty(from_grammar(all_pairs(3), max_length=8).language.model)
    kept = [root.extend([0], [1]).extend([0], [2]) for _ in range(30)]
    assert earley._cache.nbytes <= 20_000
    assert kept[0].state.chart is None
    assert kept[-1].state.chart is not None
    assert kept[0].extend([0], [3]).weights.tolist() == kept[-1].extend([0], [3]).weights.tolist()


@pytest.mark.parametrize("limit", ["MOST_PAIRS", "MOST_BYTES", "MOST_WORK"])
def test_a_sentence_with_too_many_parses_is_refused(monkeypatch, limit):
    monkeypatch.setattr(earley, limit, 1000)
    monkeypatch.setattr(earley, "BATCH_PAIRS", 1000)
    tables = from_grammar(all_pairs(5), max_length=1).language.model.tables
    prefix = Prefixes.empty(earley.GrammarModel(tables, 30, earley.MOST_WORK))
    with pytest.raises(ArielError, match=r"too many parses by word \d+.*lower the length limit"):
        reduce(lambda before, _: before.extend([0], [1]), range(30), prefix)


def test_nineteen_symbols_that_can_each_become_any_pair_are_refused_unless_short():
    with pytest.raises(ArielError, match=r"too ambiguous.*lower the length limit \(max_length=\)"):
        from_grammar(all_pairs(19))
    short = from_grammar(all_pairs(19), max_length=4)
    assert volume(short, "w3 w7") == pytest.approx(362**-3, rel=1e-2)


def test_too_many_long_rules_are_refused_at_a_high_length_limit():
    text = "S -> " + " | ".join(["E " * 100] * 240) + "\nE -> 'a' | 'b'"
    with pytest.raises(ArielError, match=r"Lower the limit \(max_length=\) to \d+"):
        from_grammar(text, max_length=512)


def test_making_a_grammar_stops_when_nobody_waits_for_it():
    answers = iter([True] * 100 + [False])
    with pytest.raises(Abandoned), interrupted_by(Budget(is_wanted=answers.__next__).check):
        from_grammar(all_pairs(19))


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_what_the_limit_cuts_off_is_told():
    assert from_grammar("robot").cut_off == 0
    assert from_grammar("robot").given("turn").cut_off is ariel_core.load("abc").cut_off is None
    with pytest.warns(ArielWarning, match=r"limit of 3 words cuts off 12\.5%.*\(max_length=\)"):
        assert from_grammar("S -> 'a' S | 'a'", max_length=3).cut_off == pytest.approx(1 / 8)
    with pytest.warns(ArielWarning, match="No sentence uses 'S'. Sentences start from 'N'"):
        from_grammar("N -> 'cat'\nS -> 'the' N")
    endless = ariel_core.from_function(lambda prefix: {"a": 1}, ["a"], max_length=3)
    with pytest.warns(ArielWarning, match="limit of 3 words cut off 2 of 2 sentences"):
        assert endless.given("a").sample(2) == ["a a"] * 2


@pytest.mark.parametrize(
    "text",
    [
        "S -> A 'a'\nA -> A A [0.6] | [0.4]",
        "S -> A 'a'\nA -> A A | ",
        "S -> A\nA -> A [0.9999999999999] | 'a' [0.0000000000001]",
    ],
)
def test_a_circle_that_gives_no_word_is_refused(text):
    with pytest.raises(ArielError, match="Line 2: 'A' can go round"):
        from_grammar(text)


def test_it_is_saved_sent_recorded_and_searched_like_any_model(tmp_path):
    space = from_grammar(ATTACHMENT)
    space.save(tmp_path / "model")
    points = np.random.default_rng(0).random((20, 2))
    for other in (ariel_core.load(tmp_path / "model", dim=2), pickle.loads(pickle.dumps(space))):
        assert (other.fingerprint, other.cut_off) == (space.fingerprint, space.cut_off)
        assert other.decode(points) == space.decode(points)
    part = ariel_core.record(space, steps=60, progress=False)
    assert part.box("I saw I") == space.box("I saw I")
    space.map(around="I saw I").save(tmp_path / "map.html", steps=20, progress=False)
    assert lab.most_probable(space).text == "the stars saw the stars"
    assert "Li" in lab.from_keywords(space, ["Li"], steps=6, seed=0).text
    figures = ariel_core.evaluate(space, samples=50, seeds=2, progress=False)
    assert 0 < figures["validity"] <= figures["uniqueness"]


@pytest.mark.parametrize(
    ("rules", "message"), [("S -> A", "'A' is undefined"), ("S -> 'a'", "not that of its grammar")]
)
def test_a_folder_whose_rules_were_changed_is_damaged(tmp_path, rules, message):
    from_grammar("robot").save(tmp_path)
    card = json.loads((tmp_path / "model.json").read_bytes())
    (tmp_path / "model.json").write_text(json.dumps(card | {"grammar": rules}))
    with pytest.raises(ArielError, match=f"damaged.*{message}"):
        ariel_core.load(tmp_path)


def test_the_map_is_coloured_by_the_models_own_grammar():
    language = from_grammar("S -> 'a' 'b' | 'a' 'b' 'c' 'd' | 'c'", max_length=3).language
    at = {"anchor": ["0.5", "0.5"], "axes": [0, 1], "ends": ["0", "1", "0", "1"]}
    detail = {"thinnest": [0.01, 0.01], "floor": 0.001, "breadth": 10, "steps": 100}
    question = {"kind": "scene", "slice": at, "parse": True, **detail}
    request = engine.read_request(json.dumps({"model": {"name": ""}, "question": question}))
    regions = json.loads(engine.reply(language, request, Budget()))["regions"]
    verdicts = {r["text"]: r["adjectives"] is not None for r in regions if r["kind"] == "sentence"}
    assert verdicts == {"a b": True, "a b c": False, "c": True}
