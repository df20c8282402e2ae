"""`ariel eval`, and the figures that the shipped models must reach."""

import json
from pathlib import Path

import pytest

import ariel_core
from ariel_core.bundled import PRETRAINED, RESULTS, shipped_names
from ariel_core.comparison import shipped
from ariel_core.comparison.atlas import Atlas
from ariel_core.corpus.split import digest
from ariel_core.evaluation import published
from ariel_core.evaluation.data import Data
from ariel_core.evaluation.report import Assessment
from ariel_core.grammars.toy.grammar import is_grammatical
from ariel_core.grammars.toy.sets import toy_sets
from ariel_core.models.folder import read_card
from ariel_core.spaces.loading import open_model

# The full report takes a minute. Once it has passed on changed files, put their digest here.
LAST_PASSED = "b2214aa3c6d06421"


def stored(stem):
    return json.loads((RESULTS / f"{stem}.json").read_bytes())


def digest_of_what_decides_the_toy_report():
    core = Path(ariel_core.__file__).parent
    files = [*core.glob("evaluation/*.py"), *core.glob("grammars/toy/*.py"), *core.rglob("toy.cfg")]
    files += [RESULTS / "toy-16.json", PRETRAINED / "toy/model.json"]
    return digest(sorted(file.read_text("utf-8") for file in files))[:16]


@pytest.mark.slow
@pytest.mark.skipif(
    digest_of_what_decides_the_toy_report() == LAST_PASSED,
    reason="neither the model, its data, a metric nor the stored report has changed",
)
def test_the_toy_model_reaches_its_targets_and_its_stored_report_is_true(ariel):
    report = json.loads(ariel("eval", "--model", "toy", "--dim", 16, "--json").stdout)
    assert report["PAB"] == report["PAU"] == 100
    assert report["V"] >= 99
    assert report["U"] >= 99.6
    assert report["VC"] >= 95
    assert report == stored("toy-16")
    assert read_card(PRETRAINED / "toy").data.sha256 == digest(toy_sets().train)


@pytest.mark.slow
@pytest.mark.parametrize("dim", [16, 512])
@pytest.mark.parametrize("name", ["AE", "VAE", "Transformer"])
def test_a_rival_is_worthy_and_agrees_with_its_stored_report(name, dim):
    model, sets = shipped.models_of("toy", dim)[name], toy_sets(train=50_000, test=1000)
    data = Data(frozenset(), sets.biased_test[:200], sets.unbiased_test[:200])
    small = Assessment(open_model(model), data, samples=0).report()
    full, theirs = (
        stored(model),
        dict(zip(published.METRICS, published.TOY[name, dim], strict=True)),
    )
    for metric in ("PAB", "PAU", "GA"):
        assert small[metric] == pytest.approx(full[metric], abs=12)
    # The box around 200 codes is too small to compare, so V is checked on the model's own points.
    valid = set(filter(is_grammatical, open_model(model).sample(400, seed=0)))
    assert 100 * len(valid) / 400 == pytest.approx(full.get("prior", full)["V"], abs=12)
    # Right at every place given the true words is the same as right when running free.
    assert small["teacher_forced"]["PAB"] == small["PAB"]
    assert full["V"] >= theirs["V"]
    assert full["PAB"] >= min(theirs["PAB"], 99)
    if name == "VAE":
        assert small["KL"] == pytest.approx(full["KL"], rel=0.1)
        assert small["active_units"] > 4


@pytest.mark.parametrize("name", ["AE", "VAE", "Transformer"])
def test_a_rivals_report_has_the_sections_of_its_stored_one(name):
    model = shipped.models_of("toy", 16)[name]
    data = Data(frozenset(), ["is it red ?", "is it a lamp ?"] * 5, ["is it teal ?"])
    report = Assessment(open_model(model), data, samples=10, seeds=2).report()
    assert ("prior" in report, "V" in report["intervals"]) == ("prior" in stored(model), True)


def test_the_toy_model_agrees_with_its_stored_report_on_a_small_sample():
    sets, full = toy_sets(train=2000, test=200), stored("toy-16")
    data = Data(frozenset(), sets.biased_test, sets.unbiased_test)
    small = Assessment(ariel_core.load("toy"), data, samples=200, seeds=2).report()
    assert small["PAB"] == small["PAU"] == small["GA"] == 100
    assert small["V"] == pytest.approx(full["V"], abs=2)


def test_stored_results_are_of_the_shipped_models():
    prints = {name: open_model(name).fingerprint for name in shipped_names()}
    atlases = list(RESULTS.glob("*.atlas"))
    assert len(atlases) == 12
    for path in atlases:
        report = stored(path.stem)
        assert Atlas.load(path).fingerprint == report["fingerprint"] == prints[report["model"]]
    for language in ("toy", "questions"):
        for row in (row for curve in shipped.curves(language) for row in curve.rows):
            models = shipped.models_of(language, shipped.nearest_width(language, row.d))
            assert row.fingerprint == prints[models[row.name]]


def test_own_text_is_judged_on_its_own_split(ariel, tmp_path):
    text, model, out = tmp_path / "sums.txt", tmp_path / "m", tmp_path / "report.json"
    text.write_text("".join(f"{a} and {b}\n" for a in range(25) for b in range(24)))
    ariel("train", text, "--out", model, "--epochs", 5)
    args = ("eval", "--model", model, "--samples", 50, "--data", text)
    assert "reconstruction" in ariel(*args, "--out", out).stdout
    report = json.loads(out.read_bytes())
    assert (report["reconstruction"], report["test_sentences"], report["V"]) == (100, 30, None)
    assert "already exists" in ariel(*args, "--out", out).stderr
    text.write_text("Other text\n3 and 4\n")
    report = json.loads(ariel(*args, "--json").stdout)
    assert (report["reconstruction"], report["test_sentences"]) == (100, 2)
    assert "novelty" not in report  # the training sentences are not at hand


def test_any_sentences_can_be_the_test_set_and_refusals_are_counted_aloud(ariel, tmp_path):
    (tmp_path / "test.csv").write_text("id,text\n1,AC\n2,ca\n3,b\n4,D\n")
    result = ariel("eval", "--model", "abc", "--samples", 2, "--data", tmp_path / "test.csv")
    assert "refused 2 of 4 test sentences" in result.stderr
    rows = {
        line.split()[0]: line.split()[1] for line in result.stdout.split("\n\n")[0].splitlines()
    }
    assert (rows["reconstruction"], rows["bits"], rows["refused"]) == ("50.00", "2.37", "2")
    assert not {"PAB", "locality", "grammar_accuracy"} & set(rows)
