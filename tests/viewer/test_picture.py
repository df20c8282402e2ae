"""A map as a figure for a paper."""

from itertools import combinations
from xml.etree import ElementTree

import pytest

import ariel_core
from ariel_core import ArielError
from ariel_core.viewer.picture.drawing import draw
from ariel_core.viewer.picture.paints import of_alternative
from ariel_core.viewer.picture.shapes import Bounds


def texts_of(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("model", "least"), [("questions", 10), ("replies-number", 7), ("replies-sky", 3)]
)
def test_in_a_column_no_text_overlaps_another_or_leaves_the_picture(model, least):
    picture = draw(ariel_core.load(model, dim=2).map()._subjects(), 320)
    texts, whole = [*picture.sentences, *picture.texts], Bounds(0, 0, 320, picture.height)
    assert len(picture.sentences) >= least
    assert all(whole.encloses(text.bounds) and text.size >= 9 for text in texts)
    assert [(a, b) for a, b in combinations(texts, 2) if a.bounds.overlaps(b.bounds)] == []


def test_the_painted_area_is_the_probability_and_the_key_gives_it(tmp_path):
    view = ariel_core.load("abc", dim=2).map().paint(starts=["AB", "B"])
    picture = draw(view._subjects(), 1000)
    (frame,) = picture.frames
    for i, share in enumerate([0.15, 0.4]):
        boxes = [b.bounds for b in picture.blocks if b.fill == of_alternative(i)]
        painted = sum(box.width * box.height for box in boxes if frame.overlaps(box))
        assert painted / frame.width / frame.height == pytest.approx(share, abs=0.005)
    view.save(tmp_path / "map.svg", title="<Letters> & \x00more")
    assert {"<Letters> & more", "Starts with", "AB: 15%", "B: 40%"} <= set(
        texts_of(tmp_path / "map.svg")
    )
    with pytest.raises(ArielError, match="cannot say"):
        view.paint(contains="D")


def test_a_pair_is_one_picture_with_one_key(tmp_path):
    pair = ariel_core.contrast(ariel_core.load("abc"), ariel_core.load("abc", temperature=0.5))
    pair.save(tmp_path / "pair.svg")
    texts = texts_of(tmp_path / "pair.svg")
    assert [texts.count(text) for text in ("A: abc", "AC", "From A to B")] == [1, 2, 1]
    assert pair.figure(width=600).layout.width == 600
