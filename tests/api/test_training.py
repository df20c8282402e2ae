"""`train`, `save` and `evaluate`."""

import math
import textwrap
from pathlib import Path
from typing import get_args

import pandas as pd
import pytest

import ariel_core
from ariel_core import ArielError, ArielWarning
from ariel_core.api import loading
from ariel_core.bundled import PRETRAINED, shipped_names
from ariel_core.models.folder import read_card
from ariel_core.models.kinds import KINDS, Kind

TEXT = ["The cat sleeps.", "A dog barks.", "", "the cat sleeps .", "The dog sleeps."]


def test_a_list_a_file_and_the_command_make_one_model(ariel, tmp_path):
    space = ariel_core.train(TEXT)
    assert (space.dim, space.box("The cat sleeps.").volume) == (2, 0.25)
    assert ariel_core.train(TEXT, keep_case=False).box("THE cat sleeps.").volume == 0.5
    path = tmp_path / "text.csv"
    pd.DataFrame({"id": range(5), "said": TEXT}).to_csv(path, index=False)
    ariel("train", path, "--kind", "counts", "--out", tmp_path / "m")
    others = [ariel_core.train(str(path), column="said"), ariel_core.load(tmp_path / "m")]
    assert {other.fingerprint for other in others} == {space.fingerprint}


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "grammar"])
def test_a_saved_model_is_the_one_that_was_trained(tmp_path, kind):
    told = []
    space = ariel_core.train(
        TEXT, kind.upper(), 4, epochs=3, progress=lambda *now: told.append(now)
    )
    assert [done for done, _ in told] == sorted(done for done, _ in told)
    assert told[-1] == (1.0, "done")
    space.save(tmp_path / "new" / "m")
    again = ariel_core.load(tmp_path / "new" / "m")
    assert (again.fingerprint, again.dim) == (space.fingerprint, space.dim)
    assert again.sample(5, seed=0) == space.sample(5, seed=0)
    with pytest.raises(ArielError, match="already exists"):
        space.save(tmp_path / "new")


def test_the_bar_is_shown_unless_it_is_not_wanted(capsys):
    ariel_core.train(TEXT, "lstm", epochs=2, progress=False)
    assert capsys.readouterr() == ("", "")
    ariel_core.train(TEXT, "lstm", epochs=2)
    assert "bits a sentence" in capsys.readouterr().err


def test_a_new_kind_is_one_file_and_one_row(tmp_path, monkeypatch):
    source = """
        import torch
        from ariel_core.models.networks.rival import Rival
        from ariel_core.models.shapes import RivalShape

        class BagShape(RivalShape):
            kind: str = "bag"

            def build(self, vocabulary_size, max_length):
                return Bag(self.dim, vocabulary_size)

        class Bag(Rival):
            def __init__(self, dim, size):
                super().__init__(dim)
                self.embed, self.output = torch.nn.Embedding(size, dim), torch.nn.Linear(dim, size)

            def encode(self, batch):
                return (self.embed(batch.targets) * batch.mask[..., None]).sum(1)

            def begin(self, codes):
                return [codes]

            def write(self, state, inputs):
                return state[0][:, None] + self.embed(inputs), state

            def loss(self, batch, progress):
                return batch.nats(self.forced_logits(self.encode(batch), batch))
    """
    (tmp_path / "bag_kind.py").write_text(textwrap.dedent(source))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(KINDS, "bag", Kind("bag_kind:BagShape", "rival"))
    ariel_core.train(TEXT, "bag", dim=5, epochs=2, out=tmp_path / "m")
    space = ariel_core.load(tmp_path / "m")
    assert space.encode(TEXT).shape == (5, 5)
    assert ariel_core.evaluate(space, TEXT, samples=4)["test_sentences"] == 4


def test_the_types_know_the_shipped_models():
    rivals = {name for name in shipped_names() if read_card(PRETRAINED / name).family == "rival"}
    assert set(get_args(loading.RivalName)) == rivals
    assert set(get_args(loading.LanguageName)) == set(shipped_names()) - rivals


def test_figures_by_hand_with_refusals_counted_aloud():
    space, test = (
        ariel_core.train(TEXT, keep_case=False),
        ["THE CAT SLEEPS.", "a dog barks.", "a cat", "an owl", " "],
    )
    with pytest.warns(ArielWarning, match=r"refused 2 of 4 test sentences.*'a cat'"):
        figures = ariel_core.evaluate(space, test, samples=100, seeds=2)
    assert dict(figures) == {
        "reconstruction": 50,
        "bits": 1.5,
        "validity": 100,
        "novelty": 0,
        "uniqueness": 3,
        "vocabulary_coverage": 100,
        "test_sentences": 4,
        "refused": 2,
    }
    assert figures.refused == ["a cat", "an owl"]
    assert figures.intervals["reconstruction"] == pytest.approx((15, 85), abs=0.1)
    assert "reconstruction" in str(figures).splitlines()[0]


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_a_function_a_prompt_and_a_vae_are_scored_on_the_same_sentences(tmp_path):
    test = ["is it red ?", "is it blue ?"]
    (tmp_path / "test.txt").write_text("\n".join(test))
    uniform = ariel_core.from_function(lambda _: [1] * 6, ["is", "it", "red", "blue", "?"])
    figures = ariel_core.evaluate(uniform, tmp_path / "test.txt", samples=0)
    assert figures["bits"] == pytest.approx(5 * math.log2(6), abs=0.001)
    assert list(figures) == ["reconstruction", "bits", "test_sentences", "refused"]
    given = ariel_core.load("toy").given("is it")
    assert "validity" not in ariel_core.evaluate(given, ["red ?"], samples=9)
    figures = ariel_core.evaluate(ariel_core.load("toy-vae-16"), test, samples=50, seeds=2)
    assert figures["kl_divergence"] > 5
    assert figures["validity"] > 80  # from its own prior


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ariel_core.train("the cat sleeps"), "cannot be read.*list of sentences"),
        (lambda: ariel_core.train(["", " "]), "no sentence"),
        (lambda: ariel_core.train(["a", math.nan]), "Sentence 2: A sentence is a string"),
        (lambda: ariel_core.train(pd.DataFrame({"a": TEXT, "b": TEXT})), "from: 'a', 'b'"),
        (lambda: ariel_core.train(TEXT, "gpt"), "Choose from counts, ngram, lstm"),
        (lambda: ariel_core.train(TEXT, "lstm", dim=0), "from 1 to 1024"),
        (lambda: ariel_core.train(TEXT, "lstm", epochs=-1), "epochs"),
        (lambda: ariel_core.train(TEXT, column="text"), "is for a file"),
        (lambda: ariel_core.train(TEXT, progress="yes"), "True, False or a function"),
        (lambda: ariel_core.train(TEXT).save(None), "A path is"),
        (lambda: ariel_core.train(TEXT).save(Path(__file__, "m")), "cannot be written"),
        (lambda: ariel_core.train(TEXT).given("the").save("m"), "holds no prompt"),
        (lambda: ariel_core.load("abc", top_k=1).save("m"), "holds no prompt"),
        (lambda: ariel_core.from_function(lambda _: [1, 1], ["a"]).save("m"), "Only a trained"),
        (lambda: ariel_core.evaluate("toy", TEXT), "Give a space"),
        (lambda: ariel_core.evaluate(ariel_core.train(TEXT), []), "no sentence"),
        (lambda: ariel_core.evaluate(ariel_core.train(TEXT), ["owl"]), "refused 1 of 1.*'owl'"),
    ],
)
def test_bad_input(call, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ArielError, match=message):
        call()
    assert not any(tmp_path.iterdir())
