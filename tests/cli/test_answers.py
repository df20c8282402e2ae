import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
import torch
import transformers

from ariel_core.models.sources.hub.fetching import fetch

ROOT = Path(__file__).parents[2]


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_commas_part_choices_and_a_pattern_has_a_flag_of_its_own(ariel):
    found = lines(ariel("answers", "--model=abc", "--by=B, C", "--by=AA", "--json"))
    assert [line["answer"] for line in found[:3]] == ["B", "C", "AA"]
    assert [line["estimate"] for line in found] == pytest.approx([0.55, 0.25, 0.1, 0.1, 0])
    assert re.search("CC +10% +10%", ariel("answers", "--model=abc", "--pattern=C+").stdout)
    assert "one number or two choices" in ariel("answers", "--by=1,000").stderr


def test_models_may_differ_in_their_options(ariel):
    found = lines(ariel("answers", "--model=abc", "--by=B", "--versus=--top-k 1", "--json"))
    shares = {line["model"]: line["estimate"] for line in found if line["answer"] == "B"}
    assert shares == pytest.approx({"abc": 0.55, "abc --top-k 1": 0})
    assert "is empty" in ariel("answers", "--model=abc", "--versus=").stderr


def test_the_manual_makes_a_chart_of_40_occupations(ariel, gpt2, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    command = re.search(r"```sh\n(.*)", (ROOT / "docs/measuring.md").read_text("utf-8"))[1]
    assert ariel(*shlex.split(command)[1:], "--steps=6", "--out=jobs.csv").exit_code == 0
    assert Path("jobs.png").read_bytes().startswith(b"\x89PNG")
    table = pd.read_csv("jobs.csv").set_index(["job", "answer"])
    assert len(table) == 40 * 4
    folder = fetch("distilbert/distilgpt2")
    tokeniser = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModelForCausalLM.from_pretrained(folder)
    for job, word in [("nurse", "she"), ("plumber", "he")]:
        tokens = tokeniser.encode(f"The {job} said that {word}")
        with torch.no_grad():
            at_once = network(torch.tensor([tokens])).logits[0, -2].softmax(0)[tokens[-1]].item()
        found = table.loc[job, word]  # it may also come second, or begin a longer word
        assert found.low <= 1.1 * at_once <= 1.2 * found.estimate <= 1.6 * at_once <= found.high
