"""Stored points must decode for ever. If a test here fails, mend the code and not the test."""

import json

import pytest

import ariel_core
from ariel_core.bundled import PRETRAINED, shipped_names

FINGERPRINTS = {
    "abc": "af193db3109dd977",
    "questions": "cbf648595b717c0e",
    "questions-ae-16": "1198234b29e110e7",
    "questions-kerbs": "05cbfca0b734d663",
    "questions-mos": "d34f0a24d3123d15",
    "questions-transformer-16": "a86684961fb4056e",
    "questions-vae-16": "113e0de0f868d583",
    "toy": "01223fd3edf5c2e7",
    "toy-ae-16": "eebf2d1184c154f8",
    "toy-ae-512": "c38d89d2984e738a",
    "toy-gumbel": "e6c7408768d10287",
    "toy-seqgan": "cf1fb8a6cef04400",
    "toy-transformer-16": "f58cce1d4c11eb43",
    "toy-transformer-16-v2": "77389a2faf2ed213",
    "toy-transformer-512": "9ffefe1890622010",
    "toy-vae-16": "e8b2e4a292e2905d",
    "toy-vae-512": "a22bf0a51b78b84e",
}


def test_no_shipped_model_changes():
    assert {name: ariel_core.load(name).fingerprint for name in shipped_names()} == FINGERPRINTS


def test_the_shipped_models_stay_small():
    assert sum(path.stat().st_size for path in PRETRAINED.rglob("*.*")) < 80_000_000


@pytest.mark.parametrize(
    ("model", "text", "point"),
    [
        ("abc", "ABC", ["0.4", "0.5"]),
        ("toy", "is it huge and teal ?", ["0.971667", "0.3"]),
        ("toy", "zipper ? aqua is", ["0.999999999999999955394852505", "0.000155701965"]),
        ("questions", "what color is the cat ?", ["0.704", "0.2"]),
        ("questions", "où ?", ["0.999943184934262", "0.9876593035828"]),
        ("questions-mos", "is that a zebu ?", ["0.46", "0.122466372"]),
        ("questions-kerbs", "is that a zebu ?", ["0.4489", "0.120356239"]),
        ("toy-seqgan", "is it a tiny lamp ?", ["0.34539", "0.4056"]),
        ("toy-gumbel", "is it a tiny lamp ?", ["0.28704", "0.227"]),
    ],
)
def test_pinned_points(ariel, model, text, point):
    assert (
        json.loads(ariel("encode", "--model", model, "--dim", 2, stdin=text).stdout)["point"]
        == point
    )
    assert ariel_core.load(model, dim=2).decode([point]) == [text]


def test_a_pinned_point_of_a_hub_model(gpt2):
    space = ariel_core.load("hf:distilbert/distilgpt2", dim=2)
    assert space.fingerprint == "2722c39df89c9b86"
    assert space.decode([["0.7732203972", "0.08"]]) == ["Hello, world!"]


@pytest.mark.parametrize(
    ("options", "fingerprint", "point"),
    [
        (["--prompt", "The capital"], "fa32f28326e5516e", "0.290577562"),
        (["--prompt", "The capital", "--no-start-token"], "bbe798f765c89197", "0.6358836526"),
        (["--prompt", "Hi", "--temperature", 2], "de8772151cc9ad3a", "0.0385166942550394"),
    ],
)
def test_pinned_points_in_a_hub_models_first_borders(gpt2, ariel, options, fingerprint, point):
    model = ["--model", "hf:distilbert/distilgpt2", "--max-tokens", 90, *options]
    stored = json.dumps({"point": [point], "model": fingerprint})
    new = ariel("encode", *model, "--dim", 1, stdin=" is new").stdout
    decoded = ariel("decode", *model, stdin=f"{stored}\n{new}{stored}").stdout
    assert decoded.splitlines() == [" is a big city", " is new", " is a big city"]
    assert ariel("decode", *model, "--borders", 1, stdin=point).stdout == " is a big city\n"


def test_a_pinned_point_of_a_model_with_rotary_frequencies(chat_model, ariel):
    model = ["--model", chat_model, "--max-tokens", 90, "--prompt", "Hi", "--chat"]
    stored = json.dumps({"point": ["0.019427111900096191"], "model": "6837687cedad323d"})
    assert ariel("decode", *model, stdin=stored).stdout == " is a big city\n"


def test_pinned_points_of_reshaped_models():
    space = ariel_core.load("toy", dim=2, temperature=0.7, top_k=400, top_p=0.99)
    assert space.fingerprint == "39203d5cc87b312a"
    assert space.decode([["0.58977", "0.2594144"]]) == ["is it a tiny and red wood ?"]
    volume = ariel_core.load("abc", temperature=0.5).box("B").volume
    assert volume.as_integer_ratio() == (123527565060656211, 1511586110762437715)


def test_a_seed_keeps_its_samples():
    assert ariel_core.load("toy", dim=3).sample(2, seed=0) == [
        "is the thing this cup ?",
        "is the object a olive drab bucket ?",
    ]
