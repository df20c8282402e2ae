"""Chat templates, on a small model with random weights and on SmolLM2-135M-Instruct."""

import json
import shutil
import warnings

import pytest
import torch
import transformers

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.coding.weights import to_weights
from ariel_core.models.sources.hub.fetching import fetch

MESSAGES = [{"role": "user", "content": "Name a fruit."}]
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }} {{ m.content }}<|im_end|>{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant{% endif %}"
)
ENDS = [50256, 50258, 7]  # the second is <|im_end|>


@pytest.fixture(scope="module")
def folder(gpt2, tmp_path_factory):
    folder = tmp_path_factory.mktemp("chat")
    tokeniser = transformers.AutoTokenizer.from_pretrained(fetch("distilbert/distilgpt2"))
    tokeniser.add_tokens(["<|im_start|>", "<|im_end|>"], special_tokens=True)
    tokeniser.eos_token, tokeniser.chat_template = "<|im_end|>", TEMPLATE
    tokeniser.save_pretrained(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 2}
    config = transformers.LlamaConfig(
        vocab_size=len(tokeniser),
        num_hidden_layers=1,
        eos_token_id=ENDS,
        initializer_range=0.5,
        **sizes,
    )
    torch.manual_seed(0)
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def plain(folder):
    with warnings.catch_warnings(action="error", category=ArielWarning):
        return ariel_core.load(folder, dim=2)


def test_the_first_tokens_shares_are_those_of_transformers(plain, folder):
    tokeniser = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModelForCausalLM.from_pretrained(folder)
    given = tokeniser.apply_chat_template(MESSAGES, add_generation_prompt=True, return_tensors="pt")
    with torch.no_grad():
        theirs = network(**given).logits[0, -1].softmax(0).numpy()
    theirs[ENDS] = [0, theirs[ENDS].sum(), 0]
    weights = plain.given(MESSAGES).language.model.start()[0][0]
    assert weights / weights.sum() == pytest.approx(theirs, rel=0.016, abs=1e-9)


def test_replies_come_back_and_keep_to_their_limit(plain, folder):
    space = ariel_core.load(folder, dim=2, prompt=MESSAGES, max_tokens=3)
    assert space.fingerprint == plain.given(MESSAGES, max_tokens=3).fingerprint
    assert space.decode(space.encode(["An apple."])) == ["An apple."]
    with pytest.raises(ArielError, match="limit is 3"):
        space.encode(["An apple is one."])


def test_a_real_models_replies_are_not_blank_and_its_fingerprint_is_the_released_one(chat_model):
    space = ariel_core.load(chat_model, dim=2)
    assert all(reply.strip() for reply in space.given(MESSAGES, max_tokens=3).sample(8, seed=0))
    with pytest.warns(ArielWarning, match="chat model"):
        earlier = ariel_core.load(chat_model, prompt="Name a fruit.", borders=1)
    assert earlier.fingerprint == "94b9c91aaacc07d3"
    greeting = space.given([{"role": "user", "content": "Hi"}], max_tokens=90)
    assert greeting.fingerprint == "6837687cedad323d"


def test_a_reply_ends_at_any_of_the_models_end_tokens(plain):
    model = plain.given(MESSAGES).language.model
    first, state = model.start()
    later, nodes = model.step(state, [0], [100])
    for weights, node in [(first[0], state[0]), (later[0], nodes[0])]:
        (apart,) = to_weights(model.pretrained.after([(None, node.tokens)])[0][0][None].copy())
        assert weights[ENDS].tolist() == [0, apart[ENDS].sum(), 0]


def test_a_plain_prompt_is_continued_with_a_hint(plain, folder, ariel):
    with pytest.warns(ArielWarning, match=r"chat model.*prompt=\[\{"):
        plain.given("Name a fruit.")
    with pytest.warns(ArielWarning, match="read as ordinary letters"):
        plain.given("<|im_start|>user")
    options = ("sample", "-n", 1, "--model", folder, "--max-tokens", 1, "--json")
    hint = ariel(*options, "--prompt", "Name a fruit.").stderr
    assert "Warning: This is a chat model" in hint
    assert "For a reply, add --chat." in hint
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


def context_of(space):
    return space.language.model.pretrained.tokeniser.decode(space.language.model.context)


@pytest.fixture
def with_template(folder, tmp_path):
    def load(template, **options):
        shutil.copytree(folder, tmp_path, dirs_exist_ok=True)
        (tmp_path / "chat_template.jinja").write_text(template)
        return ariel_core.load(tmp_path, prompt=MESSAGES, **options)

    return load


def test_a_templates_date_is_pinned_and_its_options_are_passed_on(with_template):
    template = "{{ strftime_now('%d %b %Y') }}{% if enable_thinking is false %} quick{% endif %}"
    usual = with_template(template)
    other = with_template(
        template, template_options={"enable_thinking": False, "today": "2025-03-01"}
    )
    assert (context_of(usual), context_of(other)) == ("26 Jul 2024", "01 Mar 2025 quick")
    assert usual.fingerprint != other.fingerprint
    for options, message in [
        ({"enable_thinkin": False}, "no option 'enable_thinkin'"),
        ({"tokenize": False}, "no option 'tokenize'"),
        ({"today": "yesterday"}, "Write the option 'today'"),
        (["enable_thinking"], "a dict of plain values"),
    ]:
        with pytest.raises(ArielError, match=message):
            with_template(template, template_options=options)


def test_template_options_on_the_command_line(with_template, tmp_path, ariel):
    template = "a{% if enable_thinking is false %} quick{% endif %}"
    expected = with_template(template, template_options={"enable_thinking": False}).fingerprint
    options = ["--model", tmp_path, "--chat", "--prompt", "Hi", "--template-option"]
    assert expected in ariel("encode", *options, "enable_thinking=False", stdin="a").stdout


def test_a_last_message_from_the_assistant_begins_the_reply(plain):
    begun = [*MESSAGES, {"role": "assistant", "content": "An"}]
    assert context_of(plain.given(begun)).endswith("<|im_end|><|im_start|>assistant An")
    again = context_of(plain.given([*begun, {"role": "assistant", "content": ""}]))
    assert again.endswith("assistant An<|im_end|><|im_start|>assistant")
    with pytest.warns(ArielWarning, match="ends in a space"):
        plain.given([*MESSAGES, {"role": "assistant", "content": "An "}])


@pytest.mark.parametrize("character", ["\U00040001", "\x04", "\U00080000"])
def test_a_character_that_the_tokeniser_lacks_is_refused(chat_model, character):
    space = ariel_core.load(chat_model)
    with pytest.raises(ArielError, match=f"Message 1.*no token for.*U\\+{ord(character):04X}"):
        space.given([{"role": "user", "content": f"What is {character}?"}])
    assert "ﬁ 世界\t🙂" in context_of(space.given([{"role": "user", "content": "ﬁ 世界\t🙂"}]))
