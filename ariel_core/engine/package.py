"""A model as one file for the browser's engine.

That runs counts, n-gram models, the plain LSTM and recordings. The file is in the safetensors
format. Besides the weights it holds all that a browser might work out differently from Python: the
integer table of exp, and Python's classes of characters.
"""

import json
from typing import Any, cast

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from ariel_core.coding import weights
from ariel_core.engine.answers import about
from ariel_core.models.folder import Tensors
from ariel_core.models.kinds.counts import Counts
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.kinds.ngram import NGram
from ariel_core.models.text_model import TextModel
from ariel_core.models.units import form_of
from ariel_core.models.writable import unwrapped
from ariel_core.recordings.text_model import RecordedModel
from ariel_core.recordings.vocabulary import RecordedPieces, RecordedWords
from ariel_core.text import characters
from ariel_core.text.normal_form import FIRST, NormalForm
from ariel_core.text.spelling import Spelled
from ariel_core.text.vocabulary import END_LABEL, Words

_MOST_PARAMETERS = 8_000_000  # a larger network would take a browser too long for each word
_NO_WORDS = Words([END_LABEL], FIRST)


def runs_in_a_browser(language: TextModel) -> bool:
    """Whether the browser's engine can match this model to the last integer."""
    model = unwrapped(language.plain.model)
    is_table = isinstance(language, RecordedModel) or isinstance(model, Counts | NGram)
    return not language.is_slow and (is_table or _lstm_tensors(language) is not None)


def _lstm_tensors(language: TextModel) -> Tensors | None:
    files = language.files
    if not files or files.card.shape.kind != "lstm" or language.prompt:
        return None
    if files.card.vocabulary.kind == "listed":  # a browser would lower the case of its words
        return None
    stored = cast(LstmShape, files.card.shape).tensors(files)
    is_half = all(tensor.dtype == np.float16 for tensor in stored.values())
    is_small = sum(tensor.size for tensor in stored.values()) <= _MOST_PARAMETERS
    return stored if is_half and is_small else None


def pack(language: TextModel) -> bytes | None:
    """None for a model that only Python can run."""
    if not runs_in_a_browser(language):
        return None
    model = unwrapped(language.plain.model)
    sentences = model.sentences if isinstance(model, NGram) else model
    tensors: dict[str, NDArray[Any]] = {"exp": weights.table().astype(np.float64)}
    vocabulary, facts, recording = language.vocabulary, about(language), None
    if isinstance(language, RecordedModel):  # the browser reads the very file of the folder
        tensors["cuts"] = np.frombuffer(language.stored_as.packed, np.uint8)
        facts["recording"]["prompt"] += language.original.vocabulary.decode(language.prompt)
        form = vocabulary.form.model_dump() if isinstance(vocabulary, RecordedPieces) else None
        recording = {
            "labels": vocabulary.words,
            "prompt": language.prompt,
            "pieces": form,
            "sample": [] if language.prompt else list(language.sample.items()),
        }
        vocabulary = vocabulary.source if isinstance(vocabulary, RecordedWords) else _NO_WORDS
    else:
        tensors |= _lstm_tensors(language) or {}
    card = {
        "about": facts,
        "labels": vocabulary.labels,
        "isSpelled": isinstance(vocabulary, Spelled),
        "maxLength": model.max_length,
        "characters": _characters(form_of(vocabulary)),
        "counts": sentences.table() if isinstance(sentences, Counts) else None,
        "order": model.order if isinstance(model, NGram) else None,
        "recording": recording,
    }
    return safetensors.numpy.save(tensors, {"card": json.dumps(card, separators=(",", ":"))})


def _characters(form: NormalForm) -> dict[str, object]:
    scripts = None
    if form.version > 1:
        scripts = {
            "punctuation": characters.punctuation(),
            "marks": characters.marks(),
        }
    return {
        "version": form.version,
        "unassigned": characters.unassigned(),
        "unspaced": characters.UNSPACED,
        "scripts": scripts,
    }
