"""What a folder says of itself without being opened."""

import ariel_core
from ariel_core.bundled import GALLERY, PRETRAINED, gallery
from ariel_core.recordings.files import has_gaps
from ariel_core.recordings.making.growing import model_to_grow


def test_a_folder_has_gaps_if_its_model_has():
    folders = [PRETRAINED / "abc", PRETRAINED / "toy", GALLERY / "replies-coin"]
    opened = [ariel_core.load(folder).language.has_gaps for folder in folders]
    assert list(map(has_gaps, folders)) == opened == [False, False, True]


def test_only_a_recording_names_a_model_to_grow_it():
    assert model_to_grow(GALLERY / "replies-coin") == gallery()["replies-coin"]["model"]
    assert model_to_grow(PRETRAINED / "abc") is None
