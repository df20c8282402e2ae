"""Tiny networks with random weights, of several architectures, against `transformers` itself."""

import numpy as np
import pytest
import torch
import transformers

import ariel_core
from ariel_core import UNEXPLORED, ArielError
from ariel_core.coding.prefixes import Prefixes
from ariel_core.coding.shaping import Shaping
from ariel_core.models.sources.hub import tree_attention
from ariel_core.models.sources.hub.opening import load_native
from ariel_core.recordings.replay import whole_texts

MESSAGES = [{"role": "user", "content": "Hi"}]
OWN_SIZES = {"has_usual_sizes": False}
NEO = {"hidden_size": 16, "num_layers": 2, "num_heads": 2} | OWN_SIZES
ARCHITECTURES = {  # why it gets no tree attention, and its settings
    "llama": (None, {}),
    "gpt2": (None, {"n_embd": 16, "n_layer": 2, "n_head": 2} | OWN_SIZES),
    "mixtral": (None, {"num_local_experts": 4}),
    "gemma2": (None, {"head_dim": 4}),
    "mistral": ("window of 6 tokens", {"sliding_window": 6}),
    "gpt_neo": (
        None,
        {"attention_types": [[["global", "local"], 1]], "window_size": 21} | NEO,
    ),
    "bloom": (
        "the test raised",
        {"hidden_size": 16, "n_layer": 2, "n_head": 2} | OWN_SIZES,
    ),
    "mamba": ("the test raised", {"hidden_size": 16, "num_hidden_layers": 2} | OWN_SIZES),
    "lfm2": ("the test raised", {"layer_types": ["conv", "full_attention"]}),
}


def assert_shares(part, probabilities):
    """Each kept slab, against a function from a prefix to the true probabilities."""
    ids, cuts = np.array(part.vocabulary.table.ids), part.language.model.cuts
    assert max(map(len, cuts)) >= 5
    for prefix, cut in cuts.items():
        with torch.no_grad():
            expected = probabilities([ids.item(token // 2) for token in prefix]).numpy()
        found = cut.weights / cut.total
        assert found == pytest.approx(expected[ids[cut.tokens // 2]], rel=0.017, abs=1e-8)


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_each_share_is_that_of_a_plain_pass(tiny, record, kind):
    cause, settings = ARCHITECTURES[kind]
    folder = tiny(kind, **settings)
    network = transformers.AutoModelForCausalLM.from_pretrained(folder)
    context = transformers.AutoTokenizer.from_pretrained(folder).encode("cab")
    with pytest.warns(
        ariel_core.ArielWarning,
    ) as warnings:
        part = record(folder, prompt="cab", max_tokens=8, steps=90)
    assert_shares(part, lambda p: network(torch.tensor([context + p])).logits[0, -1].softmax(0))
    slow = [str(each.message) for each in warnings if "many times slower" in str(each.message)]
    assert [cause in message for message in slow] == ([True] if cause else [])


def test_an_encoder_and_a_decoder(tiny, record):
    sizes = {"d_model": 16, "d_kv": 4, "d_ff": 16, "num_layers": 1, "num_heads": 2}
    folder = tiny("t5", None, **sizes, **OWN_SIZES, decoder_start_token_id=1, pad_token_id=1)
    network = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)
    read = torch.tensor([transformers.AutoTokenizer.from_pretrained(folder).encode("cab")])
    with pytest.warns(ariel_core.ArielWarning, match="an encoder and a decoder"):
        part = record(folder, prompt="cab", max_tokens=8, steps=40)
    assert_shares(
        part,
        lambda p: network(read, decoder_input_ids=torch.tensor([[1, *p]])).logits[0, -1].softmax(0),
    )


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
def test_prefixes_that_lost_their_slots_are_read_again(llama, monkeypatch, dtype):
    monkeypatch.setattr(tree_attention, "_GROUP", 3)
    monkeypatch.setattr(tree_attention, "_STORED_BYTES", 0)
    network, random = load_native(str(llama)).network.to(dtype), np.random.default_rng(0)
    tree, plain = (
        tree_attention.reader_for(network, (5, 6), 6),
        tree_attention.PlainReader(network, (5, 6)),
    )
    assert isinstance(tree, tree_attention.TreeReader)
    for _ in range(10):
        batch = [tuple(random.integers(1, 4, random.integers(7)).tolist()) for _ in range(9)]
        tolerance = 1e-4 if dtype == torch.float32 else 0.5
        assert np.stack(tree(batch)) == pytest.approx(np.stack(plain(batch)), abs=tolerance)


@pytest.mark.parametrize(
    "options", [{}, {"stop_at_sentence_end": True}, {"temperature": 0.6, "top_p": 0.9}], ids=str
)
def test_a_space_lends_its_exact_borders(llama, record, options):
    space = ariel_core.load(llama, dim=2, prompt=MESSAGES, max_tokens=5, **options)
    part = record(space, steps=150)
    model, ids = part.language.model, part.vocabulary.table.ids
    texts = list(dict(whole_texts(model.cuts, model.end, 5)))
    theirs = space.language.boxes([[ids[token // 2] for token in text] for text in texts], 2)
    assert part.language.boxes(texts, 2) == theirs
    assert (part.fingerprint, part.recording.options) == (space.fingerprint, options)
    points = [box.centre for box in theirs]
    assert part.decode(points) == space.decode(points)
    for whole, ours in zip(space.sample(40, seed=0), part.sample(40, seed=0), strict=True):
        assert whole.startswith(ours.removesuffix(UNEXPLORED))


def test_a_real_vocabularys_tail_keeps_each_share_within_two_percent(gpt2, record):
    space = ariel_core.ArielSpace(gpt2.given("Thank you very", 6), 2)
    part = record(space, steps=24)
    ids = np.array(part.vocabulary.table.ids)
    for temperature in (0.3, 0.8, 1.5):
        models = [each.language.reshaped(Shaping(temperature)).model for each in (part, space)]
        for prefix, cut in part.language.model.cuts.items():
            ours, live = map(Prefixes.empty, models)
            for token in prefix:
                ours, live = ours.extend([0], [token]), live.extend([0], [ids[token // 2]])
            expected = live.weights[0, ids[cut.tokens // 2]] / live.weights.sum()
            assert ours.weights[0, cut.tokens] / ours.weights.sum() == pytest.approx(expected, 0.02)


def test_going_on_moves_no_border_though_the_network_wavers(llama, record, monkeypatch):
    part = record(llama, prompt=MESSAGES, max_tokens=3, steps=30)
    read, random = tree_attention._rows, np.random.default_rng(0)
    monkeypatch.setattr(
        tree_attention,
        "_rows",
        lambda x: [row + random.normal(0, 0.01, len(row)) for row in read(x)],
    )
    with pytest.warns(ariel_core.ArielWarning, match="its logits then differ"):
        more = record(llama, prompt=MESSAGES, max_tokens=3, steps=900, resume=part)
    model, new = (
        part.language.model,
        {n: 2 * i + 1 for i, n in enumerate(more.vocabulary.table.ids)},
    )
    texts = list(dict(whole_texts(model.cuts, model.end, 3)))
    renumbered = [[new[part.vocabulary.table.ids[t // 2]] for t in text] for text in texts]
    assert more.language.boxes(renumbered, 2) == part.language.boxes(texts, 2)
    assert len(more.language.model.cuts[()].tokens) > len(model.cuts[()].tokens)
    assert more.fingerprint == part.fingerprint


def test_it_says_what_made_it_and_names_no_path(llama, record, tmp_path):
    part = record(f"hf:{llama}", prompt=MESSAGES, steps=5, out=tmp_path)
    assert (part.recording.model, part.recording.messages) == (llama.name, tuple(MESSAGES))
    assert part.recording.max_tokens == 64
    assert str(llama.parent) not in (tmp_path / "model.json").read_text()


@pytest.mark.parametrize(
    ("kind", "cause"),
    [("mixtral", "mixture of experts"), ("mamba", "recurrent"), ("lfm2", "convolutional")],
)
def test_a_model_that_cannot_be_exact_is_refused_with_the_cause(tiny, kind, cause):
    with pytest.raises(ArielError, match=f"{cause}.*ariel record"):
        ariel_core.load(tiny(kind, **ARCHITECTURES[kind][1]))


def test_a_text_of_several_spellings_is_found_by_its_likeliest(llama, record):
    part = record(llama, prompt=MESSAGES, max_tokens=2, steps=400)
    model = part.language.model
    for tokens, share in list(whole_texts(model.cuts, model.end, 2))[::20]:
        if "\\x" not in (text := part.vocabulary.decode(tokens)):
            assert part.decode(part.encode([text])) == [text]
            assert part.box(text).volume >= share * 0.999
