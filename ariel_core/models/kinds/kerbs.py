"""KerBS, the kernelised Bayesian softmax: a word has several senses, each with its own spread.

One softmax runs over all senses, and a word's probability is the sum over its own. Every word keeps
one sense for good; the spare ones change hands during training. Each sense also has a bias, so
with no spare senses and no spread this is exactly the plain softmax.
"""

import math
from typing import Annotated

import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import normalize

from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.networks.lstm import Head, Lstm

MOST_SENSES = 4  # to a word
_MOVED = 0.05  # of the spare senses, in one reallocation
_NOISE = 0.3  # on a copied sense, relative to its length: equal twins would never part


class KerbsShape(LstmShape):
    kind: str = "kerbs"
    spare: Annotated[float, Field(ge=0, le=3)] = 0.5  # senses to a word, beyond its first

    def build(self, vocabulary_size: int, max_length: int) -> "KerbsLstm":
        spare = int(self.spare * vocabulary_size)
        return KerbsLstm(self, vocabulary_size, lambda: Kerbs(self.hidden, vocabulary_size, spare))


class KerbsLstm(Lstm):
    output: "Kerbs"

    def after_step(self, step: int, steps: int) -> None:
        """Move senses some 30 times, and leave the last of the run for them to settle."""
        if step % math.ceil(steps / 50) == 0 and 0.05 < step / steps < 0.65:
            self.output.reallocate()

    def fault(self) -> str:
        return "" if self.output.is_sound() else "gives senses to the wrong words"


def kernel(hidden: Tensor, senses: Tensor, spreads: Tensor) -> Tensor:
    """Return |h| |e| a(θ) (exp(-θ cos(h, e)) - 1) for each row h and sense e with spread θ.

    At θ = 0 that reads 0 / 0, and its limit is the inner product. So θ is held off zero by the
    root of the float's precision, which bounds the error of the value and of its gradient alike.

    >>> kernel(torch.tensor([[3.0, 4.0]]), torch.tensor([[2.0, 0.0]]), torch.zeros(1)).round()
    tensor([[6.]])
    """
    least = math.sqrt(torch.finfo(spreads.dtype).eps)
    theta = spreads + torch.where(spreads.abs() < least, least - spreads, 0).detach()
    exponents = normalize(hidden) @ (-theta[:, None] * normalize(senses)).T
    scales: Tensor = senses.norm(dim=1) / (-theta * _curvature(theta.double()).to(theta.dtype))
    return torch.mul(exponents.expm1() * scales, hidden.norm(dim=1, keepdim=True))


def _curvature(theta: Tensor) -> Tensor:
    """2 (exp(-θ) + θ - 1) / θ², by its series where the subtraction would lose the digits."""
    series = 1 - theta / 3 + theta**2 / 12 - theta**3 / 60
    return torch.where(theta.abs() < 1e-3, series, 2 * ((-theta).expm1() + theta) / theta**2)


class Kerbs(Head):
    owners: Tensor  # the word of each sense; sense number w always belongs to word w
    usage: Tensor  # how many targets each sense has lately accounted for
    cost: Tensor  # the nats that each word has lately cost

    def __init__(self, hidden: int, vocabulary_size: int, spare: int) -> None:
        super().__init__()
        self.senses = nn.Linear(hidden, vocabulary_size + spare)
        self.spreads = nn.Parameter(torch.zeros(vocabulary_size + spare))
        owners = torch.arange(vocabulary_size + spare, device="cpu") % vocabulary_size
        self.register_buffer("owners", owners)
        self.register_buffer("usage", torch.zeros(vocabulary_size + spare))
        self.register_buffer("cost", torch.zeros(vocabulary_size))

    def is_sound(self) -> bool:
        """Return whether stored owners can be trusted as indexes."""
        words, owners = len(self.cost), self.owners
        return (
            owners.dtype == torch.long
            and owners[:words].equal(torch.arange(words))
            and bool(((owners >= 0) & (owners < words)).all())
            and int(owners.bincount().max()) <= MOST_SENSES
        )

    def sense_logits(self, hidden: Tensor) -> Tensor:
        return kernel(hidden, self.senses.weight, self.spreads) + self.senses.bias

    def forward(self, hidden: Tensor) -> Tensor:
        senses = self.sense_logits(hidden).softmax(1)
        words = senses.new_zeros(len(hidden), len(self.cost))
        return words.index_add_(1, self.owners, senses).log()

    def senses_of(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Return the words' senses, padded to (words, MOST_SENSES), and a mask of the real ones."""
        counts = self.owners.bincount()
        places = torch.arange(MOST_SENSES, device=words.device)
        real = places < counts[words, None]
        first = (counts.cumsum(0) - counts)[words, None]
        return self.owners.argsort(stable=True)[first + places.where(real, 0)], real

    def nats(self, hidden: Tensor, targets: Tensor) -> Tensor:
        senses, real = self.senses_of(targets)
        own = self.sense_logits(hidden).log_softmax(1).gather(1, senses).where(real, -math.inf)
        costs = -own.logsumexp(1)
        if self.training:
            self.usage.index_add_(0, senses.flatten(), own.detach().softmax(1).flatten())
            self.cost.index_add_(0, targets, costs.detach())
        return costs.sum()

    @torch.no_grad()
    def reallocate(self) -> None:
        """Hand the least used spare senses to the words that cost the most nats for each sense."""
        words, counts = len(self.cost), self.owners.bincount()
        need = (self.cost / counts).where(counts < MOST_SENSES, 0)
        moves = min(math.ceil(_MOVED * (len(self.owners) - words)), int(need.count_nonzero()))
        idle = words + self.usage[words:].argsort(stable=True)[:moves]
        takers = need.argsort(descending=True, stable=True)[:moves]
        senses, real = self.senses_of(takers)
        busiest = senses.gather(1, self.usage[senses].where(real, 0).argmax(1, keepdim=True))[:, 0]
        worth_it = self.usage[idle] < self.usage[busiest] / 4
        self._split(busiest[worth_it], idle[worth_it])
        self.usage /= 2
        self.cost /= 2

    def _split(self, senses: Tensor, copies: Tensor) -> None:
        """Make each copy a twin of its sense, and share the sense's probability between them."""
        vectors = self.senses.weight[senses]
        noise = _NOISE * vectors.norm(dim=1, keepdim=True) * normalize(torch.randn_like(vectors))
        self.senses.weight[senses], self.senses.weight[copies] = vectors - noise, vectors + noise
        self.senses.bias[copies] = self.senses.bias[senses] = self.senses.bias[senses] - math.log(2)
        self.usage[copies] = self.usage[senses] = self.usage[senses] / 2
        self.spreads[copies], self.owners[copies] = self.spreads[senses], self.owners[senses]
