"""Each experiment, made small, and the verdicts that the app draws from them."""

import json
from importlib import import_module
from inspect import signature

import numpy as np
import pytest

from ariel_core import ArielError, lab
from ariel_core.bundled import RESULTS
from ariel_core.evaluation.data import Data
from ariel_core.grammars.toy.sets import toy_sets
from ariel_core.lab import reports, verdicts
from ariel_core.lab.experiments import agents, even, gans, heads, keywords, oracle, ordering
from ariel_core.lab.experiments.catalogue import EXPERIMENTS
from ariel_core.training.schedule import Schedule


def quiet(done, step):
    assert 0 <= done <= 1


def like_the_stored(result, name):
    stored = json.loads((RESULTS / "lab" / f"{name}.json").read_bytes())
    assert result.keys() == stored.keys()
    return json.loads(json.dumps(result, allow_nan=False))


@pytest.mark.slow
def test_the_oracle_rewards_a_cold_sampler():
    small = oracle.OracleSizes(
        30, 6, 500, pretraining=80, head_start=2, tuning=2, samples=300, seeds=2
    )
    result = like_the_stored(oracle.run(quiet, small), "oracle")
    cold, *_, warm = result["likelihood"]
    assert result["oracle"]["nats"] == result["oracle"]["entropy"] < warm["nats"]
    assert cold["nats"] < warm["nats"]
    assert cold["entropy"] < 0.2
    assert len(reports.oracle(result).splitlines()) == 5


def test_a_wider_beam_orders_more_sentences():
    sets = toy_sets(200, 1, 60)
    data = Data(frozenset(sets.train), sets.biased_test)
    result = ordering.run("toy", data, quiet, Schedule(steps=2, batch=8), [0])
    rows = like_the_stored(result, "ordering-toy")["rows"]
    assert rows[0]["grammatical"] < rows[3]["grammatical"]


@pytest.mark.slow
def test_even_sampling_is_set_against_the_true_deviation():
    result = like_the_stored(even.run("abc", quiet, sizes=[100], repeats=30), "even-toy")
    independent, lattice = result["rows"][:2]
    assert independent["ratio"] == pytest.approx(1, abs=0.3)
    assert lattice["ratio"] == 0


def test_heat_trades_quality_for_diversity():
    result = gans.run(Data(frozenset(), ["is it red ?"]), quiet, 300, [0.2, 2.5])
    cold, hot, *_ = like_the_stored(result, "gans")["rows"]
    assert cold["quality"][1] > hot["quality"][2]
    assert cold["entropy"] < hot["entropy"]


def test_perplexity_is_per_token(monkeypatch):
    monkeypatch.setattr(heads, "senses", lambda _: {})
    result = like_the_stored(heads.run(Data(frozenset(), ["what time is it ?"]), quiet), "heads")
    assert result["rows"][0]["perplexity"] == pytest.approx(2 ** (7.762 / 6), abs=0.01)


def test_keyword_runs_are_judged_by_the_parser():
    result = keywords.run(Data(frozenset(), ["is it a tiny red lamp ?"] * 2), quiet, 2)
    assert like_the_stored(result, "keywords")["good"] == 2


def test_a_race_starts_as_random_search():
    for row in agents.race("questions", "length", 9, quiet, tries=64, seeds=2)["rows"]:
        assert row["so_far"][0] == row["random_so_far"][0]
        assert len(row["best"]) == len(row["sound"]) == 2
        assert row["so_far"][-1] == pytest.approx(np.mean(row["best"]), abs=1e-3)


def test_a_verdict_needs_a_clear_interval():
    gains = np.array([0.6, 1.0, 1.4])  # the margin is 4.303 × 0.4 / √3
    assert verdicts.mean_gain(gains) == pytest.approx((1, 0.006, 1.994), abs=1e-3)
    assert verdicts.mean_gain(gains, shared_baseline=True).low == pytest.approx(-0.987, abs=1e-3)
    assert verdicts.of_gain(0.006, 1.994) == "beats"
    assert (
        verdicts.of_gain(-0.987, 2.987) == verdicts.of_gain(0, 0) == "is not clearly different from"
    )
    assert verdicts.of_intervals((1, 0, 2), (4, 3, 5)) == "is worse than"
    alone, among_ten = (verdicts.relative_error(0.9, 0.1, rows).high for rows in (1, 10))
    assert (alone, among_ten) == pytest.approx(0.9 * np.exp([0.1, 0.1 * 2.807 / 1.96]), abs=1e-4)


def test_an_experiment_names_what_it_needs(ariel):
    assert "VQA" in ariel("experiment", "heads").stderr
    with pytest.raises(ArielError, match="runs on toy"):
        lab.experiment("gans", "questions")


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_each_experiment_is_given_what_its_run_takes(monkeypatch, name):
    module = import_module(f"ariel_core.lab.experiments.{name}")
    bind = signature(module.run).bind
    monkeypatch.setattr(module, "run", lambda **inputs: bind(**inputs).arguments)
    monkeypatch.setattr(
        "ariel_core.evaluation.data.data_for", lambda card, _: card.grammar or "VQA"
    )
    given = lab.experiment(name)
    assert given.get("model", "toy") == "toy"
    assert given.get("data", "toy") == ("VQA" if name == "heads" else "toy")
