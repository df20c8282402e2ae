"""What the exact decoder is set against. All run the shipped network.

The float32 sampler gets every trick of ours that applies to it: a table for the token's part of
the gates, one activation for all four, blocks that fit the cache, and a thread for each block.
"""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from ariel_core.models.exact_lstm import ExactLstm
from ariel_core.models.networks.lstm import Lstm
from ariel_core.models.text_model import TextModel
from ariel_core.models.threads import spread
from ariel_core.text.vocabulary import END_TOKEN

Tree = list[tuple[NDArray[np.int64], NDArray[np.int64]]]  # by level: the parents' rows, the tokens
_SLICE = 256  # rows of logits at a time


class Sampler:
    def __init__(self, language: TextModel, network: Lstm) -> None:
        self.language, self.longest = language, language.model.max_length
        from_input, from_hidden, *biases = network.lstm.parameters()
        # tanh(x) = 2 sigmoid(2x) - 1, so with the candidate doubled one sigmoid serves all four.
        double = torch.tensor([1, 1, 2, 1]).repeat_interleave(network.lstm.hidden_size)
        self.from_token = (network.embed.weight @ from_input.T + sum(biases)) * double
        self.from_hidden = (from_hidden.T * double).contiguous()
        self.words, self.bias = network.output.parameters()

    def decode(self, points: NDArray[np.float64], block: int, *, boxes: bool) -> list[str]:
        """Decode by the published algorithm with `boxes`, and else sample: a point is noise."""
        blocks = torch.from_numpy(points).float().split(block)
        return list(chain(*spread(lambda part: self._block(part, boxes), blocks)))

    def _block(self, points: Tensor, boxes: bool) -> list[str]:
        n, dim = points.shape
        written, rows = torch.full((n, self.longest + 1), END_TOKEN), torch.arange(n)
        hidden = cell = torch.zeros(n, len(self.from_hidden))
        tokens, low, high = written[:, 0], torch.zeros_like(points), torch.ones_like(points)
        for place in range(self.longest):
            gates = self.from_token.index_select(0, tokens).addmm_(hidden, self.from_hidden)
            input_gate, forget_gate, candidate, output_gate = gates.sigmoid_().chunk(4, dim=1)
            cell = (cell * forget_gate).addcmul_(input_gate, candidate, value=2).sub_(input_gate)
            hidden = (cell * 2).sigmoid_().mul_(2).sub_(1).mul_(output_gate)
            axis, chosen = place % dim, []
            for some, states in zip(rows.split(_SLICE), hidden.split(_SLICE), strict=True):
                edges = torch.addmm(self.bias, states, self.words.T).softmax(1).cumsum_(1)
                if boxes:
                    start = low[some, axis, None]
                    edges = start + edges * (high[some, axis, None] - start)
                marks = (
                    points[some, axis, None] if place < dim or boxes else torch.rand(len(some), 1)
                )
                token = torch.searchsorted(edges, marks, right=True).clamp_(max=len(self.bias) - 1)
                if boxes:
                    below = edges.gather(1, (token - 1).clamp_(min=0)).where(token > 0, start)
                    low[some, axis], high[some, axis] = below[:, 0], edges.gather(1, token)[:, 0]
                chosen.append(token[:, 0])
            written[rows, place] = tokens = torch.cat(chosen)
            if not tokens.all():
                going = tokens.nonzero()[:, 0]
                if not len(going):
                    break
                rows, tokens, hidden, cell = (
                    x.index_select(0, going) for x in (rows, tokens, hidden, cell)
                )
        decode = self.language.vocabulary.decode
        return [decode(row[: row.index(END_TOKEN)]) for row in written[:, : place + 2].tolist()]


def trees(sentences: Sequence[Sequence[int]], block: int) -> list[Tree]:
    """Return the distinct prefixes, in blocks of sentences that begin alike."""
    ordered, found = sorted(map(tuple, sentences)), []
    for first in range(0, len(ordered), block):
        tree: Tree = []
        rows: dict[tuple[int, ...], int] = {(): 0}
        for length in range(1, max(map(len, ordered[first : first + block])) + 1):
            level = {s[:length]: 0 for s in ordered[first : first + block] if len(s) >= length}
            tree.append((np.array([rows[p[:-1]] for p in level]), np.array([p[-1] for p in level])))
            rows = {prefix: row for row, prefix in enumerate(level)}
        found.append(tree)
    return found


def bare_network(model: ExactLstm, forest: list[Tree]) -> None:
    """Compute float64 logits for each distinct prefix, and nothing else: the limit on our speed."""

    def run(tree: Tree) -> None:
        state = model.start()[1]
        for rows, tokens in tree:
            state = model.advance(state, rows, tokens)
            for first in range(0, len(rows), _SLICE):
                model.logits(state.hidden[first : first + _SLICE])

    spread(run, forest)
