"""What `ariel export` refuses and replaces. `browser/test_site.py` uses the site."""

import json
import re
import shutil

import pytest
from safetensors import safe_open

from ariel_core.bundled import PRETRAINED, gallery
from ariel_core.viewer import site


@pytest.fixture(autouse=True)
def without_the_slow_parts(monkeypatch):
    monkeypatch.setattr(site, "GAMES", 1)
    monkeypatch.setattr(site, "stored_pictures", lambda store: {})


def test_a_site_is_replaced_only_on_request_and_other_files_stay(ariel, tmp_path):
    def models():
        return [path.stat().st_size > 500_000 for path in tmp_path.glob("*/*.bin")]

    assert ariel("export", "--out", tmp_path).exit_code == 0
    assert sum(models()) == 2
    (tmp_path / "CNAME").write_text("example.org")
    assert "is not empty" in ariel("export", "--out", tmp_path, "--model", "abc").stderr
    assert sum(models()) == 2
    assert ariel("export", "--out", tmp_path, "--model", "abc", "--force").exit_code == 0
    assert sum(models()) == 0
    assert (tmp_path / "CNAME").read_text() == "example.org"


def test_what_an_interrupted_command_left_is_no_obstacle(ariel, tmp_path):
    site_folder, model_folder = tmp_path / "site", tmp_path / "model"
    (site_folder / "ariel-files").mkdir(parents=True)
    left = [f"ariel-files/{'a' * 16}.bin", "ariel-files/.b.bin.7.draft", ".index.html.7.draft"]
    for name in left:
        (site_folder / name).touch()
    assert ariel("export", "--out", site_folder, "--model", "abc").exit_code == 0
    assert not any((site_folder / name).exists() for name in left)
    (model_folder / ".draft-abcd1234" / "model").mkdir(parents=True)
    assert (
        ariel("train", "-", "--out", model_folder, "--kind=counts", stdin="A cat.").exit_code == 0
    )
    assert [path.name for path in model_folder.iterdir()] == ["model.json"]


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ("toy-ae-16", "no language model"),
        ("nothing", "neither a model folder"),
        ("./toy", "is taken"),
    ],
)
def test_a_model_that_cannot_go_on_a_site_is_named(ariel, tmp_path, monkeypatch, model, message):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(PRETRAINED / "abc", "toy")
    assert message in ariel("export", "--out", "site", "--model", model).stderr
    assert not (tmp_path / "site").exists()


def test_a_model_that_needs_python_is_recorded_and_the_gallery_comes_along(ariel, tmp_path, gpt2):
    models = ["--model", "hf:distilbert/distilgpt2", "--model", "questions-kerbs"]
    prompt = ["--prompt", "Thank you", "--max-tokens", 3, "--steps", 8]
    assert ariel("export", "--out", tmp_path, *models, *prompt).exit_code == 0
    page = (tmp_path / "index.html").read_text("utf-8")
    offers = json.loads(re.search('id="ariel-data">(.*?)</script>', page)[1])["models"]
    assert [offer["name"] for offer in offers] == ["distilgpt2", "questions-kerbs", *gallery()]
    with safe_open(tmp_path / offers[0]["file"], "numpy") as file:
        assert json.loads(file.metadata()["card"])["about"]["recording"]["prompt"] == "Thank you"
    assert "VQA" in offers[1]["credit"]
    assert "only for a hub model" in ariel("export", "--out", tmp_path / "other", *prompt).stderr
