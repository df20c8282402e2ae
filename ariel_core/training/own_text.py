"""From any sentences to a training job: the vocabulary, and sizes that suit them."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from ariel_core.coding.points import DEFAULT_DIM, check_dim
from ariel_core.corpus.split import Split, split
from ariel_core.corpus.text import SourceText, all_sentences
from ariel_core.errors import Advice, ArielError, Option, check_count, quoted
from ariel_core.models.card import MAX_LENGTH, MAX_VOCABULARY, Card, VocabularyCard, WordClass
from ariel_core.models.kinds import kind_named
from ariel_core.models.kinds.ngram import MAX_ORDER
from ariel_core.text.as_written import form_for
from ariel_core.text.normal_form import LATEST, NormalForm
from ariel_core.training.job import TrainingJob, data_card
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
    sizes: dict[str, object] = dict(row.sizes)
    if order is not None:
        sizes["order"] = check_count(order, "The order", MAX_ORDER, least=1)
    is_counted = row.family == "counted"
    train, validation, _ = Split(sorted(sentences), [], []) if is_counted else split(sentences)
    vocabulary = vocabulary_of(train, "words" if is_counted else "spelled", form)
    encode, counts, max_length = vocabulary.build().encode, Counter(train), MAX_LENGTH
    # A token takes a byte or more, and the mark after a spelled word takes none.
    suspects = {text for text in sentences if len(text.encode()) >= MAX_LENGTH // 2}
    if long := {text for text in suspects if len(encode(text)) > MAX_LENGTH}:
        raise _TooLong(long)
    if is_counted:
        if len(counts) > MAX_COUNTED:
            raise ArielError(f"Counts and n-grams take {MAX_COUNTED:,} sentences. Train an LSTM.")
        sizes["counts"] = counts
    elif row.family == "rival":
        # The limit fits 199 sentences in 200, since a Transformer's code grows with it.
        lengths = sorted(map(len, map(encode, train)))
        sizes["dim"], max_length = width, max(row.least_length, lengths[len(train) * 199 // 200])
    card = Card(
        example=max(counts, key=lambda s: (counts[s], -abs(len(form.split_normal(s)) - 6))),
        max_length=max_length,
        shape=row.shape(**sizes),
        vocabulary=vocabulary,
        data=data_card(train, "Own text", "as the text that it was trained on"),
    )
    return TrainingJob(card, train, validation, _schedule(len(train), row.family == "rival", width))


def width_of(kind: str, dim: int | None) -> int:
    """Return a rival's d. Refuse one for a language model, which has none."""
    if kind_named(kind).family != "rival" and dim is not None:
        cause = "A language model serves every dimension."
        raise ArielError(Advice(cause, " Train it without one", Option("dim"), "."))
    return check_dim(DEFAULT_DIM if dim is None else dim)


def _schedule(size: int, is_rival: bool, width: int) -> Schedule:
    """Return some epochs, but from 200 steps to 5,000, and one whole epoch in any case."""
    epochs, rate = (10, min(5e-3, 0.016 / math.sqrt(width))) if is_rival else (5, 1e-2)
    if is_rival and size < SHORT:  # ten epochs would not even teach it its own text
        steps = max(min(40 * size // 32, 1200), 10 * size // 32, 200)
        return Schedule(steps=steps, batch=32, rate=rate)
    batch = 64 if size < 200_000 else 256
    steps = min(max(epochs * size // batch, 200), max(size // batch, 5000))
    return Schedule(steps=steps, batch=batch, rate=rate)
