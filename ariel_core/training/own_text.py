"""From any sentences to a training job: the vocabulary, and sizes that suit them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from ariel_core.coding.points import DEFAULT_DIM, check_dim
from ariel_core.corpus.split import Split, split
from ariel_core.corpus.text import SourceText, all_sentences
from ariel_core.errors import Advice, ArielError, Option, check_count, quoted
from ariel_core.models.card import MAX_LENGTH, MAX_VOCABULARY, VocabularyCard, WordClass
from ariel_core.models.kinds import kind_named
from ariel_core.models.kinds.ngram import MAX_ORDER
from ariel_core.text.as_written import form_for
from ariel_core.text.normal_form import LATEST, NormalForm
from ariel_core.training.job import Corpus, TrainingJob
from ariel_core.training.schedule import Schedule

KEPT_WORDS = 4000  # a network spells out the rest
SHORT = 10_000  # sentences: on fewer, a rival does little but memorise them
MAX_COUNTED = 100_000  # distinct sentences in a table of counts


def vocabulary_of(
    sentences: Sequence[str], kind: Literal["words", "spelled"], form: NormalForm = LATEST
) -> VocabularyCard:
    """Return the sentences' words in three tiers of frequency, each in alphabetical order."""
    counts = Counter(word for text in sentences for word in form.split_normal(text))
    words = sorted(counts, key=lambda word: (-counts[word], word))
    if kind == "spelled":
        # A network that never spells in training gives a new word next to no room, so in all
        # but a short text some words that occur once are spelled too: one token in 200.
        once = sum(count == 1 for count in counts.values())
        practice = min(once, counts.total() // 200) if len(sentences) >= 1000 else 0
        words = words[: min(KEPT_WORDS, max(1, len(words) - practice))]
    elif len(words) > MAX_VOCABULARY:
        raise ArielError(
            f"The text has {len(words):,} different words, and counts and n-grams take "
            f"{MAX_VOCABULARY:,}. Train an LSTM, which spells out rare words."
        )
    tiers = {"common words": words[:150], "more words": words[150:1000], "rare words": words[1000:]}
    classes = [WordClass(name=name, words=sorted(tier)) for name, tier in tiers.items() if tier]
    return VocabularyCard(kind=kind, normal_form=form.version, classes=classes)


class _TooLong(ArielError):
    def __init__(self, sentences: set[str]) -> None:
        start = quoted(min(sentences))
        super().__init__(f"{start} is over the limit of {MAX_LENGTH} tokens. Shorten it.")
        self.sentences = sentences


def corpus_of(sentences: Sequence[str], name: str, form: NormalForm, *, counted: bool) -> Corpus:
    train, validation, _ = Split(sorted(sentences), [], []) if counted else split(sentences)
    vocabulary = vocabulary_of(train, "words" if counted else "spelled", form)
    encode = vocabulary.build().encode
    counts = Counter(train)
    # A token takes a byte or more, and the mark after a spelled word takes none.
    suspects = {text for text in sentences if len(text.encode()) >= MAX_LENGTH // 2}
    if long := {text for text in suspects if len(encode(text)) > MAX_LENGTH}:
        raise _TooLong(long)
    return Corpus(
        name=name,
        licence="as the text that it was trained on",
        train=train,
        validation=validation,
        vocabulary=vocabulary,
        max_length=MAX_LENGTH,
        example=max(
            counts, key=lambda text: (counts[text], -abs(len(form.split_normal(text)) - 6))
        ),
    )


def plan_for(
    texts: Sequence[SourceText],
    kind: str,
    dim: int | None = None,
    *,
    order: int | None = None,
    keep_case: bool = True,
) -> tuple[TrainingJob, list[SourceText]]:
    """Return a job for what was read, and the texts without any sentences that it skips.

    How many tokens a sentence has depends on which words are spelled, and so on all the others.
    """
    texts = list(texts)
    while True:
        sentences = all_sentences(texts)
        form = form_for(sentences) if keep_case else LATEST
        if not (normal := list(filter(None, map(form, sentences)))):
            cause = "In lower case, nothing is left of these sentences. To keep them as they are, "
            raise ArielError(Advice(cause, Option("keep_case", True), "."))
        try:
            return plan(normal, kind, dim, form=form, order=order), texts
        except _TooLong as error:
            for i, text in enumerate(texts):
                is_long = [form(sentence) in error.sentences for sentence in text.sentences]
                texts[i] = text.without_long(is_long, f"{MAX_LENGTH} tokens")


def plan(
    sentences: Sequence[str],
    kind: str,
    dim: int | None = None,
    name: str = "Own text",
    form: NormalForm = LATEST,
    order: int | None = None,
) -> TrainingJob:
    """Return a job for sentences in their normal form."""
    row = kind_named(kind)
    if row.family == "grammar":
        raise ArielError(
            "A grammar is written, and not learned from text. Give its rules to "
            "ariel_core.from_grammar, or to ariel train --grammar."
        )
    width = width_of(kind, dim)
    if order is not None and kind != "ngram":
        cause = "Only an n-gram model has an order. Leave it out, or "
        raise ArielError(Advice(cause, Option("kind", "ngram"), "."))
    sizes = {} if order is None else {"order": check_count(order, "The order", MAX_ORDER, least=1)}
    corpus = corpus_of(sentences, name, form, counted=row.family == "counted")
    if row.family == "counted":
        counts = Counter(corpus.train)
        if len(counts) > MAX_COUNTED:
            raise ArielError(f"Counts and n-grams take {MAX_COUNTED:,} sentences. Train an LSTM.")
        return TrainingJob(corpus, row.shape(**sizes, counts=counts))
    if row.family == "language":
        return TrainingJob(corpus, row.shape(**row.sizes), _schedule(corpus, epochs=5, rate=1e-2))
    schedule = _schedule(corpus, epochs=10, rate=min(5e-3, 0.016 / math.sqrt(width)))
    if len(corpus.train) < SHORT:  # ten epochs would not even teach it its own text
        steps = max(min(40 * len(corpus.train) // 32, 1200), 10 * len(corpus.train) // 32, 200)
        schedule = Schedule(steps=steps, batch=32, rate=schedule.rate)
    corpus = replace(corpus, max_length=max(row.least_length, _length_limit(corpus)))
    return TrainingJob(corpus, row.shape(**row.sizes, dim=width), schedule)


def width_of(kind: str, dim: int | None) -> int:
    """Return a rival's d. Refuse one for a language model, which has none."""
    if kind_named(kind).family != "rival" and dim is not None:
        cause = "A language model serves every dimension."
        raise ArielError(Advice(cause, " Train it without one", Option("dim"), "."))
    return check_dim(DEFAULT_DIM if dim is None else dim)


def _schedule(corpus: Corpus, epochs: int, rate: float) -> Schedule:
    """Return so many epochs, but from 200 steps to 5,000, and one whole epoch in any case."""
    size = len(corpus.train)
    batch = 64 if size < 200_000 else 256
    steps = min(max(epochs * size // batch, 200), max(size // batch, 5000))
    return Schedule(steps=steps, batch=batch, rate=rate)


def _length_limit(corpus: Corpus) -> int:
    """Return enough tokens for 199 sentences in 200. A Transformer's code grows with this."""
    lengths = sorted(map(len, map(corpus.vocabulary.build().encode, corpus.train)))
    return lengths[len(lengths) * 199 // 200]
