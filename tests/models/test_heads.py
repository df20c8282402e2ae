"""MoS and KerBS: their formulas, the kernel at its singular point, and the moving of senses."""

import json
from decimal import Decimal, localcontext

import pytest
import torch

import ariel_core
from ariel_core import ArielError, lab
from ariel_core.bundled import PRETRAINED
from ariel_core.lab.methods import model_samples
from ariel_core.models import folder
from ariel_core.models.kinds.kerbs import MOST_SENSES, Kerbs, kernel
from ariel_core.models.kinds.mos import Mixture
from ariel_core.models.networks.storage import files_of, read_network

H, E = [3.0, 4.0], [2.0, 0.0]  # |h| |e| = 10, and the cosine is 0.6
SPREADS = [0.0, *(sign * 10.0**power for sign in (1, -1) for power in (-30, -9, -6, -4, -3, -2, 0))]


def published(theta):
    """The formula as it stands, in so many digits that it can be taken next to zero."""
    a = -theta / (2 * ((-theta).exp() + theta - 1))
    return 10 * a * ((-theta * Decimal("0.6")).exp() - 1)


@pytest.mark.parametrize(("dtype", "error"), [(torch.float64, 1e-6), (torch.float32, 5e-3)])
@pytest.mark.parametrize("theta", SPREADS)
def test_the_kernel_and_its_gradient_at_and_near_zero(theta, dtype, error):
    with localcontext(prec=200):
        step = Decimal("1e-40")
        above, below = published(Decimal(theta) + step), published(Decimal(theta) - step)
        value, slope = float((above + below) / 2), float((above - below) / (2 * step))
    spread = torch.tensor([theta], dtype=dtype, requires_grad=True)
    logit = kernel(torch.tensor([H], dtype=dtype), torch.tensor([E], dtype=dtype), spread)
    logit.backward()
    assert logit.item() == pytest.approx(value, abs=error)
    assert spread.grad.item() == pytest.approx(slope, abs=error)


def test_with_no_spread_the_kernel_is_the_inner_product():
    torch.manual_seed(0)
    hidden, senses = (torch.randn(n, 5, dtype=torch.float64, requires_grad=True) for n in (3, 4))
    ours, plain = kernel(hidden, senses, torch.zeros(4).double()), hidden @ senses.T
    torch.testing.assert_close(ours, plain, atol=1e-6, rtol=0)
    gradients = (torch.autograd.grad(x.square().sum(), (hidden, senses)) for x in (ours, plain))
    torch.testing.assert_close(*gradients, atol=1e-5, rtol=0)


@pytest.mark.parametrize("make", [lambda: Mixture(6, 9, 3), lambda: Kerbs(6, 9, 14)])
def test_a_head_is_a_distribution_and_its_loss_agrees(make):
    torch.manual_seed(0)
    head, hidden, targets = make(), torch.randn(20, 6), torch.randint(9, (20,))
    logs = head(hidden)
    torch.testing.assert_close(logs.exp().sum(1), torch.ones(20))
    torch.testing.assert_close(head.nats(hidden, targets), -logs[range(20), targets].sum())


def test_a_mixture_escapes_the_rank_of_a_softmax():
    torch.manual_seed(0)
    hidden = 5 * torch.randn(60, 4).double()
    ranks = [torch.linalg.matrix_rank(Mixture(4, 40, n).double()(hidden)) for n in (1, 3)]
    assert ranks[0] <= 6 < 30 < ranks[1]


def test_idle_senses_go_to_the_word_that_is_predicted_badly():
    torch.manual_seed(0)
    head = Kerbs(6, 10, spare=5)
    for _ in range(8):
        head.nats(torch.randn(50, 6), torch.full((50,), 8))
        head.reallocate()
    counts = head.owners.bincount()
    assert (counts[8], counts.min(), counts.sum()) == (MOST_SENSES, 1, 15)


def test_the_shipped_kerbs_learned_spreads_and_moved_senses(monkeypatch):
    monkeypatch.setattr(model_samples, "_SAMPLES", 600)
    space = ariel_core.load("questions-kerbs")
    head = read_network(space.language.files).output
    assert head.spreads.std() > 0.05
    assert head.owners.bincount().max() == MOST_SENSES
    assert len(lab.senses(space)["there"]) > 1
    with pytest.raises(ArielError, match="Only a KerBS model"):
        lab.senses(ariel_core.load("toy"))


@pytest.mark.parametrize("owner", [-1, 10**6, 1])
def test_senses_with_a_wrong_owner_are_refused(tmp_path, owner):
    files = folder.read(PRETRAINED / "questions-kerbs")
    network = read_network(files)
    network.output.owners[0] = owner
    folder.write(tmp_path / "bad", files_of(files.card, network))
    with pytest.raises(ArielError, match="damaged"):
        ariel_core.load(tmp_path / "bad")


@pytest.mark.parametrize("kind", ["mos", "kerbs"])
def test_a_head_trains_on_any_text(ariel, tmp_path, kind):
    text = "the cat sat\nthe dog ran\n" * 40
    ariel("train", "--kind", kind, "--epochs", 50, "--out", tmp_path / "m", stdin=text)
    record = json.loads(ariel("encode", "--model", tmp_path / "m", stdin="the dog ran").stdout)
    assert record["bits"] < 2.5
