"""A small classifier to be fooled: logistic regression on which words a sentence has.

It learns from the language model's own samples, labelled by a rule. The rule stays at hand, to tell
a fooled classifier from a sentence whose class has really changed.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ariel_core.coding.prefixes import Tokens
from ariel_core.errors import ArielError
from ariel_core.grammars.toy.grammar import word_classes
from ariel_core.lab.methods.model_samples import samples_of
from ariel_core.models.text_model import TextModel

_TOY_CLASSES = ("no colour word", "has a colour word")
_QUESTION_CLASSES = ("open question", "yes/no question")
_COLOUR_WORDS = frozenset(word_classes()["colour words"])
_AUXILIARY = re.compile(r"\s*(is|are|was|were|do|does|did|has|have|can|could|will|would)(\s|$)")


@dataclass(frozen=True)
class Classifier:
    classes: tuple[str, str]  # for log-odds below zero, and above
    rule: Callable[[Tokens], bool]
    weights: NDArray[np.float64]
    bias: float

    def log_odds(self, tokens: Tokens) -> float:
        return float(self.bias + self.weights[list(set(tokens))].sum())


@lru_cache(maxsize=8)
def classifier_of(language: TextModel) -> Classifier:
    from scipy.sparse import dok_array  # these two are slow to import
    from sklearn.linear_model import LogisticRegression

    is_toy = language.grammar == "toy"
    classes = _TOY_CLASSES if is_toy else _QUESTION_CLASSES

    def rule(tokens: Tokens) -> bool:
        text = language.vocabulary.decode(tokens)
        return bool(_COLOUR_WORDS & set(text.split()) if is_toy else _AUXILIARY.match(text))

    sentences = samples_of(language).sentences
    labels = list(map(rule, sentences))
    if len(set(labels)) < 2:
        raise ArielError(
            f"The classifier tells “{classes[0]}” from “{classes[1]}”, and this model says only "
            "one kind. Use toy or questions."
        )
    bags = dok_array((len(sentences), len(language.vocabulary.labels)))
    rows, words = zip(*((i, t) for i, tokens in enumerate(sentences) for t in tokens), strict=True)
    bags[rows, words] = 1
    fitted = LogisticRegression().fit(bags.tocsr(), labels)
    return Classifier(classes, rule, fitted.coef_[0], float(fitted.intercept_[0]))
