import io
import zipfile

import pytest

from ariel_core import ArielError
from ariel_core.bundled import PRETRAINED
from ariel_core.models import archive
from ariel_core.spaces.loading import open_folder


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in files.items():
            packed.writestr(name, text)
    return content


def test_a_model_survives_the_trip(toy, tmp_path):
    archive.unpack(io.BytesIO(archive.pack(PRETRAINED / "toy")), tmp_path)
    assert open_folder(tmp_path).fingerprint == toy.fingerprint


def test_only_the_models_files_come_out_and_only_into_the_folder(tmp_path):
    (tmp_path / "m").mkdir()
    archive.unpack(zipped({"../model.json": "{}", "config.json": "{}"}), tmp_path / "m")
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "m", tmp_path / "m/model.json"]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (io.BytesIO(b"text"), "no readable zip"),
        (zipped({"a.txt": ""}), "one model.json"),
        (zipped({"a/model.json": "", "b/model.json": ""}), "one model.json"),
        (zipped({"model.json": " " * 21_000_000}), "over 20 MB"),
    ],
)
def test_bad_zips(tmp_path, file, message):
    with pytest.raises(ArielError, match=message):
        archive.unpack(file, tmp_path)


def test_one_zip_holds_a_model_with_its_rivals_from_any_folder(tmp_path):
    names = ["model.json", "sentences.jsonl", "AE/model.json", "AE/weights.safetensors"]
    file = zipped({f"Downloads/m/{name}": name for name in [*names, "GAN/model.json"]})
    archive.unpack(file, tmp_path)
    with zipfile.ZipFile(io.BytesIO(archive.pack(tmp_path))) as again:
        assert {name: again.read(name).decode() for name in again.namelist()} == {
            n: n for n in names
        }
