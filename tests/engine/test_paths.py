from fractions import Fraction as F
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from ariel_core.coding.batch import Points
from ariel_core.engine.paths import Path, walk_path


def listed(language, path):
    stretches = walk_path(language.model, path).stretches
    return [(language.vocabulary.decode(s.tokens), s.share) for s in stretches]


def test_the_unit_line_by_hand(abc):
    order = {"A": 10, "AA": 10, "AB": 5, "ABC": 10, "AC": 25, "B": 15, "BC": 15, "BCC": 10}
    shares = [(text, F(count, 100)) for text, count in order.items()]
    assert listed(abc, Path(((F(0),), (F(1),)))) == shares
    assert listed(abc, Path(((F(1),), (F(0),)))) == shares[::-1]


def test_a_box_entered_twice_is_listed_twice_and_a_corner_inside_one_does_not_split_it(abc):
    there_and_back = Path(((F(1, 2),), (F(7, 10),), (F(1, 2),)), (1, 1))
    assert listed(abc, there_and_back) == [("AC", F(1, 4)), ("B", F(1, 2)), ("AC", F(1, 4))]


def test_a_box_that_is_only_touched_is_not_listed(abc):
    assert listed(abc, Path(((F(1, 2),), (F(3, 5),), (F(1, 2),)), (1, 1))) == [("AC", 1)]


def test_a_line_of_no_length(abc):
    assert listed(abc, Path(((F(1, 2),), (F(1, 2),)))) == [("AC", 1)]


def test_a_box_between_two_probes_is_found(abc):
    crossing = walk_path(abc.model, Path(((F(0),), (F(1),))), probes=10)
    assert len(crossing.stretches) == 8


@given(st.lists(st.tuples(*[st.fractions(0, 1, max_denominator=20)] * 2), min_size=2, max_size=5))
def test_stretches_are_in_order_and_hold_their_sentences(abc, corners):
    path = Path(tuple(corners), (1,) * (len(corners) - 1))
    crossing = walk_path(abc.model, path)
    assert all(a.stop <= b.start for a, b in pairwise(crossing.stretches))
    assert F(99, 100) < crossing.covered <= 1
    for stretch in crossing.stretches:
        inside = [path.at(stretch.start + stretch.share * F(k, 1009)) for k in (1, 500, 1008)]
        assert set(abc.decode(Points.of(inside)).sentences()) == {stretch.tokens}


def test_too_many_boxes_give_an_even_selection_with_both_ends(toy):
    ends = [toy.tokens("is it red ?"), toy.tokens("is the object a tiny piano ?")]
    path = Path(tuple(box.centre for box in toy.boxes(ends, 2)))
    crossing = walk_path(toy.model, path)
    assert crossing.selection
    assert [list(crossing.stretches[i].tokens) for i in (0, -1)] == ends
    assert all(s.start <= F(i, 100) <= s.stop for i, s in enumerate(crossing.stretches))
