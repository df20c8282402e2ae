"""Two GANs for text. Sampling a word has no gradient, and each has its own way around that."""

import math
from collections.abc import Callable
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn.functional import gumbel_softmax, one_hot, softplus

from ariel_core.lab.objectives.sampling import finish, padded, sample, token_nats
from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm
from ariel_core.text.vocabulary import END_TOKEN
from ariel_core.training.loop import Objective

ROLL_OUTS = 16
HEAD_START = 0.65  # of a run
GanReward = Literal["score", "centred", "constant"]  # as published; less its mean; a control
_EMBEDDING, _FILTERS, _WIDTHS = 32, 48, (1, 2, 3, 5)


class Discriminator(nn.Module):
    """A small convolutional network that tells real sentences from generated ones."""

    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.embed = nn.Embedding(vocabulary_size, _EMBEDDING)
        self.windows = nn.ModuleList(
            nn.Conv1d(_EMBEDDING, _FILTERS, width, padding=width // 2) for width in _WIDTHS
        )
        self.judge = nn.Sequential(
            nn.ReLU(), nn.Linear(_FILTERS * len(_WIDTHS), 128), nn.ReLU(), nn.Linear(128, 1)
        )

    def forward(self, sentences: Tensor) -> Tensor:
        """Return the logit that each is real. It takes tokens, or weights over the vocabulary."""
        words = sentences @ self.embed.weight if sentences.dim() == 3 else self.embed(sentences)
        features = [window(words.mT).amax(2) for window in self.windows]
        logits: Tensor = self.judge(torch.cat(features, 1))
        return logits[:, 0]

    def loss(self, real: Tensor, generated: Tensor) -> Tensor:
        return softplus(-self(real)).sum() + softplus(self(generated)).sum()


class Gan(Objective):
    """A generator and its discriminator, which learns alone for the `head_start` of a run."""

    def __init__(
        self, network: Lstm, longest: int, rate_factor: float, head_start: float = HEAD_START
    ) -> None:
        super().__init__(network, rate_factor)
        self.discriminator = Discriminator(network.embed.num_embeddings)
        self.longest, self.head_start = longest, head_start


class SeqGan(Gan):
    """Policy gradient, with the discriminator's score as the reward.

    The discriminator can judge only whole sentences. So the reward for a token is the mean score of
    several random endings, or roll-outs, of the sentence up to that token. Roll-outs are dear, so
    the generator learns from one in eight of the sentences that it makes.
    """

    def __init__(self, *settings: Any, reward: GanReward = "centred") -> None:
        super().__init__(*settings)
        self.reward = reward

    def loss(self, batch: Batch, progress: float) -> Tensor:
        generated = sample(self.network, len(batch.targets), self.longest)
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


@torch.no_grad()
def token_rewards(
    network: Lstm, sentences: Tensor, score: Callable[[Tensor], Tensor], roll_outs: int = ROLL_OUTS
) -> Tensor:
    """Return each token's mean score over roll-outs, as (rows, longest).

    The token that finishes a sentence gets the sentence's own score.
    """
    longest = sentences.shape[1] - 1
    rewards = score(sentences)[:, None].repeat(1, longest)
    for place in range(longest - 1):
        unfinished = sentences[:, place] != END_TOKEN
        if unfinished.any():
            endings = finish(network, sentences[unfinished, : place + 1], longest, roll_outs)
            rewards[unfinished, place] = score(endings).view(-1, roll_outs).mean(1)
    return rewards


class GumbelGan(Gan):
    """Straight-through Gumbel-softmax sampling, so the discriminator's gradient reaches the model.

    Going forward a word is one-hot, or the discriminator would know a generated one by its blur.
    Going backward it is the softmax of the same noisy logits.
    """

    def loss(self, batch: Batch, progress: float) -> Tensor:
        real = padded(batch, self.longest)
        if progress < self.head_start:
            return self.discriminator.loss(real, sample(self.network, len(real), self.longest))
        generated = relaxed_sentences(self.network, len(real), self.longest)
        self.discriminator.requires_grad_(False)  # it must not learn to be fooled
        caught = softplus(-self.discriminator(generated)).sum()
        self.discriminator.requires_grad_(True)
        return caught + self.discriminator.loss(real, generated.argmax(2))


def relaxed_sentences(network: Lstm, n: int, longest: int) -> Tensor:
    """Draw true samples of the model that have a gradient, as (n, longest + 1, vocabulary)."""
    embeddings = network.embed.weight
    end = one_hot(torch.tensor(END_TOKEN), len(embeddings)).to(embeddings).expand(n, -1)
    words, state = [end], None
    going = torch.ones(n, 1, dtype=torch.bool, device=embeddings.device)
    while len(words) <= longest and going.any():
        hidden, state = network.lstm((words[-1] @ embeddings)[:, None], state)
        word = gumbel_softmax(network.output(hidden[:, 0]), hard=True)
        words.append(word.where(going, end))
        going = going & (word.argmax(1, keepdim=True) != END_TOKEN)
    return torch.stack(words[1:] + [end] * (longest + 2 - len(words)), dim=1)
