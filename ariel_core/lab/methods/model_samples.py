"""Statistics of a model's own samples. They stand in for its corpus, which is not shipped."""

from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise
from random import Random

import numpy as np

from ariel_core.coding.points import DEFAULT_DIM, random_points
from ariel_core.models.text_model import TextModel

_SAMPLES = 4000
_BEFORE = 4  # the commonest words to keep, of those that come before a word


class ModelSamples:
    def __init__(self, language: TextModel) -> None:
        model = language.model
        points = random_points(_SAMPLES, DEFAULT_DIM, model.max_length, Random(0))
        self.sentences = language.decode(points).sentences()
        before: defaultdict[int, Counter[int]] = defaultdict(Counter)
        frequency = np.zeros(len(language.vocabulary.labels))
        for tokens in self.sentences:
            frequency[list(tokens)] += 1
            for first, second in pairwise((*tokens, model.end)):
                before[second][first] += 1
        self.often_before = {t: [w for w, _ in c.most_common(_BEFORE)] for t, c in before.items()}
        self.idf = np.log((_SAMPLES + 2) / (frequency + 1))  # inverse document frequency


samples_of = lru_cache(maxsize=8)(ModelSamples)
