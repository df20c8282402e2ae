"""The sentence that a map opens on."""

from ariel_core.coding.prefixes import Prefixes
from ariel_core.models.text_model import TextModel

_LENGTH = 16


def example(language: TextModel) -> str:
    """The model's own example or, if it has none, the start of its greedy sentence."""
    if language.example:
        return language.example
    model, tokens = language.model, list[int]()
    prefix = Prefixes.empty(model)
    while len(tokens) < min(_LENGTH, model.max_length):
        weights = prefix.weights[0].copy()
        token = int(weights.argmax())
        while not tokens and weights.any() and not _starts_well(language, token):
            weights[token] = 0
            token = int(weights.argmax())
        if token == model.end:
            break
        tokens.append(token)
        prefix = prefix.extend([0], [token])
    return language.vocabulary.decode(tokens)


def _starts_well(language: TextModel, token: int) -> bool:
    return token != language.model.end and language.vocabulary.decode([token]).strip().isalpha()
