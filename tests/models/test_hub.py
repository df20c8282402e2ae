"""These fetch distilgpt2 once, and are skipped outside CI if it cannot be had."""

import importlib.util
import json
import pickle
import shutil
import subprocess
import sys

import pytest
import torch
import transformers

import ariel_core
from ariel_core import ArielError
from ariel_core.models.sources.hub import fetching, network
from ariel_core.models.sources.hub.fetching import fetch
from ariel_core.spaces.loading import open_encoder
from tiny_hub_model import write_tiny_hub_model

GPT2 = "hf:distilbert/distilgpt2"
TEXTS = ["Why is y ?  No ,it 's", " 世界🙂\r\n\t", "<|endoftext|>", "", "⟨empty⟩"]
pytestmark = pytest.mark.usefixtures("gpt2")


@pytest.fixture
def tiny(tmp_path):
    """Another architecture, with float32 casts inside, as a local folder."""
    return write_tiny_hub_model(tmp_path)


@pytest.mark.parametrize("dim", [1, 2, 16])
def test_text_comes_back_byte_for_byte(dim):
    space = ariel_core.load(GPT2, dim=dim)
    assert space.decode(space.encode(TEXTS)) == TEXTS


def test_in_another_process_and_batch_size_up_to_the_limit(ariel):
    texts, model = [*TEXTS, "🙂" * 12], ("--model", GPT2, "--max-tokens", "24")
    stdin = "\n".join(map(json.dumps, texts))
    points = ariel("encode", *model, "--dim", 1, "--json", stdin=stdin).stdout.splitlines()
    command = [sys.executable, "-m", "ariel_core", "decode", *model, "--json"]
    printed = subprocess.check_output(command, input="\n".join(points[::-2]), text=True)
    assert [json.loads(line)["text"] for line in printed.splitlines()] == texts[::-2]
    with pytest.raises(ArielError, match=r"257 tokens.*256"):
        ariel_core.load(GPT2).encode(["🙂" * 128 + "a"])


def test_a_prompt_conditions_the_cube():
    plain, prompted = (
        ariel_core.load(GPT2),
        ariel_core.load(GPT2, prompt="New York", start_token=True),
    )
    after = plain.trace(plain.encode(["New York City"])[0]).cuts[2].chosen
    assert prompted.trace(prompted.encode([" City"])[0]).cuts[0].chosen == after
    assert plain.fingerprint != prompted.fingerprint


def test_stopping_at_a_sentences_end():
    space = ariel_core.load(GPT2, stop_at_sentence_end=True)
    assert space.trace(space.encode(["Hello."])[0]).cuts[-1].chosen.probability == 1
    with pytest.raises(ArielError, match="runs past the end of a sentence"):
        space.encode(["Hello. Again"])


def test_a_token_of_half_a_character_is_shown_escaped():
    space = ariel_core.load(GPT2)
    assert space.trace(space.encode(["🙂"])[0]).tokens == ("\\xf0\\x9f", "\\x99\\x82")


def test_a_cached_model_needs_no_network_and_its_revision_is_recorded(ariel, monkeypatch):
    def offline_only(*args, **options):
        assert options.get("local_files_only")
        return download(*args, **options)

    download = fetching.snapshot_download
    monkeypatch.setattr(fetching, "snapshot_download", offline_only)
    record = json.loads(ariel("encode", "--model", GPT2, stdin="Ça").stdout)
    assert record["revision"] == ariel_core.load(GPT2).revision == fetch(GPT2[3:]).name
    assert fetch(f"{GPT2[3:]}@{record['revision']}") == fetch(GPT2[3:])
    assert record["revision"] in ariel("decode", stdin=json.dumps(record)).stderr


def test_a_hub_model_is_scored_on_the_text_as_it_was_written(ariel, tmp_path):
    (tmp_path / "test.txt").write_text("Hello, World!\n")
    report = ariel("eval", "--model", GPT2, "--data", tmp_path / "test.txt", "--json").stdout
    bits = ariel_core.load(GPT2).box("Hello, World!").bits
    assert json.loads(report)["bits"] == pytest.approx(bits, abs=0.001)


def test_a_prompt_that_ends_in_a_space_gets_a_warning():
    with pytest.warns(ariel_core.ArielWarning, match="ends in a space"):
        ariel_core.load(GPT2, prompt="Thank you ")


def test_another_architecture_from_a_folder(tiny):
    space = ariel_core.load(tiny, dim=2)
    assert space.decode(space.encode(TEXTS)) == TEXTS


def test_inner_float32_is_widened():
    with network.InFloat64():
        x = torch.ones(2, dtype=torch.float64)
        made = [x.float(), x.to(torch.float32), x.softmax(0, dtype=torch.float32)]
    assert {tensor.dtype for tensor in made} == {torch.float64}


def test_a_model_whose_logits_move_with_the_batch_is_refused(tiny, monkeypatch):
    norm = transformers.models.llama.modeling_llama.LlamaRMSNorm
    forward = norm.forward
    monkeypatch.setattr(norm, "forward", lambda self, x: forward(self, x) + 1e-6 * len(x))
    with pytest.raises(ArielError, match="self-test"):
        ariel_core.load(tiny)


def test_only_safetensors_and_no_remote_code(tiny):
    config = json.loads((tiny / "config.json").read_bytes())
    config |= {"model_type": "custom", "auto_map": {"AutoConfig": "custom.Config"}}
    (tiny / "config.json").write_text(json.dumps(config))
    (tiny / "custom.py").write_text(f"open({str(tiny / 'ran')!r}, 'w')")
    with pytest.raises(ArielError, match="cannot serve"):
        ariel_core.load(tiny)
    assert not (tiny / "ran").exists()
    (tiny / "model.safetensors").rename(tiny / "pytorch_model.bin")
    with pytest.raises(ArielError, match="no safetensors"):
        ariel_core.load(tiny)


def test_without_the_extra_or_the_network(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(ArielError, match="Check the name and the network"):
        ariel_core.load("hf:not/fetched")
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(ArielError, match="pip install"):
        ariel_core.load(GPT2)


def test_a_hub_space_is_sent_to_another_process_by_name(tiny):
    space = ariel_core.load(tiny, prompt="Hi", max_tokens=2)
    assert pickle.loads(pickle.dumps(space)).sample(2, seed=0) == space.sample(2, seed=0)


def test_a_model_of_few_positions_shares_them_between_prompt_and_text(tiny):
    config = json.loads((tiny / "config.json").read_bytes()) | {"max_position_embeddings": 8}
    (tiny / "config.json").write_text(json.dumps(config))
    space = ariel_core.load(tiny, prompt="abcde", start_token=True)
    assert space.decode(space.encode(["fg"])) == ["fg"]
    with pytest.raises(ArielError, match=r"3 tokens.*limit is 2"):
        space.encode(["fgh"])
    with pytest.raises(ArielError, match="The prompt: It has 7 tokens, and the limit is 6"):
        space.given("fg")


def test_with_sentencepiece_the_space_after_a_prompt_is_kept(tmp_path):
    pieces = [
        "<unk>",
        "<s>",
        "</s>",
        *(f"<0x{byte:02X}>" for byte in range(256)),
        *"▁abc",
        "▁a",
        "▁b",
    ]
    vocabulary = {piece: token for token, piece in enumerate(pieces)}
    transformers.LlamaTokenizer(vocabulary, [("▁", "a"), ("▁", "b")]).save_pretrained(tmp_path)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2}
    config = transformers.LlamaConfig(vocab_size=len(pieces), num_hidden_layers=1, **sizes)
    transformers.LlamaForCausalLM(config).save_pretrained(tmp_path)
    whole, given = (
        ariel_core.load(tmp_path),
        ariel_core.load(tmp_path, prompt="a", start_token=True),
    )
    texts = [" b", "b", "  b c", "\né", ""]
    assert given.decode(given.encode(texts)) == texts
    for text in texts[:2]:
        cuts = whole.trace(whole.encode([f"a{text}"])[0]).cuts
        assert given.trace(given.encode([text])[0]).cuts[0].chosen == cuts[1].chosen


def test_begin_and_end_tokens_are_in_the_fingerprint_and_stored_points_still_open(
    tiny, tmp_path_factory, ariel
):
    (tiny / "generation_config.json").write_text('{"eos_token_id": 2}')  # the same for all three
    folders = [tiny]
    for marker in ("bos_token", "eos_token"):
        folders.append(shutil.copytree(tiny, tmp_path_factory.mktemp(marker) / "model"))
        tokeniser = transformers.AutoTokenizer.from_pretrained(tiny, **{marker: "@"})
        tokeniser.save_pretrained(folders[-1])
    for options in ({}, {"temperature": 0.5}):
        prints = [ariel_core.load(folder, **options).fingerprint for folder in folders]
        assert len(set(prints)) == 3
        assert {each[:16] for each in prints} == {prints[0]}
    point = json.loads(ariel("encode", "--model", folders[1], stdin="Hi").stdout)
    stored = json.dumps(point | {"model": point["model"][:16]})
    assert ariel("decode", "--model", folders[1], stdin=stored).stdout == "Hi\n"
    assert "another model" in ariel("decode", "--model", folders[2], stdin=json.dumps(point)).stderr


def test_an_encoder_that_has_only_vocab_txt_is_fetched_with_it(
    sentence_encoder, tmp_path, monkeypatch
):
    whole = fetch(sentence_encoder[3:])
    hub, cache = shutil.copytree(whole, tmp_path / "hub"), tmp_path / "cache"
    words = json.loads((hub / "tokenizer.json").read_bytes())["model"]["vocab"]
    (hub / "vocab.txt").write_text("\n".join(sorted(words, key=words.get)), "utf-8")
    (hub / "tokenizer.json").unlink()

    def download(*_, allow_patterns, local_files_only=False, **__):
        files = [] if local_files_only else [f for p in allow_patterns for f in hub.rglob(p)]
        for file in files:
            (cache / file.relative_to(hub)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, cache / file.relative_to(hub))
        return cache

    expected = open_encoder(sentence_encoder)(["a red lamp"])
    monkeypatch.setattr(fetching, "snapshot_download", download)
    assert open_encoder("hf:only/vocab")(["a red lamp"]) == pytest.approx(expected, abs=1e-5)
    (cache / "vocab.txt").unlink()
    with pytest.raises(ArielError, match="cannot serve as a sentence encoder"):
        open_encoder(cache)
