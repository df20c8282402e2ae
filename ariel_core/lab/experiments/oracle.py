"""SeqGAN's oracle experiment, with a control whose reward is a constant.

A fixed random LSTM makes the training data and scores the samples. Its nats a token are the only
published metric, but a cold sampler lowers them for free, so the entropy is measured beside them.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from ariel_core.lab.objectives.gans import ROLL_OUTS, GanReward, SeqGan
from ariel_core.lab.objectives.sampling import sample, token_nats
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm
from ariel_core.progress import Progress
from ariel_core.text.vocabulary import END_TOKEN
from ariel_core.training.loop import Objective, fit
from ariel_core.training.schedule import Schedule

ARMS: dict[str, GanReward] = {
    "SeqGAN": "score",
    "constant reward": "constant",
    "SeqGAN with a baseline": "centred",
}
TEMPERATURES = (0.001, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 1.0, 1.1)


@dataclass(frozen=True)
class OracleSizes:
    """The sizes are those of SeqGAN's code. The numbers of steps are ours."""

    words: int = 5000
    length: int = 20
    sentences: int = 10_000
    pretraining: int = 3000
    head_start: int = 150  # steps for the discriminator alone
    tuning: int = 150
    samples: int = 2000
    seeds: int = 3


class _Likelihood(Objective):
    """Maximum likelihood, for sentences of one length whose end is forced."""

    def loss(self, batch: Batch, progress: float) -> Tensor:
        return token_nats(self.network, batch.targets).sum()


def _network(sizes: OracleSizes, *, random: bool) -> Lstm:
    network = LstmShape(embedding=32, hidden=32).build(sizes.words + 1, sizes.length)
    with torch.no_grad():
        for name, parameter in network.named_parameters():
            if random and name != "lstm.bias_hh_l0":  # a gate has one bias, and torch keeps two
                parameter.normal_()
        network.get_parameter("output.bias")[END_TOKEN] = -1e4
    return network


@torch.no_grad()
def _judge(
    network: Lstm, oracle: Lstm, sizes: OracleSizes, temperature: float = 1
) -> dict[str, Any]:
    samples = sample(network, sizes.samples, sizes.length, temperature)

    def nats(model: Lstm, temperature: float) -> float:
        parts = [token_nats(model, part, temperature) for part in samples.split(100)]
        return round(torch.cat(parts).mean().item(), 3)

    return {"nats": nats(oracle, 1), "entropy": nats(network, temperature)}


@torch.random.fork_rng()
def run(progress: Progress, sizes: OracleSizes = OracleSizes()) -> dict[str, Any]:
    torch.manual_seed(0)
    oracle, model = _network(sizes, random=True), _network(sizes, random=False)
    data = sample(oracle, sizes.sentences, sizes.length)[:, :-1].tolist()
    progress(0, "maximum likelihood")
    fit(_Likelihood(model), data, Schedule(steps=sizes.pretraining, batch=64, rate=1e-2))
    sweep = [{"temperature": t} | _judge(model, oracle, sizes, t) for t in TEMPERATURES]
    steps, runs = sizes.head_start + sizes.tuning, list[dict[str, Any]]()
    for seed in range(sizes.seeds):
        for arm, reward in ARMS.items():
            progress((len(runs) + 1) / (sizes.seeds * len(ARMS) + 1), arm)
            torch.manual_seed(seed)  # for the discriminator's first weights
            tuned = deepcopy(model)
            gan = SeqGan(tuned, sizes.length, 3.0, sizes.head_start / steps, reward=reward)
            fit(gan, data, Schedule(steps=steps, batch=128, rate=3e-3, seed=seed))
            runs.append({"arm": arm, "seed": seed} | _judge(tuned, oracle, sizes))
    return {
        "setting": vars(sizes) | {"roll_outs": ROLL_OUTS},
        "oracle": _judge(oracle, oracle, sizes),
        "likelihood": sweep,
        "runs": runs,
    }
