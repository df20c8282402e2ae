"""The Gumbel-softmax GAN: sampling is relaxed, so the discriminator's gradient reaches the model.

Going forward a word is one-hot, or the discriminator would know a generated one by its blur. Going
backward it is the softmax of the same noisy logits.
"""

import torch
from torch import Tensor
from torch.nn.functional import gumbel_softmax, one_hot, softplus

from ariel_core.lab.objectives.discriminator import Discriminator
from ariel_core.lab.objectives.speaking import padded, speak
from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import Lstm
from ariel_core.text.vocabulary import END
from ariel_core.training.objective import Objective


def relaxed_sentences(network: Lstm, n: int, longest: int, softness: float) -> Tensor:
    """True samples of the model that have a gradient, as (n, longest + 1, vocabulary)."""
    embeddings = network.embed.weight
    end = one_hot(torch.tensor(END), len(embeddings)).to(embeddings).expand(n, -1)
    words, state = [end], None
    going = torch.ones(n, 1, dtype=torch.bool, device=embeddings.device)
    while len(words) <= longest and going.any():
        hidden, state = network.lstm((words[-1] @ embeddings)[:, None], state)
        word = gumbel_softmax(network.output(hidden[:, 0]), softness, hard=True)
        words.append(word.where(going, end))
        going = going & (word.argmax(1, keepdim=True) != END)
    return torch.stack(words[1:] + [end] * (longest + 2 - len(words)), dim=1)


class GumbelGan(Objective):
    """Until `head_start` of the run has passed, only the discriminator learns."""

    def __init__(
        self, network: Lstm, longest: int, pace: float = 0.3, head_start: float = 0.65
    ) -> None:
        super().__init__(network, pace)
        self.discriminator = Discriminator(network.embed.num_embeddings)
        self.longest, self.head_start = longest, head_start

    def loss(self, batch: Batch, progress: float) -> Tensor:
        real = padded(batch, self.longest)
        if progress < self.head_start:
            return self.discriminator.loss(real, speak(self.network, len(real), self.longest))
        generated = relaxed_sentences(self.network, len(real), self.longest, softness=1.0)
        self.discriminator.requires_grad_(False)  # it must not learn to be fooled
        caught = softplus(-self.discriminator(generated)).sum()
        self.discriminator.requires_grad_(True)
        return caught + self.discriminator.loss(real, generated.argmax(2))
