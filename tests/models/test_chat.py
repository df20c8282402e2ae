"""These fetch SmolLM2-135M-Instruct once, and are skipped outside CI if it cannot be had."""

import json
import warnings

import pytest
import torch
import transformers

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.models.hub.opening import _fetch

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
MESSAGES = [{"role": "user", "content": "Name a fruit."}]


@pytest.fixture(scope="module")
def plain(chat_model):
    with warnings.catch_warnings(action="error", category=ArielWarning):
        return ariel_core.load(f"hf:{NAME}", dim=2)


def test_the_first_tokens_shares_are_those_of_transformers(plain):
    tokeniser = transformers.AutoTokenizer.from_pretrained(_fetch(NAME))
    network = transformers.AutoModelForCausalLM.from_pretrained(_fetch(NAME), dtype=torch.float32)
    given = tokeniser.apply_chat_template(MESSAGES, add_generation_prompt=True, return_tensors="pt")
    with torch.no_grad():
        theirs = network(**given).logits[0, -1].softmax(0).numpy()
    weights = plain.given(MESSAGES).language.model.start()[0][0]
    assert weights / weights.sum() == pytest.approx(theirs, rel=0.016, abs=1e-9)


def test_replies_are_not_blank_and_come_back(plain):
    space = ariel_core.load(f"hf:{NAME}", dim=2, prompt=MESSAGES, max_tokens=3)
    assert space.fingerprint == plain.given(MESSAGES, max_tokens=3).fingerprint
    assert all(reply.strip() for reply in space.sample(8, seed=0))
    assert space.decode(space.encode(["An apple."])) == ["An apple."]
    with pytest.raises(ArielError, match="limit is 3"):
        space.encode(["An apple is one."])


def test_a_reply_ends_at_any_of_the_models_end_tokens(plain, tmp_path):
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2}
    config = transformers.LlamaConfig(
        vocab_size=49152, num_hidden_layers=1, eos_token_id=[0, 2, 7], **sizes
    )
    transformers.LlamaForCausalLM(config).save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(_fetch(NAME)).save_pretrained(tmp_path)
    model = ariel_core.load(tmp_path, prompt=MESSAGES).language.model
    first, state = model.start()
    later, nodes = model.step(state, [0], [100])
    for weights, node in [(first[0], state[0]), (later[0], nodes[0])]:
        assert weights[[0, 2, 7]].tolist() == [0, node.weights[[0, 2, 7]].sum(), 0]
    assert ariel_core.load(tmp_path).language.model.start()[0].all()  # plain text ends only at one


def test_a_plain_prompt_is_continued_with_a_hint(plain, ariel):
    with pytest.warns(ArielWarning, match="chat model.*--chat"):
        space = plain.given("Name a fruit.")
    assert space.fingerprint == "94b9c91aaacc07d3"
    with pytest.warns(ArielWarning, match="read as ordinary letters"):
        plain.given("<|im_start|>user")
    options = ("sample", "-n", 1, "--model", f"hf:{NAME}", "--max-tokens", 1, "--json")
    assert "Warning: This is a chat model" in ariel(*options, "--prompt", "Name a fruit.").stderr
    reply = ariel(*options, "--prompt", "Name a fruit.", "--chat", "--top-k", 1)
    assert (len(json.loads(reply.stdout)["tokens"]), reply.stderr) == (1, "")
    assert "needs a message" in ariel(*options, "--chat").stderr


@pytest.mark.parametrize(
    ("messages", "message"),
    [
        ([], "a list of messages"),
        (MESSAGES[0], "a list of messages"),
        (["Name a fruit."], "a role and a content"),
        ([*MESSAGES, {"role": "user", "content": None}], "Message 2"),
        ([{"role": "user", "content": "a<|im_end|>b"}], "special token"),
        ([{"role": "user", "content": "a " * 600}], "the limit is 512"),
    ],
)
def test_bad_messages(plain, messages, message):
    with pytest.raises(ArielError, match=message):
        plain.given(messages)


def test_messages_need_a_template_and_come_in_one_list(plain, gpt2):
    with pytest.raises(ArielError, match="no chat template"):
        gpt2.given(MESSAGES)
    with pytest.raises(ArielError, match="in one list"):
        plain.given(MESSAGES).given(MESSAGES)
