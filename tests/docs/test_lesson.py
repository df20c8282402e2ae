"""Every figure in the answers of `docs/lesson.md`, worked out afresh."""

import gzip
import json
import re
from pathlib import Path
from statistics import fmean

import pytest

import ariel_core
from ariel_core import ArielError, lab
from ariel_core.coding.batch import Points
from ariel_core.comparison import shipped
from ariel_core.comparison.learning import runs
from ariel_core.corpus.abc import COUNTS
from ariel_core.grammars.toy.grammar import is_grammatical
from game_rules import Game

PAGE = " ".join((Path(__file__).parents[2] / "docs/lesson.md").read_text("utf-8").split())


@pytest.fixture(scope="module")
def questions():
    return ariel_core.load("questions", dim=2)


def test_the_box_of_abc():
    space = ariel_core.load("abc", dim=2)
    given = re.search("language says (.*?)\\. ", PAGE)[1]
    assert {text: int(n) for text, n in re.findall(r"([ABC]+) (\d+)", given)} == COUNTS
    box, (at,) = space.box("ABC"), space.decode([[0.7, 0.2]])
    (left, bottom), (right, top) = box.low, box.high
    assert f"from {left} to {right}, and up from {bottom} to {top}:" in PAGE
    assert f"an area of {box.volume}. The point is {at}." in PAGE


def test_the_bits_of_two_questions(questions):
    cat, moon = (f"what color is the {word} ?" for word in ("cat", "moon"))
    bits = [questions.box(text).bits for text in (cat, moon)]
    assert f'"{cat}" has {bits[0]:.1f} bits, and "{moon}" {bits[1]:.1f}.' in PAGE


def test_clicking_the_centre(questions):
    language, played = questions.language, []
    for number in range(1, 31):
        game, guesses = Game.numbered(language, number), []
        while game.secret not in guesses:
            guesses += language.decode(Points.of([game.known(guesses).centre])).sentences()
        played.append((len(guesses), game.box.bits))
    clicks, bits = map(fmean, zip(*played, strict=True))
    assert f"takes {clicks:.1f} clicks on average for {bits:.1f} bits" in PAGE
    assert f"than bits in {sum(clicks < bits for clicks, bits in played)} of them" in PAGE


def test_what_each_space_is_best_at():
    table = shipped.comparison("toy", 16).table()
    ours, rivals = table.loc["AriEL"], table.drop("AriEL").max()
    exact, *others = (report["PAB"] for report in shipped.reports("toy", 16).values())
    assert f"{exact:.0f}% by construction, against {max(others):.1f}%" in PAGE
    assert ours.validity > rivals.validity
    assert f"{ours.validity:.1f}% of its random points" in PAGE
    assert f"grammatical, against {rivals.validity:.1f}%" in PAGE
    assert f"similar sentences, the {table.locality.idxmax()}:" in PAGE
    assert f"of {rivals.locality:.2f}, against AriEL's {ours.locality:.2f}" in PAGE


def test_the_least_width_and_the_largest_boxes(questions):
    best, toys = lab.most_probable(questions), lab.most_probable(ariel_core.load("toy"))
    width = next(w for w in range(1, 33) if lab.beam_search(questions, w).best.text == best.text)
    assert f'a width of {width} to find "{best.text}"' in PAGE
    assert f'"{toys.text}", with {toys.bits:.1f} bits, and is ungrammatical' in PAGE
    assert not is_grammatical(toys.text)


def test_where_a_cut_sentences_volume_goes(questions):
    cut = ariel_core.load("questions", dim=2, top_k=3)
    with pytest.raises(ArielError, match="at the start, 'where' is outside top-k 3"):
        cut.box("where is the cat ?")
    firsts = [space.trace([0.8, 0.5]).cuts[0].chosen for space in (questions, cut)]
    assert [first.token for first in firsts] == ["what", "what"]
    before, after = (float(first.probability) for first in firsts)
    assert f'"what" grows from {before:.0%} of the square to {after:.0%}' in PAGE


def test_the_random_number_is_not_fair():
    found = ariel_core.probability(ariel_core.load("replies-number"), starts=[7, 10])
    assert "choose **starts with**" in PAGE  # the page opens on "contains"
    seven, ten = (f"from {each.low:.1%} to {each.high:.1%}" for each in found.values())
    assert f"7 has {seven}, and 10 {ten}." in PAGE


def test_beta_leads_from_holes_to_collapse():
    stored = json.loads(gzip.decompress(runs.STORED.read_bytes()))
    ae, none, some, much = (stored[name][-1] for name in ("AE", "0", "0.3", "2"))
    areas = [frame["square"]["validShare"] for frame in (none, ae, some)]
    assert f"have {areas[0]:.0%} of the VAE's square, as they have {areas[1]:.0%}" in PAGE
    assert f"they have {areas[2]:.1%}, and all {some['back']} come back" in PAGE
    assert much["verdict"] == "Posterior collapse"
    assert f"just {len(much['square']['texts'])} sentences, and only {much['back']} comes" in PAGE
