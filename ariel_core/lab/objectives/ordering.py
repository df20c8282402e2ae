"""Training against the beam, on a task whose mistakes show late: put a sentence's words in order.

A *locally* normalised model shares out probability 1 at every step, even after a hopeless prefix,
so it cannot take a bad start back. A *globally* normalised one adds up raw logits, and is trained
so that the true order beats whole hypotheses on the beam.
"""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

import torch
from torch import Tensor

from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm
from ariel_core.text.vocabulary import END_TOKEN
from ariel_core.training.loop import Objective

# A word's logit is normalised over the vocabulary, over the words left, or not at all.
Scoring = Literal["language", "local", "global"]
TRAINING_WIDTH = 4
_OUT = -1e9  # the score of a forbidden choice; -inf would make gradients NaN


class Orderings(NamedTuple):
    words: Tensor  # (rows, width, place + 1), best first
    scores: Tensor  # (rows, width)


def _scores(network: Lstm, hidden: Tensor, batch: Batch, used: Tensor, scoring: Scoring) -> Tensor:
    """Score each word of the sentence as the next after those `used`: (rows, hypotheses, words)."""
    words = batch.targets[:, None]
    is_repeat = (words == words.mT).triu(1).to(hidden)  # of equal words, the first goes first
    waits = (~used).to(hidden) @ is_repeat > 0
    done = used.sum(2, keepdim=True) - batch.lengths[:, None, None]
    barred = used | waits | ((words == END_TOKEN) & (done < 0))
    scores: Tensor
    if scoring == "language":
        scores = network.output(hidden).log_softmax(2).gather(2, words.expand_as(used))
    else:  # only the sentence's own words need a logit
        vectors, biases = network.output.parameters()
        scores = hidden @ vectors[batch.targets].mT + biases[words]
    scores = scores.masked_fill(barred, _OUT)
    scores = scores.log_softmax(2) if scoring == "local" else scores
    return scores.masked_fill((done > 0) & ~barred, 0)


def search(network: Lstm, batch: Batch, width: int, scoring: Scoring) -> Iterator[Orderings]:
    """Yield the beam after each place. The true order serves only as a bag of words."""
    rows, size = batch.targets.shape
    row = torch.arange(rows, device=batch.targets.device)[:, None]
    words = batch.targets.new_full((rows, width, 1), END_TOKEN)
    used = batch.targets.new_zeros(rows, width, size, dtype=torch.bool)
    scores = network.embed.weight.new_full((rows, width), _OUT)
    scores[:, 0], state = 0, None
    for _ in range(size):
        state = network.advance(state, words[..., -1].flatten())
        gains = _scores(network, state[:, 0].unflatten(0, (rows, width)), batch, used, scoring)
        scores, choices = (scores[..., None] + gains).flatten(1).topk(width)
        parents, slots = choices // size, choices % size
        words = torch.cat([words[row, parents], batch.targets[row, slots, None]], dim=2)
        used = used[row, parents].scatter(2, slots[..., None], True)
        state = state[(row * width + parents).flatten()]
        yield Orderings(words[..., 1:], scores)


def true_scores(network: Lstm, batch: Batch, scoring: Scoring) -> Tensor:
    """Return the running score of the true order: (rows, places)."""
    rows, size = batch.targets.shape
    hidden, _ = network.lstm(network.embed(batch.inputs))
    used = batch.targets.new_ones(size, size, dtype=torch.bool).tril(-1).expand(rows, -1, -1)
    return _scores(network, hidden, batch, used, scoring).diagonal(dim1=1, dim2=2).cumsum(1)


class Ordering(Objective):
    def __init__(self, network: Lstm, scoring: Scoring) -> None:
        super().__init__(network)
        self.scoring = scoring

    def loss(self, batch: Batch, progress: float) -> Tensor:
        true = true_scores(self.network, batch, self.scoring)
        if self.scoring != "global":
            return -true[:, -1].sum()
        # The truth is set against the beam where it first falls off, or else at the end.
        loss, waiting = true.new_zeros(()), torch.ones_like(batch.lengths, dtype=torch.bool)
        for place, beam in enumerate(search(self.network, batch, TRAINING_WIDTH, "global")):
            is_true = (beam.words == batch.targets[:, None, : place + 1]).all(2)
            is_true &= beam.scores > _OUT / 2
            now = waiting & (~is_true.any(1) | (batch.lengths == place))
            candidates = torch.cat(
                [beam.scores.masked_fill(is_true, -math.inf), true[:, [place]]], 1
            )
            loss = loss + (candidates.logsumexp(1) - true[:, place])[now].sum()
            waiting &= ~now
            if not waiting.any():
                break
        return loss
