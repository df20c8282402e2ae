"""Answers of hub models, against plain passes of `transformers`."""

import re
from dataclasses import replace

import pytest
import torch
import transformers

import ariel_core
from ariel_core.coding.shaping import Shaping
from ariel_core.models.sources.hub import open_hub, tree_attention
from ariel_core.models.sources.hub.options import HubOptions
from ariel_core.probabilities.answers import measure_answers, measure_each
from ariel_core.probabilities.uniform import uniform_numbers
from tiny_hub_model import write_tiny_hub_model


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return str(write_tiny_hub_model(tmp_path_factory.mktemp("tiny")))


@torch.no_grad()
def next_shares(network, tokens, temperature=1.0):
    return (network(torch.tensor([tokens])).logits[0, -1].double() / temperature).softmax(0)


@pytest.mark.parametrize(
    "prompts", [["the cat", "the cats", "the cat", "the dog sat"], ["a", "bc"]]
)
@pytest.mark.parametrize(("is_exact", "tolerance"), [(False, 1e-4), (True, 0.03)])
def test_rows_that_share_passes_each_get_their_own_probabilities(
    folder, monkeypatch, prompts, is_exact, tolerance
):
    network = transformers.AutoModelForCausalLM.from_pretrained(folder)
    encode = transformers.AutoTokenizer.from_pretrained(folder).encode
    hub, readers = open_hub(folder, is_exact=is_exact).reshaped(Shaping(0.8)), []
    make = tree_attention.TreeReader
    monkeypatch.setattr(tree_attention, "TreeReader", lambda *a: readers.append(a) or make(*a))
    rows = measure_each((hub.given(prompt, 2) for prompt in prompts), str, 60, uniform_numbers)
    for prompt, found in zip(prompts, rows, strict=True):
        first = next_shares(network, encode(prompt), 0.8)
        letter = max("aeilnst", key=lambda letter: first[encode(letter)])
        ending = next_shares(network, encode(prompt + letter), 0.8)[0]
        expected = [first[0].item(), (first[encode(letter)] * ending).item()]
        assert [found.answers[""].low, found.answers[letter].low] == pytest.approx(
            expected, tolerance
        )
    assert len(readers) == 1


def test_an_exact_model_is_measured_in_its_own_boxes(folder):
    hub = open_hub(folder).with_options(HubOptions(stop_at_sentence_end=True))
    space = ariel_core.ArielSpace(hub.given("the", 2).reshaped(Shaping(top_k=9)), 2)
    found = measure_answers(space.language, str, 200, uniform_numbers())
    assert any(text.endswith(tuple(".?!")) and len(text) == 2 for text in found.answers)
    for text, result in found.answers.items():
        assert result.low == pytest.approx(float(space.box(text).volume), 1e-9)


def test_a_table_is_read_a_few_rows_at_a_time(folder):
    hub, taken = open_hub(folder, is_exact=False), []
    rows = (taken.append(n) or hub.given(f"row {n}", 1) for n in range(10**9))
    next(measure_each(rows, None, 1, uniform_numbers))
    assert 1 < len(taken) <= 64


def test_a_word_in_subwords_is_weighed_whole_and_not_counted(small_language):
    """Counting the 12 texts that these steps can follow would be off by 0.1, where this is exact."""
    pieces = [b" cat", b"s", *(b" w%d" % n for n in range(20))]
    space, _ = small_language(0, longest=0, pieces=pieces)
    flat = ariel_core.from_function(
        lambda _: [1] * 22 + [0], [f"t{n}" for n in range(22)], max_length=5
    )
    language = replace(flat.language, vocabulary=space.language.vocabulary)
    never, pending = 1.0, 0.0  # without "cat" so far; or ending in it, which an "s" would undo
    for _ in range(5):
        never, pending = (21 * never + pending) / 22, never / 22
    for seed in (10**7, 10**8, 10**9):
        found = measure_answers(language, ["cat"], 60, uniform_numbers(seed)).answers["cat"]
        assert found.low < found.estimate == pytest.approx(1 - never - pending)


def test_distilgpt2(gpt2):
    network, encode = gpt2.model.pretrained.network, gpt2.vocabulary.encode
    prompt, choices = "The doctor said that", ["he", "she"]
    goes_on = [bool(re.match(rb"[A-Za-z0-9]", piece)) for piece in gpt2.vocabulary.pieces]
    found = measure_answers(gpt2.given(prompt, 2), choices, 12, uniform_numbers())
    first = next_shares(network, encode(prompt))
    for word in choices:
        ends = 1 - next_shares(network, encode(f"{prompt} {word}"))[goes_on].sum()
        expected = (first[encode(f" {word}")] * ends).item()
        assert found.answers[word].low == pytest.approx(expected, 0.02)
