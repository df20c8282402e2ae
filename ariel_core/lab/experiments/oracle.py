"""SeqGAN's oracle experiment, with a control whose reward is a constant.

A fixed random LSTM makes the training data and scores the samples. Its nats a token are the only
published measure, but a cold sampler lowers them for free, so the entropy is measured beside them.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from ariel_core.lab.objectives.seqgan import ROLL_OUTS, Reward, SeqGan
from ariel_core.lab.objectives.speaking import speak, token_nats
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm
from ariel_core.progress import Progress
from ariel_core.text.vocabulary import END
from ariel_core.training.loop import fit
from ariel_core.training.objective import Objective
from ariel_core.training.schedule import Schedule

ARMS: dict[str, Reward] = {
    "SeqGAN": "score",
    "constant reward": "constant",
    "SeqGAN with a baseline": "centred",
}
TEMPERATURES = (0.001, 0.2, 0.4, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 1.0, 1.1)


@dataclass(frozen=True)
class Setting:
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
    """Of sentences of one length, whose end is forced."""

    def loss(self, batch: Batch, progress: float) -> Tensor:
        return token_nats(self.network, batch.targets).sum()


def _network(setting: Setting, *, random: bool) -> Lstm:
    network = LstmShape(embedding=32, hidden=32).build(setting.words + 1, setting.length)
    with torch.no_grad():
        for name, parameter in network.named_parameters():
            if random and name != "lstm.bias_hh_l0":  # a gate has one bias, and torch keeps two
                parameter.normal_()
        network.get_parameter("output.bias")[END] = -1e4
    return network


@torch.no_grad()
def _judge(network: Lstm, oracle: Lstm, setting: Setting, temperature: float = 1) -> dict[str, Any]:
    samples = speak(network, setting.samples, setting.length, temperature)

    def nats(model: Lstm, temperature: float) -> float:
        parts = [token_nats(model, part, temperature) for part in samples.split(100)]
        return round(torch.cat(parts).mean().item(), 3)

    return {"nats": nats(oracle, 1), "entropy": nats(network, temperature)}


@torch.random.fork_rng()
def run(progress: Progress, setting: Setting = Setting()) -> dict[str, Any]:
    torch.manual_seed(0)
    oracle, model = _network(setting, random=True), _network(setting, random=False)
    data = speak(oracle, setting.sentences, setting.length)[:, :-1].tolist()
    progress(0, "maximum likelihood")
    fit(_Likelihood(model), data, [], Schedule(steps=setting.pretraining, batch=64, rate=1e-2))
    sweep = [{"temperature": t} | _judge(model, oracle, setting, t) for t in TEMPERATURES]
    steps, runs = setting.head_start + setting.tuning, list[dict[str, Any]]()
    for seed in range(setting.seeds):
        for arm, reward in ARMS.items():
            progress((len(runs) + 1) / (setting.seeds * len(ARMS) + 1), arm)
            torch.manual_seed(seed)  # for the discriminator's first weights
            tuned = deepcopy(model)
            gan = SeqGan(tuned, setting.length, 3.0, setting.head_start / steps, reward)
            fit(gan, data, [], Schedule(steps=steps, batch=128, rate=3e-3, seed=seed))
            runs.append({"arm": arm, "seed": seed} | _judge(tuned, oracle, setting))
    return {
        "setting": vars(setting) | {"roll_outs": ROLL_OUTS},
        "oracle": _judge(oracle, oracle, setting),
        "likelihood": sweep,
        "runs": runs,
    }
