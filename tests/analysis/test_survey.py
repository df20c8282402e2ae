import numpy as np
import pytest

import ariel_core
from ariel_core.analysis.atlas import Atlas, Axes
from ariel_core.analysis.diversity import diversity, random_line
from ariel_core.analysis.survey import survey


def test_a_place_in_a_picture_leads_back_to_its_code(tmp_path):
    space = ariel_core.load("abc", dim=2)  # two components hold all of two dimensions
    sentences = ["A", "AB", "AC", "B", "BCC"]
    survey(space, sentences, ["BC"], train={"A"}).save(tmp_path / "abc.atlas")
    atlas = Atlas.load(tmp_path / "abc.atlas")
    assert atlas.variance.sum() == pytest.approx(1)
    for axes in (Axes(True, (1, 0)), Axes(False, (0, 1))):
        assert space.decode(atlas.codes_at(atlas.seen(atlas.places, axes), axes)) == sentences
        assert space.decode(atlas.codes_at(np.array([[-9.0, 9.0]]), axes))
    assert atlas.random_known == [text == "A" for text in atlas.random_sentences]
    assert atlas.reconstructions == [["BC", "BC"]]


def test_one_sentence_has_no_components():
    atlas = survey(ariel_core.load("abc", dim=1), ["A"], [], train=())
    assert not atlas.variance.any()


def test_diversity_by_hand():
    class Two:
        def random_points(self, n, random):
            return random.random((n, 1))

        def decode(self, points):
            return ["is it red ?"] * (len(points) - 2) + ["is it blue ?", "is blue"]

    assert diversity(Two(), lines=3, points=10) == pytest.approx((0.2, 0.2, 0.2))


def test_past_the_longest_sentence_d_makes_no_difference():
    lines = [random_line(ariel_core.load("toy", dim=dim), 1, 50) for dim in (2, 32, 512)]
    assert lines[0] != lines[1] == lines[2]
