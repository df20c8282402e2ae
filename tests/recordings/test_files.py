"""A recording's folder, whole and damaged."""

import gzip
import io
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import safetensors.numpy

import ariel_core
from ariel_core import ArielError
from ariel_core.bundled import GALLERY
from ariel_core.models import archive
from ariel_core.models.folder import CARD, CUTS


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(GALLERY / "replies-number", tmp_path / "copy")


def change(name, how):
    def damage(folder):
        arrays = safetensors.numpy.load(gzip.decompress((folder / CUTS).read_bytes()))
        arrays[name] = np.ascontiguousarray(how(arrays[name].copy()))
        (folder / CUTS).write_bytes(gzip.compress(safetensors.numpy.save(arrays), 1))

    return damage


def put(name, index, value):
    return change(name, lambda array: array.put(index, value) or array)


def write(make):
    return lambda folder: (folder / CUTS).write_bytes(make((folder / CUTS).read_bytes()))


def edit(**fields):
    def damage(folder):
        (folder / CARD).write_text(json.dumps(json.loads((folder / CARD).read_bytes()) | fields))

    return damage


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda folder: (folder / CUTS).unlink(), "cuts.safetensors.gz cannot be read"),
        (write(lambda content: content[:-100]), "cannot be read"),
        (write(lambda content: content[:-6] + b"\0" + content[-5:]), "cannot be read"),
        (write(lambda _: gzip.compress(b"{}")), "cannot be read"),
        (write(lambda _: gzip.compress(bytes(10**7), 1) * 1000), "unpacks to over 100 MB"),
        (write(lambda _: bytes(50_000_001)), "over the limit of 50 MB"),
        (write(lambda _: (GALLERY / "replies-fruit" / CUTS).read_bytes()), "another recording"),
        (change("weights", lambda array: array.astype(float)), "other arrays"),
        (change("gaps", lambda array: array[1:]), "do not fit together"),
        (change("slab_counts", lambda array: np.resize(array, 50_001)), "over 50,000 prefixes"),
        (change("tokens", lambda array: array[::-1]), "out of order"),
        (put("tokens", -1, 10**6 + 1), "unknown"),
        (put("weights", 0, 0), "out of range"),
        (put("weights", 0, 2**62), "out of range"),
        (put("gaps", 0, -1), "out of range"),
        (put("tail_counts", 0, 2**30), "out of range"),
        (put("corrections", 0, np.nan), "out of range"),
        (put("parents", 3, 9), "has no slab"),
        (put("last_tokens", 0, 2), "has no slab"),
        (put("end", 0, 2), "table of tokens"),
        (put("ids", 0, -1), "table of tokens"),
        (edit(max_length=2), "has no slab"),
        (edit(origin={}), "origin.source: Field required"),
        (edit(vocabulary={"classes": [{"name": "", "words": ["a"]}]}), "not in the vocabulary"),
        (edit(format=99), "Upgrade"),
    ],
)
def test_damage_is_named(folder, damage, message):
    damage(folder)
    with pytest.raises(ArielError, match=message):
        ariel_core.load(folder)


def test_it_goes_through_a_zip_file(folder, tmp_path):
    archive.unpack(io.BytesIO(archive.pack(folder)), tmp_path)
    assert ariel_core.load(tmp_path).recording == ariel_core.load(folder).recording


def test_reading_one_needs_neither_torch_nor_the_hub(tmp_path):
    script = """
import sys
sys.modules.update(dict.fromkeys(["torch", "transformers", "huggingface_hub", "openai"]))
import ariel_core
space = ariel_core.load("replies-number", dim=2, temperature=0.5, top_p=0.9)
space.map().save("map.html")
print(space.decode(space.encode(["7"])))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).strip() == b"['7']"
