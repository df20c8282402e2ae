"""SeqGAN: policy gradient, with a discriminator's score as the reward.

The discriminator can judge only whole sentences. So the reward for a token is the mean score of
several random endings, or roll-outs, of the sentence up to that token.
"""

import math
from collections.abc import Callable
from typing import Literal

import torch
from torch import Tensor

from ariel_core.lab.objectives.discriminator import Discriminator
from ariel_core.lab.objectives.speaking import finish, padded, speak, token_nats
from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm
from ariel_core.text.vocabulary import END
from ariel_core.training.objective import Objective

ROLL_OUTS = 16
Reward = Literal["score", "centred", "constant"]  # as published; less its mean; a control


@torch.no_grad()
def token_rewards(
    network: Lstm, sentences: Tensor, score: Callable[[Tensor], Tensor], roll_outs: int = ROLL_OUTS
) -> Tensor:
    """(rows, longest). The token that finishes a sentence gets the sentence's own score."""
    longest = sentences.shape[1] - 1
    rewards = score(sentences)[:, None].repeat(1, longest)
    for place in range(longest - 1):
        unfinished = sentences[:, place] != END
        if unfinished.any():
            endings = finish(network, sentences[unfinished, : place + 1], longest, roll_outs)
            rewards[unfinished, place] = score(endings).view(-1, roll_outs).mean(1)
    return rewards


class SeqGan(Objective):
    """Until `head_start` of the run has passed, only the discriminator learns.

    Roll-outs are dear, so the generator learns from one in eight of the sentences that it makes.
    """

    def __init__(
        self,
        network: Lstm,
        longest: int,
        pace: float = 0.7,
        head_start: float = 0.65,
        reward: Reward = "centred",
    ) -> None:
        super().__init__(network, pace)
        self.discriminator = Discriminator(network.embed.num_embeddings)
        self.longest, self.head_start, self.reward = longest, head_start, reward

    def loss(self, batch: Batch, progress: float) -> Tensor:
        generated = speak(self.network, len(batch.targets), self.longest)
        loss = self.discriminator.loss(padded(batch, self.longest), generated)
        if progress < self.head_start:
            return loss
        few = generated[: math.ceil(len(generated) / 8)]
        return loss + (self._rewards(few, generated) * token_nats(self.network, few)).sum()

    @torch.no_grad()
    def _rewards(self, sentences: Tensor, generated: Tensor) -> Tensor | float:
        def score(rows: Tensor) -> Tensor:
            return torch.sigmoid(self.discriminator(rows))

        if self.reward == "constant":
            return 0.5
        rewards = token_rewards(self.network, sentences, score)
        if self.reward == "score":
            return rewards
        # Credit each token with how far it moved the expected score: same gradient, less noise.
        return rewards.diff(prepend=score(generated).mean().expand(len(rewards), 1))
