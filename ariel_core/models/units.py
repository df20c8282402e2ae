"""What a model's tokens are called and how they are written, whichever vocabulary it has."""

from ariel_core.recordings.vocabulary import RecordedPieces, RecordedWords
from ariel_core.text.normal_form import FIRST, NormalForm
from ariel_core.text.spelling import Spelled
from ariel_core.text.vocabulary import Vocabulary, Words


def unit(vocabulary: Vocabulary) -> str:
    """A "word", a "letter", or a "token", which may be a part of a word."""
    if isinstance(vocabulary, RecordedPieces):
        return vocabulary.form.unit
    if isinstance(vocabulary, RecordedWords):
        return unit(vocabulary.source)
    if isinstance(vocabulary, Words) and vocabulary.letters:
        return "letter"
    return "word" if isinstance(vocabulary, Words | Spelled) else "token"


def form_of(vocabulary: Vocabulary) -> NormalForm:
    if isinstance(vocabulary, RecordedWords):
        return form_of(vocabulary.source)
    return vocabulary.form if isinstance(vocabulary, Words | Spelled) else FIRST
