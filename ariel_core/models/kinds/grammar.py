"""A language model that is a grammar. Its card holds the rules, and it has no weights."""

from dataclasses import replace
from random import Random

from ariel_core.coding.batch import decode_all
from ariel_core.coding.points import random_points
from ariel_core.corpus.split import digest
from ariel_core.errors import ArielError, check_count
from ariel_core.grammars.rules import Grammar, read_grammar
from ariel_core.models.card import (
    MAX_LENGTH,
    MAX_VOCABULARY,
    Card,
    DataCard,
    VocabularyCard,
    WordClass,
)
from ariel_core.models.folder import ModelFiles
from ariel_core.models.grammar.earley import GrammarModel
from ariel_core.models.grammar.tables import tables_of
from ariel_core.models.shapes import Shape
from ariel_core.models.text_model import TextModel
from ariel_core.text.listed import ListedWords

DEFAULT_MAX_LENGTH = 30
_EXAMPLES = 9  # samples, from which the map's example is chosen
_MOST_WORK = 15_000_000  # pairs that the parser may join for each of those


class GrammarShape(Shape):
    kind: str = "grammar"

    def open_language(self, files: ModelFiles) -> TextModel:
        card = files.card
        grammar = read_grammar(card.grammar or "")
        if grammar.words != card.vocabulary.words:
            raise ArielError("its vocabulary is not that of its grammar")
        tables = tables_of(grammar)
        model = GrammarModel(tables, card.max_length)
        return TextModel.stored(files, model, card.fingerprint(tables.rules))


def language_of(grammar: Grammar, max_length: int = DEFAULT_MAX_LENGTH) -> TextModel:
    card = Card(
        grammar=grammar.text,
        example="",
        max_length=check_count(max_length, "The length limit", MAX_LENGTH, least=1),
        shape=GrammarShape(),
        vocabulary=_vocabulary(grammar),
        data=DataCard(
            name="A grammar", licence="as the grammar", sentences=0, sha256=digest([grammar.text])
        ),
    )
    language = card.shape.open_language(ModelFiles(card))
    example = _example(language)
    files = ModelFiles(card.model_copy(update={"example": example}))
    return replace(language, example=example, files=files, name="a grammar")


def _vocabulary(grammar: Grammar) -> VocabularyCard:
    """Return the grammar's vocabulary, kept as listed if a word such as 'Mary' needs that."""
    is_plain = ListedWords.checked(grammar.words, MAX_VOCABULARY).is_plain
    classes = [WordClass(name="the grammar's words", words=grammar.words)]
    return VocabularyCard(kind="words" if is_plain else "listed", classes=classes)


def _example(language: TextModel) -> str:
    """Return a sample of middling length, since the greedy sentence may never end.

    A grammar is refused if a sample is so costly that a map of it would take minutes.
    """
    model = language.model
    assert isinstance(model, GrammarModel)
    points = random_points(_EXAMPLES, 2, model.max_length, Random(0))
    strict = GrammarModel(model.tables, model.max_length, _MOST_WORK)
    samples = sorted(decode_all(strict, points).sentences(), key=len)
    finished = [tokens for tokens in samples if not language.ending(tokens)] or samples
    return language.vocabulary.decode(finished[len(finished) // 2])
