"""Quick float32 sampling and scoring, for objectives that train on the model's own sentences.

Sentences are rows of `longest + 1` tokens, padded with end markers. After `longest` tokens the end
is forced, and so costs nothing.
"""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm
from ariel_core.text.vocabulary import END_TOKEN


def padded(batch: Batch, longest: int) -> Tensor:
    return pad(batch.targets, (0, longest + 1 - batch.targets.shape[1]), value=END_TOKEN)


@torch.no_grad()
def finish(
    network: Lstm, prefixes: Tensor, longest: int, times: int = 1, temperature: float = 1.0
) -> Tensor:
    """Sample `times` endings for each of some prefixes of one length, which may be zero."""
    state = None
    for tokens in pad(prefixes, (1, 0), value=END_TOKEN).T:
        logits, state = network.step(state, tokens)
    assert state is not None
    written = pad(prefixes, (0, longest + 1 - prefixes.shape[1]), value=END_TOKEN)
    written, logits, state = (x.repeat_interleave(times, 0) for x in (written, logits, state))
    rows = torch.arange(len(written), device=written.device)
    for place in range(prefixes.shape[1], longest):
        edges = logits.div_(temperature).softmax(1).cumsum_(1)
        marks = torch.rand_like(edges[:, :1]) * edges[:, -1:]
        tokens = torch.searchsorted(edges, marks, right=True)[:, 0].clamp(max=edges.shape[1] - 1)
        written[rows, place] = tokens
        going = tokens != END_TOKEN
        if place + 1 == longest or not going.any():
            break
        rows = rows[going]
        logits, state = network.step(state[going], tokens[going])
    return written


def sample(network: Lstm, n: int, longest: int, temperature: float = 1.0) -> Tensor:
    nothing = torch.zeros(1, 0, dtype=torch.long, device=network.embed.weight.device)
    return finish(network, nothing, longest, n, temperature)


def token_nats(network: Lstm, sentences: Tensor, temperature: float = 1.0) -> Tensor:
    """Return what each token costs, as (rows, longest). Padding costs nothing."""
    batch = Batch(sentences, (sentences != END_TOKEN).sum(1))
    logits = network.output(network.read(batch)) / temperature
    nats = cross_entropy(logits, sentences[batch.mask], reduction="none")
    return nats.new_zeros(sentences.shape).masked_scatter(batch.mask, nats)[:, :-1]
