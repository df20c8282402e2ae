from xml.etree import ElementTree

import pytest

import ariel_core
from ariel_core import ArielError

TITLE, CREDIT = "</title><b>Märchen</b> $x", "© Grimm & <i>Söhne</i>"


def counted(**caption):
    return ariel_core.train(["Es war einmal."], progress=False, **caption)


def test_a_caption_is_saved_and_moves_no_border(ariel, tmp_path):
    flags = ("--kind=counts", "--title", f" {TITLE}\n", "--credit", CREDIT)
    ariel("train", "--out", tmp_path / "m", *flags, stdin="Es war einmal.")
    space = ariel_core.load(tmp_path / "m")
    assert space.fingerprint == counted().fingerprint
    for each in (space, ariel_core.record(space, steps=9, progress=False)):
        assert each.language.caption.model_dump() == {"title": TITLE, "credit": CREDIT}


def test_a_grammar_takes_a_title(ariel, tmp_path):
    ariel("train", "--grammar=robot", "--title=Robot", "--out", tmp_path / "m")
    assert ariel_core.load(tmp_path / "m").language.caption.title == "Robot"


def test_a_still_picture_shows_both_as_text(tmp_path):
    counted(title=TITLE, credit=CREDIT).map().save(tmp_path / "map.svg")
    assert {TITLE, CREDIT} <= set(ElementTree.parse(tmp_path / "map.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("caption", "cause"),
    [
        ({"title": "x" * 101}, "title has 101 characters and the limit is 100"),
        ({"credit": "x" * 301}, "limit is 300"),
        ({"title": 7}, "title is a string"),
    ],
)
def test_a_bad_caption_is_refused(caption, cause):
    with pytest.raises(ArielError, match=cause):
        counted(**caption)
