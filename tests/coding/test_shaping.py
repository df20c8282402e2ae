"""Temperature, top-k and top-p move the borders, and the coder stays exact."""

from fractions import Fraction as F
from inspect import signature

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import ariel_core
from ariel_core import ArielError
from ariel_core.coding.shaping import Shaping, truncate
from ariel_core.corpus.abc import COUNTS
from ariel_core.models.networks.lstm import read_lstm


@given(
    weights=st.lists(st.integers(0, 6), min_size=1, max_size=9).filter(any),
    top_k=st.none() | st.integers(1, 10),
    percent=st.integers(1, 100),
)
def test_truncation_against_its_definition(weights, top_k, percent):
    ranked = sorted(range(len(weights)), key=lambda i: -weights[i])[:top_k]
    kept, total = [], sum(weights[i] for i in ranked)
    while 100 * sum(weights[i] for i in kept) < percent * total:
        kept.append(ranked[len(kept)])
    expected = [w * (i in kept) for i, w in enumerate(weights)]
    assert truncate(np.array([weights]), top_k, percent / 100).tolist() == [expected]


def test_top_k_on_abc_by_hand():
    # After A only B (15) and C (25) are left, so AC has 60/100 × 25/40.
    space = ariel_core.load("abc", dim=2, top_k=2)
    assert space.box("AC").volume == F(3, 8)
    with pytest.raises(ArielError, match=r"'B' is outside top-p 0.5\. "):
        ariel_core.load("abc", top_k=2, top_p=0.5).box("B")
    with pytest.raises(ArielError, match=r"'B' is outside top-k 1\. "):
        ariel_core.load("abc", top_k=1, top_p=0.9).box("B")
    with pytest.raises(ArielError, match="'AA' was cut away: after 'A', 'A' is outside top-k 2"):
        space.box("AA")
    with pytest.raises(ArielError, match="never comes"):
        space.box("CA")


@pytest.mark.parametrize("options", [{"min_p": 0.05}, {"top_p": 0.6, "min_p": 0.3}, {"min_p": 1}])
def test_min_p_keeps_what_transformers_does(options):
    from transformers import MinPLogitsWarper, TopPLogitsWarper

    weights = (1 + np.random.default_rng(0).permutation(600).reshape(20, 30)) ** 3
    logits = TopPLogitsWarper(options.get("top_p", 1.0))(None, torch.tensor(np.log(weights)))
    kept = MinPLogitsWarper(options["min_p"])(None, logits).isfinite().numpy()
    assert (Shaping(**options).applied(weights) == weights * kept).all()


def test_min_p_on_abc_by_hand():
    # After A, the end and A (10) have two fifths of C (25), and so stay at 0.4 but not above.
    assert ariel_core.load("abc", min_p=0.4).box("AA").volume == F(1, 10)
    recording = ariel_core.record(ariel_core.load("abc"), progress=False).language
    for language in (ariel_core.load("abc").language, recording):
        space = ariel_core.ArielSpace(language.reshaped(Shaping(min_p=0.41)), 2)
        assert space.box("AC").volume == F(3, 8)
        with pytest.raises(ArielError, match=r"'A' is outside min-p 0.41\. "):
            space.box("AA")


def test_a_temperature_gives_counts_no_new_sentence():
    space = ariel_core.load("abc", temperature=50)
    assert sum(space.box(text).volume for text in COUNTS) == 1
    assert float(space.box("AA").volume) == pytest.approx(1 / 8, rel=0.03)


@pytest.mark.parametrize("temperature", [0.3, 2.0])
def test_a_temperature_divides_the_logits(toy, temperature):
    model = toy.reshaped(Shaping(temperature)).model
    network = read_lstm(toy.files)
    weights, state, hidden = *model.start(), network.step(None, torch.tensor([0]))[1]
    for token in toy.tokens("is it a"):
        weights, state = model.step(state, [0], [token])
        logits, hidden = network.step(hidden, torch.tensor([token]))
    expected = (logits[0] / temperature).softmax(0).numpy()
    assert weights[0] / weights.sum() == pytest.approx(expected, rel=0.016, abs=1e-9)


@pytest.mark.parametrize("model", ["toy", "questions", "questions-mos", "questions-kerbs"])
@pytest.mark.parametrize("shaping", [{"temperature": 0.5, "top_p": 0.9}, {"top_k": 7}])
def test_what_is_left_comes_back_exactly(model, shaping):
    space = ariel_core.load(model, dim=2, **shaping)
    texts = space.sample(40, seed=0)
    points = space.encode(texts)
    assert space.decode(points) == texts
    assert [space.trace(point).text for point in points[:5]] == texts[:5]


def test_each_shaping_has_its_own_fingerprint(toy):
    others = [{}, {"temperature": 0.9}, {"top_k": 9}, {"top_p": 0.9}, {"min_p": 0.1}]
    others.append({"temperature": 2})
    assert len({ariel_core.load(**shaping).fingerprint for shaping in others}) == len(others)
    assert ariel_core.load(temperature=1, top_p=1, min_p=0).fingerprint == toy.fingerprint
    assert (
        ariel_core.load(temperature=2).fingerprint == ariel_core.load(temperature=2.0).fingerprint
    )


@pytest.mark.parametrize(
    "bad",
    [
        *({"temperature": t} for t in (0, -1, float("nan"), float("inf"), "1", True, None)),
        *({"top_k": k} for k in (0, 1.5, "3")),
        *({"top_p": p} for p in (0, 1.1, float("nan"))),
        *({"min_p": p} for p in (-0.1, 1.1, None)),
        {"model": "toy-ae-16", "top_k": 3},
    ],
)
def test_a_bad_shaping_is_refused(bad):
    with pytest.raises(ArielError, match=r"(?i)temperature|top-k|top-p|min-p"):
        ariel_core.load(**bad)


def test_a_point_is_tied_to_its_temperature(ariel):
    point = ariel("encode", "--temperature", 0.5, stdin="is it red ?").stdout
    assert ariel("decode", "--temperature", 0.5, stdin=point).stdout == "is it red ?\n"
    assert "--temperature" in ariel("decode", stdin=point).stderr


@pytest.mark.parametrize(
    ("shaping", "released"),
    [
        (Shaping(temperature=0.5), "0dda1d7f68feae48"),
        (Shaping(top_k=7), "75e28fdd2b189f9c"),
        (Shaping(top_p=0.9), "bc394dd65bc7b210"),
        (Shaping(2.0, 3, 0.5), "74baf45f60c79b3e"),
    ],
)
def test_a_later_option_changes_a_released_fingerprint_only_when_it_is_set(toy, shaping, released):
    def with_later_option(value):
        class Later(Shaping):
            _field_defaults = Shaping._field_defaults | {"later": 0.0}

            def _asdict(self):
                return super()._asdict() | {"later": value}

        return toy.reshaped(Later(*shaping)).fingerprint

    assert toy.reshaped(shaping).fingerprint == with_later_option(0.0) == released
    assert len({released, with_later_option(0.1), with_later_option(0.2)}) == 3


@pytest.mark.parametrize("function", [ariel_core.load, ariel_core.from_function])
def test_the_public_signatures_spell_out_the_table(function):
    defaults = {name: each.default for name, each in signature(function).parameters.items()}
    assert Shaping._field_defaults.items() <= defaults.items()
