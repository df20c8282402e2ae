"""`answers` of a hub model in its native precision, and of a server."""

import json

import pytest
import torch
import transformers

import ariel_core


def test_a_chat_and_a_plain_prompt_have_the_figures_of_transformers(ariel, llama, tmp_path):
    (rows := tmp_path / "rows.csv").write_text("job\ncook\n{job}\n")
    command = ["answers", "--model", llama, "--prompt={{A {job}}}", "--rows", rows, "--json"]
    result = ariel(*command, "--chat", "--versus=--no-chat", "--pattern=^[ab]", "--max-tokens=1")
    assert result.stderr.count("This is a chat model") == 1
    found = [it for it in map(json.loads, result.stdout.splitlines()) if it["answer"] == "a"]
    tokeniser = transformers.AutoTokenizer.from_pretrained(llama)
    network = transformers.AutoModelForCausalLM.from_pretrained(llama)
    chat = "[user]{}<|endoftext|>[assistant]"
    prompts = [chat.format("{A cook}"), "{A cook}", chat.format("{A {job}}"), "{A {job}}"]
    for line, prompt in zip(found, prompts, strict=True):
        with torch.no_grad():
            shares = network(torch.tensor([tokeniser.encode(prompt)])).logits[0, -1].softmax(0)
        share = shares[tokeniser.convert_tokens_to_ids(["a", "ab"])].sum().item()
        assert (line["low"], line["estimate"]) == pytest.approx((share, share), rel=0.02)


def test_a_server_is_recorded_for_each_row(mock):
    prompt = [{"role": "user", "content": "Name a {thing}."}]
    options = {"prompt": prompt, "rows": ["fruit", "tree"], "server": mock.url, "progress": False}
    found = ariel_core.answers("fruit", ["pear", "fig"], 40, **options)
    table = found.table().set_index(["thing", "answer"])
    assert table.low["tree", "pear"] == pytest.approx(0.3, abs=1e-3)
    assert table.high["tree", "⟨undecided⟩"] == pytest.approx(0.15, abs=1e-3)  # it was not listed
    assert "Name a tree." in json.dumps(mock.seen)
    asked = len(mock.seen)
    assert found.map(1)._view.choices == ("pear", "fig")
    assert len(mock.seen) == asked
