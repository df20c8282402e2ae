"""Comparisons that are made while the visitor waits: of their model, their text, or an encoder."""

import random
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import ariel_core
from ariel_core import ArielWarning, Comparison
from ariel_core.api.comparing import Spaces
from ariel_core.corpus.options import Options
from ariel_core.corpus.reader import read_path
from ariel_core.corpus.split import split
from ariel_core.evaluation.outside_encoder import OutsideEncoder
from ariel_core.models.archive import TEXT, models_in
from ariel_core.models.folder import read_card
from ariel_core.spaces.loading import open_encoder
from ariel_core.training.grammar_samples import sentences_behind
from ariel_core.training.own_text import SHORT
from compare.model_set import ModelSet
from maps import models
from maps.planes import OWN_DIM, load_space

MOST = 2000  # sentences; a longer text is sampled
_SAMPLES = 300
_MOST_REDRAWN = 30_000  # of a grammar's sentences, to find a model's test set among them


class Sample(NamedTuple):
    """Up to MOST sentences of a text, with their labels."""

    sentences: tuple[str, ...]
    labels: tuple[str, ...]
    total: int  # of the whole text, as are the classes
    classes: frozenset[str]


def sample_of(sentences: Sequence[str], labels: Sequence[str]) -> Sample:
    rows = sorted(random.Random(0).sample(range(len(sentences)), min(len(sentences), MOST)))
    chosen, their_labels = (tuple(column[row] for row in rows) for column in (sentences, labels))
    return Sample(chosen, their_labels, len(sentences), frozenset(labels) - {""})


def own(name: str, folder: Path) -> ModelSet:
    """Compare a visitor's model: on held-out sentences if it has rivals, and else on all."""
    named, card, remarks = models_in(folder), read_card(folder), []
    sentences: Sequence[str]
    labels: Sequence[str]
    if sampled := sentences_behind(card, _MOST_REDRAWN):
        sentences, labels = sampled.test, [""] * len(sampled.test)
        source = "sentences of the grammar that were held out of training"
    elif (folder / TEXT).exists():
        text = read_path(folder / TEXT, Options(as_is=True))
        sentences, labels, source = text.sentences, text.labels, "the model's own sentences"
    else:
        sentences = list(dict.fromkeys(load_space(str(folder), OWN_DIM).sample(MOST, seed=0)))
        labels = [""] * len(sentences)
        source = "samples of the model, since its text is not here"
        source = "samples of the grammar" if card.family == "grammar" else source
    classes = frozenset(labels) - {""}  # some may have no held-out sentence
    if len(named) > 1 and (folder / TEXT).exists():
        label_of = dict(zip(map(card.vocabulary.form, sentences), labels, strict=True))
        if test := split(list(label_of)).test:
            sentences, labels = test, [label_of[sentence] for sentence in test]
            source = "sentences that were held out of training"
        else:
            remarks.append("No sentence was held out, so these are training sentences.")
        if len(label_of) < SHORT:
            remarks.append(
                f"With {len(label_of):,} different sentences, this text is too short for a fair "
                f"comparison. On fewer than {SHORT:,}, an AE, a VAE or a Transformer does little "
                "but memorise them."
            )
    spaces = {kind: load_space(model, OWN_DIM) for kind, model in named.items()}
    comparison = _compare(spaces, sample_of(sentences, labels)._replace(classes=classes))
    return ModelSet(name, OWN_DIM, named, comparison, source, warnings=remarks)


def on_sentences(compared: ModelSet, sample: Sample) -> ModelSet:
    spaces = {name: load_space(model, compared.dim) for name, model in compared.models.items()}
    comparison = _compare(spaces, sample)
    return ModelSet(compared.name, compared.dim, compared.models, comparison, "your sentences")


def with_encoder(compared: ModelSet, name: str) -> ModelSet:
    """Add a sentence encoder, which is evaluated on the sentences that the pictures show."""
    encoder, before = open_encoder(models.ENCODERS[name]), compared.comparison
    if encoder is None:
        raise ariel_core.ArielError(f"{name} is no sentence encoder. Choose another.")
    outside = OutsideEncoder(encoder, before.sentences)
    labels = before.labels or [""] * len(before.sentences)
    added = _compare({name: outside.encode}, sample_of(before.sentences, labels))
    if added.sentences != before.sentences:
        raise ariel_core.ArielError(f"{name} cannot take all these sentences. Leave it out.")
    return replace(compared, comparison=before.beside(added), encoders={name: outside})


def _compare(spaces: Spaces, sample: Sample) -> Comparison:
    found = ariel_core.compare(
        spaces, sample.sentences, sample.labels, samples=_SAMPLES, progress=False
    )
    notes = list(found.notes)
    if sample.total > MOST:
        notes.insert(0, f"The page takes a random {MOST:,} of the {sample.total:,} sentences.")
    return replace(found, all_labels=sample.classes, notes=notes)


warnings.filterwarnings("ignore", category=ArielWarning, module=__name__)  # the page shows them
