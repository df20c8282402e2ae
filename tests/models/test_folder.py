import json
import shutil

import pytest

import ariel_core
from ariel_core import ArielError
from ariel_core.bundled import PRETRAINED


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(PRETRAINED / "toy", tmp_path / "copy")


def edit(folder, change):
    card = json.loads((folder / "model.json").read_bytes())
    change(card)
    (folder / "model.json").write_text(json.dumps(card))


def first_words(card):
    return card["vocabulary"]["classes"][0]["words"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda f: (f / "model.json").unlink(), "model.json cannot be read"),
        (lambda f: (f / "model.json").write_text("{"), "not JSON"),
        (lambda f: (f / "model.json").write_text("[" * 10**5), "not JSON"),
        (lambda f: (f / "model.json").write_text("[]"), "no format version"),
        (lambda f: (f / "weights.safetensors").unlink(), "weights.safetensors cannot be read"),
        (lambda f: (f / "weights.safetensors").write_bytes(b"cut"), "checksum"),
        (lambda f: edit(f, lambda c: c.update(format=99)), "format 99.*Upgrade"),
        (lambda f: edit(f, lambda c: c.pop("vocabulary")), "vocabulary: Field required"),
        (lambda f: edit(f, lambda c: c.update(max_length=10**9)), "max_length"),
        (lambda f: edit(f, lambda c: c["shape"].update(hidden=4096)), "does not fit"),
        (lambda f: edit(f, lambda c: c["shape"].update(hidden=0)), "shape.hidden: Input should"),
        (lambda f: edit(f, lambda c: c["shape"].update(self=1)), "shape.self: Extra"),
        (lambda f: edit(f, lambda c: c["shape"].update(kind="os:system")), "no kind of model"),
        (lambda f: edit(f, lambda c: c["shape"].update(kind=[])), "no kind of model"),
        (lambda f: edit(f, lambda c: c["shape"].update(kind="mos")), "does not fit"),
        (lambda f: edit(f, lambda c: c.update(shape=[])), "shape: Input should"),
        (lambda f: edit(f, lambda c: first_words(c).pop()), "does not fit"),
        (lambda f: edit(f, lambda c: first_words(c).append("red")), "listed twice"),
    ],
)
def test_damage_is_named(folder, damage, message):
    damage(folder)
    with pytest.raises(ArielError, match=message):
        ariel_core.load(folder)


@pytest.mark.parametrize(
    ("change", "moves_borders"),
    [
        (lambda card: card.update(example="is it red ?"), False),
        (lambda card: card.update(max_length=65), True),
        (lambda card: first_words(card).reverse(), True),
    ],
)
def test_the_fingerprint_follows_the_borders(toy, folder, change, moves_borders):
    edit(folder, change)
    assert (ariel_core.load(folder).fingerprint != toy.fingerprint) == moves_borders


def test_a_card_saved_on_windows(toy, folder):
    card = folder / "model.json"
    card.write_bytes(b"\xef\xbb\xbf" + card.read_bytes().replace(b"\n", b"\r\n"))
    assert ariel_core.load(folder).fingerprint == toy.fingerprint
