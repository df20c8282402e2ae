import re

import numpy as np
import pytest

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.comparison import shipped
from ariel_core.comparison.planes.districts import Districts
from ariel_core.comparison.planes.grid import Grid, places_of
from ariel_core.comparison.planes.slices import ANCHORS, through
from ariel_core.comparison.remaking import open_model_set
from ariel_core.grammars.toy.grammar import is_grammatical

THREE = shipped.PLANES["toy-16"]


def plane(spaces, sentences=None, resolution=17, **options):
    return ariel_core.plane(spaces, sentences, resolution=resolution, progress=False, **options)


def own_decode(space, sentences, places):
    """Decode by the three sentences' barycentric weights, with nothing of `plane`."""
    corners = np.vstack([np.transpose(ANCHORS), np.ones(3)])
    weights = np.linalg.solve(corners, np.vstack([np.transpose(places), np.ones(len(places))]))
    codes = weights.T @ np.array(space.encode(sentences), dtype=float)
    is_outside = ((codes < 0) | (codes > 1)).any(axis=1) & isinstance(space, ariel_core.ArielSpace)
    texts = iter(space.decode(codes[~is_outside]))
    return [None if is_out else next(texts) for is_out in is_outside]


class Nearest:
    """An outside encoder, whose plane is the Voronoi diagram of its words."""

    def __init__(self, **codes):
        self.codes = codes

    def encode(self, sentences):
        return [self.codes[text] for text in sentences]

    def decode(self, codes):
        return [min(self.codes, key=lambda w: np.linalg.norm(x - self.codes[w])) for x in codes]


WORDS = Nearest(a=(0.25, 0.25), b=(0.75, 0.25), c=(0.5, 0.75), twin=(0.25, 0.25), far=(1.25, 0.25))


@pytest.fixture(scope="module")
def spaces():
    return open_model_set("toy", 16)


@pytest.fixture(scope="module")
def flat(spaces):
    return plane(spaces, THREE, 33, valid="toy")


def test_places_and_areas_are_those_of_each_spaces_own_decode(spaces, flat):
    places = (
        np.indices((25, 25)).reshape(2, -1).T + np.random.default_rng(0).random((625, 2))
    ) / 25
    table = flat.table()
    assert list(table) == ["name", "text", "area", "valid"]
    for name, space in spaces.items():
        own, rows = own_decode(space, THREE, places), table[table.name == name]
        assert flat.decode(name, places[::6]) == own[::6]
        assert flat.decode(name, ANCHORS) == list(THREE)
        assert rows.valid.tolist() == list(map(is_grammatical, rows.text))
        shares = {text: own.count(text) / 625 for text in rows.text[:3]}
        assert shares == pytest.approx(dict(zip(rows.text[:3], rows.area, strict=False)), abs=0.015)
        texts = [text for text in own if text is not None]
        assert rows.area.sum() == pytest.approx(len(texts) / 625, abs=0.03)
        grammatical = np.mean(list(map(is_grammatical, texts)))
        assert flat.panels[name]["square"]["validShare"] == pytest.approx(grammatical, abs=0.03)
    assert flat.decode("AriEL", [[0, 1]]) == [None]
    assert flat.decode("AE", []) == []


@pytest.mark.parametrize("name", shipped.PLANES)
def test_a_stored_plane_is_that_of_todays_models(name):
    rows, columns = np.random.default_rng(0).integers(shipped.PLANE_SIDE, size=(2, 40))
    places = places_of(rows, columns, shipped.PLANE_SIDE)
    for space_name, space in open_model_set(*shipped.MODEL_SETS[name]).items():
        square = shipped.plane(name)[space_name]["square"]
        cells = np.repeat(square["runs"][::2], square["runs"][1::2]).reshape(square["side"], -1)
        stored = [[*square["texts"], None][i] for i in cells[rows, columns]]
        own = own_decode(space, shipped.PLANES[name], places)
        assert sum(a != b for a, b in zip(stored, own, strict=True)) <= 1


def test_the_grid_finds_curved_borders_with_few_decodes():
    asked = []

    def disc(places):
        asked.append(len(places))
        return ["in" if np.hypot(x - 0.5, y - 0.4) < 0.3 else "out" for x, y in places]

    grid = Grid.of(disc, 129)
    assert sum(asked) < 129**2 / 10
    assert grid.areas[grid.texts.index("in")] == pytest.approx(np.pi * 0.3**2, abs=0.001)


def test_districts_are_shared_and_a_sentence_is_in_the_longest():
    def halves(left, right):
        return Grid.of(lambda places: [left if x < 0.5 else right for x, _ in places])

    districts = Districts([halves("is it", "is the cat"), halves("is the dog", "is it")])
    key = dict(districts.key)
    assert list(key) == ["is it", "is the cat", "is the dog"]
    assert len(set(key.values())) == 3
    assert [districts.hue_of(text) for text in ("is it red", "is item")] == [key["is it"], None]


def test_a_space_of_two_axes_is_seen_whole():
    abc = ariel_core.load("abc", dim=2)
    whole = plane({"AriEL": abc}, resolution=129)
    areas = whole.table().set_index("text").area
    assert areas["AC"] == pytest.approx(1 / 4, abs=0.01)
    assert areas.sum() == pytest.approx(1)
    assert whole.decode("AriEL", [[0.4, 0.5]]) == ["ABC"]
    assert whole.table().valid.isna().all()
    with pytest.raises(ArielError, match="AriEL has d = 3, not 2, so it cannot be seen whole"):
        plane({"AriEL": abc.resized(3)})


def test_an_outside_encoder_has_the_areas_worked_by_hand():
    with pytest.warns(ArielWarning, match="mute has no `decode`"):
        found = plane({"mine": WORDS, "mute": WORDS.encode}, [*"abc"], 65, valid=lambda s: s != "a")
    # A's cell is the left half below its border with C, which falls from 0.6875 to 0.4375.
    area = found.table().set_index("text").area["a"]
    assert area == pytest.approx(0.5 * (0.6875 + 0.4375) / 2, abs=0.01)
    assert re.search(r"Valid area +7\d", repr(found))


def test_a_sentence_that_does_not_come_back_is_marked():
    found = plane({"mine": WORDS}, ["b", "twin", "c"])
    assert "B comes back as 'a'" in repr(found)
    assert "B comes back as “a”" in [each.text for each in found.figure().layout.annotations]


def test_the_figure_writes_each_districts_name_within_it():
    notes = plane({"mine": WORDS}, [*"abc"], 33).figure().layout.annotations
    names = [note for note in notes if note.bgcolor and note.font.weight == "bold"]
    assert sorted(note.text for note in names) == ["A", "B", "C"]
    for note in names:
        assert WORDS.decode(np.array([[note.x, note.y]])) == [note.text.lower()]


def test_a_box_too_thin_for_a_float_is_still_read_at_its_anchor(toy):
    long = "is the object a dark slate gray , light sea green and medium spring green lamp ?"
    three = [f"{'lamp ' * 12}?", long, THREE[0]]
    part = through("AriEL", ariel_core.ArielSpace(toy, 2), three)
    assert (part.decode(np.array(ANCHORS)), part.lost) == (three, [])


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        (["a", "b", "a"], "Sentences A and C both read 'a'"),
        (["c", "a", "twin"], "Sentences B and C lie at one point in mine"),
        (["a", "b", "far"], "lie on one line in mine"),
        (["a", "b", "unknown"], "mine: The encoder raised"),
        (["a", "b"], "three sentences, not 2"),
        ("abc", "Give a list of sentences"),
        (["a", "b", 3], "Sentence 3"),
        (None, "mine needs `sentences`"),
    ],
)
def test_sentences_that_span_no_plane_get_a_message(sentences, message):
    with pytest.raises(ArielError, match=message):
        plane({"mine": WORDS}, sentences)


def test_other_bad_input(spaces, flat, tmp_path):
    ariel = {"AriEL": spaces["AriEL"]}
    for call, message in [
        (lambda: plane(ariel, [*THREE[:2], "Is it RED?"]), "A and C both read 'is it red ?"),
        (lambda: plane(ariel, [*THREE[:2], "quokka"]), "Sentence C, in AriEL: .* not know"),
        (lambda: plane({"line": spaces["AriEL"].resized(1)}, THREE), "line has one axis"),
        (lambda: plane(ariel, THREE, 100), "The resolutions are 17, 33"),
        (lambda: flat.decode("GAN", [[0, 0]]), "no space 'GAN' here, only AriEL, AE"),
        (lambda: flat.decode("AE", [[0, 2]]), "not a number from 0 to 1"),
        (lambda: flat.save(tmp_path / "a.gif"), "cannot be written as '.gif'"),
        (lambda: flat.figure(width=50), "The width in pixels"),
    ]:
        with pytest.raises(ArielError, match=message):
            call()


def test_the_command_writes_a_figure_whose_text_stays_text(ariel, tmp_path):
    ariel_core.train(["$a$ <b>", "c & d", "c e"], progress=False).save(tmp_path / "odd")
    out = tmp_path / "planes.svg"
    command = ["plane", "$a$ <b>", "c & d", "c e", "--model", tmp_path / "odd", "abc", "--out", out]
    assert "in abc: This model does not know" in ariel(*command, "--resolution=17").output
    command.remove("abc")
    assert re.match(r"odd\n  Sentences +≥ \d", ariel(*command, "--resolution=17").stdout)
    assert "c &amp; d" in out.read_text()
    assert "already exists" in ariel(*command).output
    assert "Give three sentences" in ariel("plane", "is it red ?").output
