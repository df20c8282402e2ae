"""The GANs and training against the beam, on languages small enough to know the answer."""

from collections import Counter
from itertools import permutations

import pytest
import torch

import ariel_core
from ariel_core import ArielError, lab
from ariel_core.bundled import PRETRAINED
from ariel_core.lab import tuning
from ariel_core.lab.objectives import ordering
from ariel_core.lab.objectives.gans import GumbelGan, SeqGan, relaxed_sentences, token_rewards
from ariel_core.lab.objectives.sampling import sample, token_nats
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.networks.layers import Batch
from ariel_core.training.loop import fit
from ariel_core.training.schedule import Schedule


def tiny(size=3):
    torch.manual_seed(0)
    return LstmShape(embedding=8, hidden=8).build(size, 64)


def chance(network, *rows):
    return (-token_nats(network, torch.tensor(rows)).sum(1)).exp().tolist()


@pytest.mark.parametrize("sampler", [sample, lambda *args: relaxed_sentences(*args).argmax(2)])
def test_a_sampler_agrees_with_the_scores(sampler):
    network = tiny()
    seen = Counter(map(tuple, sampler(network, 20_000, 2).tolist()))
    assert len(seen) == 7
    assert [n / 20_000 for n in seen.values()] == pytest.approx(chance(network, *seen), abs=0.012)


def test_a_token_earns_the_mean_score_of_its_endings():
    network = tiny()
    sentences = torch.tensor([[1, 2, 0], [1, 0, 0]])
    rewards = token_rewards(network, sentences, lambda rows: (rows[:, 1] == 2).float(), 4000)
    endings = chance(network, [1, 0, 0], [1, 1, 0], [1, 2, 0])
    assert rewards[:, 0].tolist() == pytest.approx([endings[2] / sum(endings)] * 2, abs=0.03)
    assert rewards[:, 1].tolist() == [1, 0]


@pytest.mark.parametrize(
    ("make", "learns"),
    [
        (lambda network: SeqGan(network, 2, 2, 0.2), True),
        (lambda network: SeqGan(network, 2, 2, 0.2, reward="score"), True),
        (lambda network: SeqGan(network, 2, 2, 0.2, reward="constant"), False),
        (lambda network: GumbelGan(network, 2, 2, 0.2), True),
    ],
)
def test_only_the_discriminator_tells_a_gan_what_is_real(make, learns):
    network = tiny()
    fit(make(network), [[2, 1]] * 64, Schedule(steps=60, batch=64, rate=1e-2))
    assert (chance(network, [2, 1, 0])[0] > 0.7) == learns


@pytest.mark.parametrize("scoring", ["language", "local", "global"])
def test_a_wide_beam_scores_every_order_as_teacher_forcing_does(scoring):
    network, bag = tiny(6), [3, 1, 3, 5]
    *_, beam = ordering.search(network, Batch.of([bag, [2, 2, 4, 1, 5]]), 12, scoring)
    orders = [words[:4] for words in beam.words[0].tolist()]
    assert sorted(map(tuple, orders)) == sorted(set(permutations(bag)))
    forced = ordering.true_scores(network, Batch.of(orders), scoring)[:, -1]
    torch.testing.assert_close(beam.scores[0], forced)


def test_training_against_the_beam_learns_an_order():
    network, sentences = tiny(7), [[4, 2, 6, 1, 3], [5, 3, 3, 1]]
    fit(ordering.Ordering(network, "global"), sentences, Schedule(steps=60, rate=3e-2))
    *_, beam = ordering.search(network, Batch.of([sorted(s) for s in sentences]), 4, "global")
    assert beam.words[:, 0].tolist() == Batch.of(sentences).targets.tolist()


@pytest.mark.parametrize("method", ["seqgan", "gumbel"])
def test_a_killed_tuning_resumes_to_the_same_model(tmp_path, method):
    base, texts = PRETRAINED / "toy", ["is it red ?", "is it a lamp ?"]
    job = tuning.plan(base, method, texts).adjusted(epochs=6, seed=None)

    def kill(done, _):
        if done == 5 / 6:
            raise KeyboardInterrupt

    job.run(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        job.run(tmp_path / "resumed", kill)
    job.run(tmp_path / "resumed")
    prints = [
        ariel_core.load(m).fingerprint for m in (tmp_path / "whole", tmp_path / "resumed", base)
    ]
    assert prints[0] == prints[1] != prints[2]


def test_questions_can_be_tuned_too(ariel, tmp_path):
    (tmp_path / "real.txt").write_text("Is it a dog?\nWhat is that?\n")
    out = tmp_path / "m"
    ariel(
        "tune", "gumbel", tmp_path / "real.txt", "--model", "questions", "--epochs", 4, "--out", out
    )
    space = ariel_core.load(out)
    assert space.decode(space.encode(["who ?"])) == ["who ?"]
    with pytest.raises(ArielError, match="needs real sentences"):
        lab.tune("questions", "seqgan", tmp_path / "n")
    with pytest.raises(ArielError, match="no LSTM"):
        lab.tune("abc", "seqgan", tmp_path / "n")
