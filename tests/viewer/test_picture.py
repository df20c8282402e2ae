"""A map as a figure for a paper."""

import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from PIL import Image

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.viewer.picture import files
from ariel_core.viewer.picture.contents import add_changes, contents_of
from ariel_core.viewer.picture.paints import of_alternative


def texts_of(path):
    return [each.text for each in ElementTree.parse(path).iterfind(".//{*}text")]


def drawn(view, width):
    picture = view._picture(width=width)
    return picture.figure, picture.frames[0]


def area_of(boxes, frame):
    corners = boxes.get_path().vertices.reshape(-1, 5, 2)
    return ((corners[:, 2] - corners[:, 0]) / frame.size).prod(axis=1).sum()


@pytest.mark.parametrize(
    ("model", "least"), [("questions", 7), ("replies-number", 7), ("replies-sky", 1)]
)
def test_in_a_column_no_text_overlaps_another_or_leaves_the_picture(model, least):
    figure = ariel_core.load(model, dim=2).map()._picture(width=320).figure
    files.to_file(figure, "png")  # which chooses the fonts
    texts = figure.axes[0].texts
    with matplotlib.rc_context({"text.hinting": "no_hinting"}):
        renderer = FigureCanvasAgg(figure).get_renderer()
        boxes = [text.get_window_extent(renderer).padded(-0.01) for text in texts]
    assert sum(text.get_label() == "sentence" for text in texts) >= least
    assert min(text.get_size() for text in texts) >= 9 * files.POINTS_PER_PIXEL
    assert all(figure.bbox.contains(*box.p0) and figure.bbox.contains(*box.p1) for box in boxes)
    assert [(a, b) for a, b in combinations(boxes, 2) if a.overlaps(b)] == []


def test_labels_are_few_and_lie_in_their_own_districts():
    space = ariel_core.load("questions", dim=2)
    figure, frame = drawn(space.map(), 640)
    regions = contents_of(space.language, space.map()._view, (200, 150)).regions
    districts = {r.get("text"): r["rect"] for r in regions if r["level"] == 1}
    labels = [text for text in figure.axes[0].texts if text.get_label() == "sentence"]
    assert 12 <= len(labels) <= 22
    assert {label.get_text().split()[0] for label in labels} >= {"how", "is", "what"}
    files.to_file(figure, "png")  # which chooses the fonts
    renderer = FigureCanvasAgg(figure).get_renderer()
    for label in labels:
        left, right, *_ = districts[label.get_text().split()[0]]
        low, high = (label.get_window_extent(renderer).intervalx - frame.x0) / frame.width
        assert left - 0.01 <= low < high <= right + 0.01


def test_the_painted_area_is_the_probability_and_the_key_gives_it(tmp_path):
    view = ariel_core.load("abc", dim=2).map().paint(starts=["AB", "B"])
    figure, frame = drawn(view, 1000)
    for i, share in enumerate([0.15, 0.4]):
        patches = figure.axes[0].patches
        boxes, _in_the_key = (p for p in patches if to_hex(p.get_facecolor()) == of_alternative(i))
        assert area_of(boxes, frame) == pytest.approx(share, abs=0.005)
    view.save(tmp_path / "map.svg", title="<Letters> & \x00more")
    assert {"<Letters> & more", "Starts with", "AB: 15%", "B: 40%"} <= set(
        texts_of(tmp_path / "map.svg")
    )
    with pytest.raises(ArielError, match="cannot say"):
        view.paint(contains="D")


@pytest.mark.parametrize(
    ("choices", "shares", "key"),
    [
        (["C", "B"], [0.25, 0.55], ["B", "55%", "C", "25%", "(none of these)", "20%"]),
        (None, [0.25, 0.15], ["AC", "25%"]),
    ],
)
def test_an_answer_has_one_colour_and_a_bar_in_the_key(choices, shares, key):
    """Only AC names C first. A and AA name neither, and the other five name B."""
    figure, frame = drawn(ariel_core.load("abc", dim=2).map().colour_by_answer(choices), 1000)
    lengths = []
    for i, share in enumerate(shares):
        patches = figure.axes[0].patches
        boxes, bar = (p for p in patches if to_hex(p.get_facecolor()) == of_alternative(i))
        assert area_of(boxes, frame) == pytest.approx(share, abs=0.01)
        lengths.append(np.ptp(bar.get_path().vertices[:4, 0]) / share)
    assert lengths[0] == pytest.approx(lengths[1])
    below = [text.get_text() for text in figure.axes[0].texts if text.xy[1] < frame.y0 - 20]
    assert below[: len(key)] == key


def test_a_recording_opens_by_answer_and_its_undecided_part_is_a_bar():
    view = ariel_core.load("replies-coin", dim=2).map()
    texts = [note.text for note in view.figure().layout.annotations]
    assert [texts[texts.index(name) + 1] for name in ("heads", "(undecided)")] == ["≥ 42%", "34.6%"]
    with pytest.raises(ArielError, match="twice"):
        view.colour_by_answer(["heads", "Heads"])


def test_a_recording_with_no_finished_text_keeps_the_colours_of_its_districts():
    cut_short = ariel_core.load("abc", dim=2, max_tokens=1)
    figure = ariel_core.record(cut_short, progress=False).map().figure()
    assert "Bits (fewer is likelier)" in [note.text for note in figure.layout.annotations]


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


def test_each_text_is_written_in_the_fonts_that_it_needs():
    figure = saying("✗")._picture().figure
    assert "✗" in files.to_file(figure, "svg").decode()
    (label,) = (text for text in figure.axes[0].texts if text.get_text() == "✗")
    assert files.family_with("✗") in label.get_fontfamily()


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
