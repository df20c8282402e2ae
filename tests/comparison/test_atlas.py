"""An atlas, and the pictures that are drawn from it."""

import numpy as np
import pytest
from shapely import Polygon, contains_xy

import ariel_core
from ariel_core.comparison import captions, shipped
from ariel_core.comparison.atlas import Atlas, Axes, make_atlas
from ariel_core.comparison.colouring import by_length
from ariel_core.viewer.figures import panels

PCA = Axes(True, (0, 1))
GRID = np.stack(np.meshgrid(*[np.linspace(0, 1, 11)] * 2), axis=-1).reshape(-1, 2)


def test_a_place_in_a_picture_leads_back_to_its_code(tmp_path):
    space = ariel_core.load("abc", dim=2)  # two components hold all of two dimensions
    sentences = ["A", "AB", "AC", "B", "BCC"]
    make_atlas(space, sentences, ["BC"], "A".__eq__).save(tmp_path / "abc.atlas")
    atlas = Atlas.load(tmp_path / "abc.atlas")
    assert atlas.variance.sum() == pytest.approx(1)
    for axes in (Axes(True, (1, 0)), Axes(False, (0, 1))):
        assert space.decode(atlas.codes_at(atlas.project(atlas.places, axes), axes)) == sentences
        assert space.decode(atlas.codes_at(np.array([[-9.0, 9.0]]), axes))
    assert atlas.random_valid == [text == "A" for text in atlas.random_sentences]
    assert atlas.reconstructions == [["BC", "BC"]]


def test_one_sentence_has_no_components():
    assert not make_atlas(ariel_core.load("abc", dim=1), ["A"]).variance.any()


@pytest.mark.parametrize("language", ["toy", "questions"])
def test_a_click_outside_the_cube_is_shaded_and_still_gives_a_whole_question(language):
    pictures = shipped.comparison(language, 16).pictures("length", PCA, is_random=False)
    panel = pictures.panels["AriEL"]
    sentences = ariel_core.load(language).decode(panel.codes_at(GRID))
    assert [text for text in sentences if not text.endswith("?")] == []
    spots = panel.atlas.project(panel.atlas.places, PCA)
    plane = panel.atlas.plane_at(spots.min(axis=0) + GRID * np.ptp(spots, axis=0), PCA)
    is_inside = ((plane > 0) & (plane < 1)).all(axis=1)
    assert 0 < is_inside.sum() < len(GRID)
    assert (contains_xy(Polygon(panel.cube), *GRID.T) == is_inside).all()
    assert pictures.panels["VAE"].cube is None


def test_a_star_off_the_picture_keeps_its_true_place():
    pictures = shipped.comparison("toy", 16).pictures("length", PCA, is_random=False)
    atlas = pictures.panels["AE"].atlas
    far = atlas.mean + 1000 * atlas.components[0]
    drawn = panels(pictures, 5, {"AE": far[None]})["panels"]
    assert drawn[1]["star"][0] > 2
    assert drawn[0]["star"] is None


def test_an_axis_with_no_spread_is_not_stretched_and_the_caption_counts_the_spots():
    stored = shipped.comparison("toy", 16)  # all begin with "is", and go on with "it" or "the"
    panel = stored.pictures("length", Axes(False, (0, 1)), is_random=False).panels["AriEL"]
    assert set(panel.places[:, 0]) == {0.5}
    assert panel.axis_names == ["axis 0, no spread", "axis 1"]
    assert captions.of_own_axes(panel).endswith("600 dots show as 2.")
    assert panel.atlas.first_varied_axis == 2


@pytest.mark.parametrize("name", shipped.MODEL_SETS)
def test_no_nudge_brings_back_more_sentences_than_come_back_without_one(name):
    metrics = shipped.comparison(*shipped.MODEL_SETS[name]).metrics
    for space, curve in shipped.noise_curves(*shipped.MODEL_SETS[name]).items():
        assert max(curve.values()) == metrics[space]["reconstruction"]


def test_a_question_mark_is_no_word():
    assert by_length(["is it red ?", "why?"]).members == ["2–3 words", "1 word"]


def test_the_vae_leads_with_its_prior_and_has_the_published_box_beside_it():
    figures, report = (
        shipped.comparison("toy", 16).metrics["VAE"],
        shipped.reports("toy", 16)["VAE"],
    )
    assert figures["validity"].value == report["prior"]["V"] > report["V"]
    assert figures["box_validity"].value == report["V"]
