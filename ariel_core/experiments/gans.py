"""Quality against diversity for the toy model and its two GANs, swept by temperature."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np

from ariel_core.analysis.intervals import of_share
from ariel_core.coding.shaping import Shaping
from ariel_core.language.toy.grammar import adjective_count
from ariel_core.language.toy.sets import is_biased
from ariel_core.search.even import draw
from ariel_core.spaces.loading import open_language

GENERATORS = {"maximum likelihood": "toy", "SeqGAN": "toy-seqgan", "Gumbel GAN": "toy-gumbel"}
TEMPERATURES = (0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0, 1.1, 1.2, 1.4)


def run(
    progress: Callable[[float, str], None],
    samples: int = 10_000,
    temperatures: Sequence[float] = TEMPERATURES,
) -> dict[str, Any]:
    """Quality is the share that the training language holds: grammatical, with no forbidden pair.

    Diversity is the entropy: the mean bits of the generator's own samples.
    """
    rows = []
    for i, (name, temperature) in enumerate(product(GENERATORS, temperatures)):
        progress(i / len(GENERATORS) / len(temperatures), name)
        language = open_language(GENERATORS[name]).reshaped(Shaping(temperature))
        routes = draw(language.model, "independent", samples, 16, np.random.default_rng(i))
        texts = [language.vocabulary.decode(tokens).split() for tokens in routes.sentences()]
        parsed = [words for words in texts if adjective_count(words) is not None]
        quality = of_share(100 * sum(map(is_biased, parsed)) / samples, samples)
        rows.append(
            {"generator": name, "temperature": temperature}
            | {"quality": [round(x, 2) for x in quality], "entropy": round(routes.bits().mean(), 2)}
            | {"grammatical": round(100 * len(parsed) / samples, 2)}
            | {"length": round(routes.lengths().mean(), 2)}
        )
    return {"samples": samples, "rows": rows}
