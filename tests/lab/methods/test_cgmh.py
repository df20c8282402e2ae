import json
import math
from collections import Counter
from itertools import islice

import numpy as np
import pytest

import ariel_core
from ariel_core import ArielError, lab
from ariel_core.corpus.abc import COUNTS
from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.lab.methods import cgmh_goals
from ariel_core.lab.methods.cgmh import Target, chain, hastings_ratio
from ariel_core.lab.methods.classifier import classifier_of
from ariel_core.spaces.ariel import ArielSpace


def total_variation(target, start, exact, steps=100_000):
    seen = Counter(e.state for e in islice(chain(target, start, np.random.default_rng(0)), steps))
    total = sum(exact.values())
    return sum(abs(seen[s] / steps - exact.get(s, 0) / total) for s in {*seen, *exact}) / 2


@pytest.mark.parametrize(
    "constraint",
    [lambda tokens: 0.0 if 2 in tokens else -math.inf, lambda tokens: 1.5 * tokens.count(3)],
    ids=["keyword", "soft"],
)
def test_every_edit_is_in_detailed_balance(enumerable, constraint):
    model, chances = enumerable(seed=1)
    exact = {tokens: p * 2 ** constraint(tokens) for tokens, p in chances.items()}
    target = Target(model, constraint, hints=lambda right: right[:1], shortlist=1)
    flows = Counter()
    for state in filter(exact.get, exact):
        gaps = [(i, i + n) for n in (0, 1) for i in range(len(state) + 1 - n)]
        for start, stop in gaps:
            left, old, right = state[:start], state[start:stop], state[stop:]
            words = {(w,): p for w, p in enumerate(target.proposal(left, right)) if p}
            for new, chance in (words | ({(): 1} if old else {})).items():
                acceptance = min(1, hastings_ratio(target, left, old, new, right))
                places = len(state) + (not old)
                flows[state, left + new + right] += exact[state] * chance * acceptance / places
    assert len(+flows) > 100
    assert dict(flows) == pytest.approx({(a, b): flows[b, a] for a, b in flows}, rel=1e-9)


@pytest.mark.slow
def test_long_run_frequencies_match_the_exact_target(enumerable):
    model, chances = enumerable(seed=1)
    exact = {tokens: p for tokens, p in chances.items() if 2 in tokens}
    target = Target(model, lambda tokens: 0.0 if 2 in tokens else -math.inf, shortlist=2)
    assert total_variation(target, (2,), exact, steps=250_000) < 0.02


def test_the_chain_keeps_to_a_language_with_gaps(abc):
    exact = {tuple(abc.tokens(text)): count for text, count in COUNTS.items()}
    assert total_variation(Target(abc.model, lambda _: 0.0), (1,), exact) < 0.02


def test_keywords_in_and_a_sentence_out(ariel):
    command = ("keywords", "teal", "kitchen", "--model", "toy", "--seed", 0)
    words = ariel(*command).stdout.split()
    assert {"teal", "kitchen"} <= set(words)
    assert adjective_count(words) is not None
    trace = json.loads(ariel(*command, "--json").stdout)
    assert [e["proposal"] for e in trace["edits"] if e["accepted"]][-1] == " ".join(words)
    assert {edit["move"] for edit in trace["edits"]} == {"replace", "insert", "delete"}
    assert all(0 <= edit["acceptance"] <= 1 for edit in trace["edits"])


def test_keywords_are_read_as_people_type_them(toy):
    clean = cgmh_goals.read_keywords(toy, ["teal", "guest room"])
    assert cgmh_goals.read_keywords(toy, ["Teal,", " GUEST  room", "teal", ""]) == clean
    assert cgmh_goals.read_keywords(toy, ["teal; guest room"]) == clean


def test_a_spelled_keyword_stays_whole():
    text = lab.from_keywords(ariel_core.load("questions"), ["quokka"], steps=15, seed=0).text
    assert "quokka" in text.split()


@pytest.mark.parametrize("search", [lab.paraphrase, lab.flip])
def test_no_edit_reaches_into_a_spelled_word(search):
    space = ariel_core.load("questions")
    edits = search(space, "is that a quokka ?", steps=80, seed=0).edits
    proposed = {word for edit in edits for word in edit.proposal.split()}
    assert proposed - set(space.vocabulary.words) == {"quokka"}
    assert all("quokka" in edit.proposal for edit in edits if edit.accepted)
    assert sum(edit.accepted for edit in edits) > 3


def test_a_paraphrase_differs_and_stays_near(toy):
    source = "is it a huge teal lamp ?"
    text = lab.paraphrase(ariel_core.load("toy"), source, seed=0).text
    likeness = cgmh_goals.likeness_to(toy, tuple(toy.tokens(source)))
    assert text != source
    assert likeness(tuple(toy.tokens(text))) > 0.8
    assert likeness(tuple(toy.tokens("is the thing made of wood ?"))) < 0.5


@pytest.mark.parametrize("source", ["is it a huge teal lamp ?", "is the object made of wood ?"])
def test_a_flip_changes_the_classifiers_mind(toy, source):
    before = tuple(toy.tokens(source))
    after, classifier = (
        tuple(toy.tokens(lab.flip(ArielSpace(toy, 2), source, steps=120, seed=0).text)),
        classifier_of(toy),
    )
    assert (classifier.log_odds(before) > 0) == classifier.rule(before)
    assert classifier.log_odds(before) * classifier.log_odds(after) < 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda space: lab.from_keywords(space, ["teel"]), "'teal'"),
        (lambda space: lab.from_keywords(space, "teal"), "Give a list"),
        (lambda space: lab.from_keywords(space, [","]), "from 1 to 5"),
        (lambda space: lab.from_keywords(space, ["red,tan,blue,teal,pink,gold"]), "up to 5"),
        (lambda space: lab.from_keywords(space, ["red"], steps=0), "steps"),
        (lambda space: lab.paraphrase(space, " "), "1 to 30 tokens"),
        (lambda space: lab.flip(space, "is it red ?", seed=-1), "seed"),
        (lambda _: lab.flip(ariel_core.load("abc"), "A"), "only one kind"),
        (lambda _: lab.paraphrase(ariel_core.load("abc"), "CA"), "no box"),
        (lambda _: lab.from_keywords(ariel_core.load("abc"), ["CA"]), "cannot start"),
        (lambda _: lab.paraphrase(ariel_core.load("toy-ae-16"), "is it"), "language model"),
    ],
)
def test_bad_input_is_named(toy, call, message):
    with pytest.raises(ArielError, match=message):
        call(ArielSpace(toy, 2))
