"""Quality against diversity for the toy model and its two GANs, swept by temperature.

Quality is the share of samples that the training language holds: grammatical, with no forbidden
pair. Diversity is the entropy of the next word, on the prefixes of real sentences. The entropy of
whole samples would not do: a cold toy model prefers long sentences, which have more of it.
"""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import torch

from ariel_core.coding.shaping import Shaping
from ariel_core.evaluation.data import Data
from ariel_core.evaluation.intervals import estimate_percentage
from ariel_core.grammars.toy.grammar import adjective_count
from ariel_core.grammars.toy.sets import is_biased
from ariel_core.lab.methods.even_sampling import draw
from ariel_core.models.networks.layers import Batch
from ariel_core.models.networks.lstm import read_lstm
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress
from ariel_core.spaces.loading import open_language

GENERATORS = {"maximum likelihood": "toy", "SeqGAN": "toy-seqgan", "Gumbel GAN": "toy-gumbel"}
TEMPERATURES = (0.2, 0.3, 0.4, 0.6, 0.8, 0.9, 1.0, 1.2, 1.5, 1.8, 2.1)


def _entropy(language: TextModel, real: Sequence[str]) -> float:
    network = read_lstm(language.files)
    assert network is not None
    network.double()
    logits = network.output(network.read(Batch.of(list(map(language.tokens, real)))))
    nats = torch.special.entr((logits / language.shaping.temperature).softmax(1)).sum(1).mean()
    return float(nats) / math.log(2)


def run(
    data: Data,
    progress: Progress,
    samples: int = 10_000,
    temperatures: Sequence[float] = TEMPERATURES,
) -> dict[str, Any]:
    """Sample each generator at each temperature. `moved` is its KL divergence from toy, in bits."""
    toy, rows, moved = open_language("toy"), [], {}
    for i, (name, temperature) in enumerate(product(GENERATORS, temperatures)):
        progress(i / len(GENERATORS) / len(temperatures), name)
        language = open_language(GENERATORS[name]).reshaped(Shaping(temperature))
        routes = draw(language.model, "independent", samples, 16, np.random.default_rng(i))
        texts = [language.vocabulary.decode(tokens).split() for tokens in routes.sentences()]
        parsed = [words for words in texts if adjective_count(words) is not None]
        quality = estimate_percentage(sum(map(is_biased, parsed)), samples)
        rows.append(
            {
                "generator": name,
                "temperature": temperature,
                "quality": [round(x, 2) for x in quality],
                "entropy": round(_entropy(language, data.test[:500]), 3),
                "grammatical": round(100 * len(parsed) / samples, 2),
            }
        )
        if temperature == 1:
            moved[name] = round((toy.encode(routes.sentences()).bits() - routes.bits()).mean(), 3)
    return {"samples": samples, "moved": moved, "rows": rows}
