"""A map as a figure for a paper."""

import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pytest
from PIL import Image

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.viewer.picture import files
from ariel_core.viewer.picture.contents import add_changes, contents_of
from ariel_core.viewer.picture.paints import of_alternative
from ariel_core.viewer.picture.shapes import Bounds


def texts_of(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.mark.parametrize(
    ("model", "least"), [("questions", 10), ("replies-number", 7), ("replies-sky", 3)]
)
def test_in_a_column_no_text_overlaps_another_or_leaves_the_picture(model, least):
    picture = ariel_core.load(model, dim=2).map()._picture(width=320)
    texts, whole = [*picture.sentences, *picture.texts], Bounds(0, 0, 320, picture.height)
    assert len(picture.sentences) >= least
    assert all(whole.encloses(text.bounds) and text.size >= 9 for text in texts)
    assert [(a, b) for a, b in combinations(texts, 2) if a.bounds.overlaps(b.bounds)] == []


def test_the_painted_area_is_the_probability_and_the_key_gives_it(tmp_path):
    view = ariel_core.load("abc", dim=2).map().paint(starts=["AB", "B"])
    picture = view._picture(width=1000)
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


def saying(word):
    return ariel_core.from_function(lambda p: [int(not p), len(p)], [word]).map()


def test_each_format_is_what_its_name_says_whatever_the_users_settings(tmp_path):
    with matplotlib.rc_context({"text.usetex": True, "savefig.bbox": "tight"}):
        for name in ("a.png", "a.svg", "a.pdf", "b.pdf"):
            saying(r"$\привет$").save(tmp_path / name, width=320)
    with Image.open(tmp_path / "a.png") as image:
        assert (image.format, image.width) == ("PNG", 640)
    assert any(r"$\привет$" in text for text in texts_of(tmp_path / "a.svg"))
    pdf = (tmp_path / "a.pdf").read_bytes()
    assert pdf.startswith(b"%PDF")
    assert pdf == (tmp_path / "b.pdf").read_bytes()


def test_a_letter_that_no_font_has_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "family_with", lambda letter: None if letter == "茶" else "Any")
    with pytest.warns(ArielWarning, match="No font on this machine has '茶'"):
        saying("茶").save(tmp_path / "a.png")
    assert "茶" in saying("茶")._repr_mimebundle_()[0]["image/svg+xml"]


@pytest.mark.slow
def test_matplotlib_is_imported_only_for_a_picture(tmp_path):
    script = (
        "import ariel_core, sys; ariel_core.load('abc').map().save('a.html'); "
        "sys.exit('matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)


def test_a_text_with_two_spellings_has_not_changed_between_equal_models():
    language = ariel_core.load("replies-fruit").language
    whole = ariel_core.load("replies-fruit", dim=2).map()._view
    regions = contents_of(language, whole, (600, 400)).regions
    add_changes(regions, language, language, is_second=False)
    changes = [r["change"] for r in regions if r["kind"] == "sentence" and "change" in r]
    assert len(changes) > 50
    assert changes == pytest.approx([0] * len(changes), abs=1e-9)
