"""The sentence that a map opens on."""

from ariel_core.coding.prefixes import Prefixes
from ariel_core.models.text_model import TextModel
from ariel_core.recordings.text_model import RecordedModel

_SLOW_LENGTH = 16


def example(language: TextModel) -> str:
    """The model's own example or, if it has none, its greedy sentence.

    A hub model's is cut short, and is made to start with a word, as it would rather break the line.
    A recording's greedy text may be unexplored, so it has only its own, which may be empty.
    An n-gram model's would often go round in a circle, so it stops before a word comes again.
    """
    if language.example or isinstance(language, RecordedModel):
        return language.example
    model, tokens = language.model, list[int]()
    prefix = Prefixes.empty(model)
    while not (language.is_slow and len(tokens) == _SLOW_LENGTH):
        weights = prefix.weights[0].copy()
        while language.is_slow and not tokens and not _starts_well(language, int(weights.argmax())):
            weights[weights.argmax()] = 0
            if not weights.any():
                return ""
        token = int(weights.argmax())
        if token == model.end or (language.kind == "ngram" and token in tokens):
            break
        tokens.append(token)
        prefix = prefix.extend([0], [token])
    return language.vocabulary.decode(tokens)


def _starts_well(language: TextModel, token: int) -> bool:
    return token != language.model.end and language.vocabulary.decode([token]).strip().isalpha()
