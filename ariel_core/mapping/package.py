"""A model as one file for the browser's engine, which runs counts and the plain LSTM.

The file is in the safetensors format. Besides the weights it holds all that a browser might work
out differently from Python: the integer table of exp, and Python's classes of characters.
"""

import json
from typing import cast

import numpy as np
import safetensors.numpy

from ariel_core.coding import weights
from ariel_core.language import characters
from ariel_core.language.normal_form import NormalForm
from ariel_core.language.spelling import Spelled
from ariel_core.mapping.answers import about
from ariel_core.mapping.completion import form_of
from ariel_core.models.kinds.counts import Counts
from ariel_core.models.kinds.lstm import LstmShape
from ariel_core.models.text_model import TextModel

_MOST_PARAMETERS = 8_000_000  # a larger network would take a browser too long for each word


def pack(language: TextModel) -> bytes | None:
    """None for a model that the browser could not match to the last integer."""
    model, files = language.plain.model, language.files
    tensors = {"exp": weights.table().astype(np.float64)}
    if files and files.card.shape.kind == "lstm" and not language.prompt:
        stored = cast(LstmShape, files.card.shape).tensors(files)
        is_half = all(tensor.dtype == np.float16 for tensor in stored.values())
        if not is_half or sum(tensor.size for tensor in stored.values()) > _MOST_PARAMETERS:
            return None
        tensors |= stored
    elif not isinstance(model, Counts):
        return None
    card = {
        "about": about(language),
        "labels": language.vocabulary.labels,
        "isSpelled": isinstance(language.vocabulary, Spelled),
        "maxLength": model.max_length,
        "characters": _characters(form_of(language.vocabulary)),
        "counts": model.table() if isinstance(model, Counts) else None,
    }
    return safetensors.numpy.save(tensors, {"card": json.dumps(card, separators=(",", ":"))})


def _characters(form: NormalForm) -> dict[str, object]:
    scripts = None
    if form.version > 1:
        scripts = {
            "unspaced": characters.UNSPACED,
            "punctuation": characters.punctuation(),
            "marks": characters.marks(),
        }
    return {"unassigned": characters.unassigned(), "scripts": scripts}
