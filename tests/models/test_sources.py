"""A new source of models needs one function and one entry in `SOURCES`."""

from fractions import Fraction

import numpy as np
import pytest

import ariel_core
from ariel_core.models.card import fingerprint_of
from ariel_core.models.sources import SOURCES
from ariel_core.models.text_model import TextModel
from ariel_core.text.listed import ListedWords


class Die:
    """Each face is as likely as the end, whatever came before."""

    end, max_length = 0, 3

    def __init__(self, faces):
        self.weights = np.ones((1, faces + 1), dtype=np.int64)

    def start(self):
        return self.weights, None

    def step(self, state, rows, tokens):
        return self.weights.repeat(len(rows), axis=0), None


def open_die(name):
    faces = name.split(",")
    vocabulary = ListedWords([ariel_core.END, *faces])
    return TextModel(Die(len(faces)), vocabulary, fingerprint_of("die", faces), name="a die")


@pytest.fixture(autouse=True)
def die(monkeypatch):
    monkeypatch.setitem(SOURCES, "die", open_die)


def test_it_loads_and_has_a_map_and_probabilities(tmp_path):
    space = ariel_core.load("die:a,b,c", dim=2)
    assert space.box("a b").volume == Fraction(1, 64)
    assert ariel_core.load("die:a,b,c", prompt="a", top_k=2).box("a").volume == Fraction(1, 4)
    space.map().save(tmp_path / "map.svg")
    assert "<svg" in (tmp_path / "map.svg").read_text()
    found = ariel_core.probability(space, contains="a")
    # "a" comes with probability 1/4 + 1/8 + 1/16. Another 1/8 is cut off before it could.
    assert (found.low, found.high) == pytest.approx((7 / 16, 9 / 16))


def test_it_is_recorded_by_its_name(tmp_path):
    ariel_core.record("die:a,b,c", steps=40, out=tmp_path, progress=False)
    part = ariel_core.load(tmp_path)
    assert (part.recording.model, part.box("c a").volume) == ("a die", Fraction(1, 64))


def test_it_refuses_the_options_of_a_hub_model():
    with pytest.raises(ariel_core.ArielError, match="Only a hub model"):
        ariel_core.load("die:a", stop_at_sentence_end=True)


def test_the_commands_take_it(ariel, tmp_path):
    assert ariel("export", "--model", "die:a,b", "--steps", 20, "--out", tmp_path).exit_code == 0
    assert '"a,b"' in (tmp_path / "index.html").read_text("utf-8")
    evaluated = ariel("eval", "--model", "die:a,b", "--samples", 20)
    assert "Samples: 20" in evaluated.stdout
    assert "only figures of samples" in evaluated.stderr


def test_a_mistyped_prefix_is_answered_with_the_known_ones():
    with pytest.raises(ariel_core.ArielError, match="write hf:NAME or die:NAME"):
        ariel_core.load("dei:a")
