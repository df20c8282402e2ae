"""What a model's own samples say of its words. It stands in for a corpus, which is not shipped."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise
from random import Random

import numpy as np

from ariel_core.coding.points import DEFAULT_DIM, random_points
from ariel_core.models.text_model import TextModel

_SAMPLES = 4000
_BEFORE = 4


class Samples:
    def __init__(self, language: TextModel) -> None:
        model = language.model
        points = random_points(_SAMPLES, DEFAULT_DIM, model.max_length, Random(0))
        self.sentences = language.decode(points).sentences()
        before: defaultdict[int, Counter[int]] = defaultdict(Counter)
        holders = np.zeros(len(language.vocabulary.labels))
        for tokens in self.sentences:
            holders[list(tokens)] += 1
            for first, second in pairwise((*tokens, model.end)):
                before[second][first] += 1
        self.often_before = {t: [w for w, _ in c.most_common(_BEFORE)] for t, c in before.items()}
        self.rarity = np.log((_SAMPLES + 2) / (holders + 1))  # inverse document frequency


samples_of = lru_cache(maxsize=8)(Samples)
