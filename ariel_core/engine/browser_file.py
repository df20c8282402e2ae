"""A model as one file for the browser's engine.

That runs counts, n-gram models, the plain LSTM and recordings. The file is in the safetensors
format. Besides the weights it holds all that a browser might work out differently from Python: the
integer table of exp, and Python's classes of characters.
"""

import json

import numpy as np
import safetensors.numpy

from ariel_core.coding import weights
from ariel_core.engine.answers import about
from ariel_core.models.text_model import TextModel
from ariel_core.text import characters
from ariel_core.text.normal_form import NormalForm
from ariel_core.text.spelling import Spelled


def runs_in_a_browser(language: TextModel) -> bool:
    return language.for_browser() is not None


def pack(language: TextModel) -> bytes | None:
    """Return the file, or None for a model that only Python can run."""
    if (parts := language.for_browser()) is None:
        return None
    vocabulary = language.vocabulary.whole
    card = {
        "about": about(language),
        "labels": vocabulary.labels,
        "isSpelled": isinstance(vocabulary, Spelled),
        "maxLength": language.model.max_length,
        "characters": _characters(vocabulary.form),
        **dict.fromkeys(["counts", "order", "recording"]),
        **parts.fields,
    }
    tensors = {"exp": weights.table().astype(np.float64), **parts.tensors}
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
