"""A hub model, live or recorded, against a plain pass or `generate` of `transformers`."""

import json
import os
import pickle
import subprocess
import sys

import pytest
import torch
import transformers
from tokenizers.processors import TemplateProcessing

import ariel_core
from ariel_core import ArielWarning
from ariel_core.models.sources.hub.fetching import fetch

OTHER_END = 5


def first_cut(space):
    weights = space.language.model.start()[0][0]
    return torch.from_numpy(weights / weights.sum())


def generated(folder, prompt, tokens=1, **sampling):
    """The probabilities from which `generate` draws the last of so many tokens."""
    is_pair = transformers.AutoConfig.from_pretrained(folder).is_encoder_decoder
    auto = transformers.AutoModelForSeq2SeqLM if is_pair else transformers.AutoModelForCausalLM
    inputs = transformers.AutoTokenizer.from_pretrained(folder)(prompt, return_tensors="pt")
    asked = {"output_scores": True, "return_dict_in_generate": True, "top_k": 0} | sampling
    output = auto.from_pretrained(folder).generate(
        **inputs, max_new_tokens=tokens, do_sample=True, forced_eos_token_id=None, **asked
    )
    return output.scores[-1][0].double().softmax(0)


def distance(ours, theirs):
    return (ours - theirs).abs().sum().item() / 2


def add_around(folder, template):
    tokeniser = transformers.AutoTokenizer.from_pretrained(folder).backend_tokenizer
    tokeniser.post_processor = TemplateProcessing(template, special_tokens=[("S", 7), ("E", 0)])
    fast = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokeniser, eos_token="<|endoftext|>"
    )
    fast.save_pretrained(folder)


@pytest.mark.parametrize("temperature", [0.2, 1.0, 2.0, 10.0])
def test_a_prompt_and_a_temperature_act_as_in_generate(gpt2, temperature):
    name, prompt = "distilbert/distilgpt2", "The doctor said that"
    ours = first_cut(ariel_core.load(f"hf:{name}", prompt=prompt, temperature=temperature))
    assert distance(ours, generated(fetch(name), prompt, temperature=temperature)) < 0.004


def test_a_start_token_is_added_by_the_tokeniser_or_on_request(tiny):
    folder = tiny(template=None)
    asked_for = first_cut(ariel_core.load(folder, prompt="cab", start_token=True))
    assert distance(asked_for, generated(folder, "<|endoftext|>cab")) < 0.004
    assert distance(asked_for, generated(folder, "cab")) > 0.05
    add_around(folder := tiny(template=None), "S $A")
    assert (
        distance(first_cut(ariel_core.load(folder, prompt="cab")), generated(folder, "cab")) < 0.004
    )


@pytest.mark.parametrize("shaping", [{}, {"temperature": 3.0}, {"top_k": 200}], ids=str)
def test_a_string_ends_at_any_of_the_models_end_tokens(tiny, record, shaping):
    folder = tiny(template=None, eos_token_id=[0, OTHER_END], initializer_range=0.1)
    space = ariel_core.load(folder, prompt="cab", **shaping)
    theirs = generated(folder, "cab", **shaping)
    expected = pytest.approx(theirs[[0, OTHER_END]].sum().item(), rel=0.01)
    assert theirs[OTHER_END] > 0
    assert float(space.box("").volume) == expected == float(record(space, steps=1).box("").volume)
    plain = record(folder, prompt="cab", steps=1).language
    if shaping:
        shaped = plain.reshaped(space.language.shaping)
        (weights,), _ = shaped.model.start()
        low, high = (
            row[plain.model.end] for row in shaped.share_bounds((), weights / weights.sum())
        )
        assert low <= space.box("").volume <= high
    assert first_cut(ariel_core.load(folder, prompt="cab", borders=1))[OTHER_END] > 0


def test_an_encoder_and_a_decoder_begin_as_in_generate(tiny, record):
    sizes = {"d_model": 16, "encoder_layers": 1, "decoder_layers": 1, "init_std": 0.5}
    tokens = {"decoder_start_token_id": 0, "pad_token_id": 1, "has_usual_sizes": False}
    add_around(folder := tiny("bart", None, **sizes, **tokens), "S $A E")
    config = transformers.GenerationConfig.from_pretrained(folder)
    config.forced_bos_token_id = 7
    config.save_pretrained(folder)
    part = record(folder, prompt="cab", steps=1)
    cut, ids = part.language.model.cuts[()], part.vocabulary.table.ids
    theirs = generated(folder, "cab", tokens=2)[[ids[token // 2] for token in cut.tokens]]
    assert cut.weights / cut.total == pytest.approx(theirs.numpy(), rel=0.017)


@pytest.mark.slow
def test_rotary_frequencies_are_those_of_torchs_plain_kernel_on_any_cpu(tiny, ariel):
    """With heads of 128 and this base, as in Qwen, the AVX2 kernel has another last bit."""
    folder = tiny(head_dim=128, rope_parameters={"rope_type": "default", "rope_theta": 1e6})
    script = "import torch; print((1 / 1e6 ** (torch.arange(0, 128, 2.0) / 128)).tolist())"
    plain_kernel = os.environ | {"ATEN_CPU_CAPABILITY": "default"}
    expected = json.loads(subprocess.check_output([sys.executable, "-c", script], env=plain_kernel))

    def frequencies(**options):
        space = pickle.loads(pickle.dumps(ariel_core.load(folder, **options)))
        return space.language.model.pretrained.network.model.rotary_emb.inv_freq.tolist()

    assert frequencies() == expected
    assert frequencies(borders=1) == (1 / 1e6 ** (torch.arange(0, 128, 2.0) / 128)).tolist()
    text, model = "cab" * 40, ("--model", folder)
    lines = [ariel("encode", *model, "--dim=1", f"--borders={n}", stdin=text).stdout for n in "12"]
    assert [json.loads(line).get("borders") for line in lines] == [None, 2]
    assert ariel("decode", *model, stdin="".join(lines)).stdout.split() == [text, text]


@pytest.mark.parametrize("is_exact", [False, True])
def test_a_recording_of_an_earlier_format_goes_on_in_its_own_borders(
    tiny, record, tmp_path, is_exact
):
    folder = tiny(template=None)
    first = ariel_core.load(folder, prompt="cab", max_tokens=4, borders=1)
    part = record(first, steps=5, out=tmp_path)
    card = json.loads((tmp_path / "model.json").read_bytes()) | {"format": 3}
    del card["dim"], card["origin"]["borders"]
    card["origin"]["source"] = "space" if is_exact else "network"
    (tmp_path / "model.json").write_text(json.dumps(card))
    given = {"prompt": "cab", "max_tokens": 4}
    with pytest.warns(ArielWarning, match="goes on with version 1"):
        more = record(
            ariel_core.load(folder) if is_exact else folder, **given, steps=30, out=tmp_path
        )
    assert (more.fingerprint, more.recording.steps) == (part.fingerprint, 30)
    assert more.box("").volume == first.box("").volume
