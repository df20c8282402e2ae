"""A model as one file for the browser's engine, which runs counts and the plain LSTM.

The file is in the safetensors format. Besides the weights it holds all that a browser might work
out differently from Python: the integer table of exp, and which characters Python does not know.
"""

import json
import unicodedata
from functools import cache
from itertools import groupby
from typing import cast

import numpy as np
import safetensors.numpy

from ariel_core.coding import weights
from ariel_core.language.spelling import Spelled
from ariel_core.mapping.answers import about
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
        "unassigned": _unassigned(),
        "counts": model.table() if isinstance(model, Counts) else None,
    }
    return safetensors.numpy.save(tensors, {"card": json.dumps(card, separators=(",", ":"))})


@cache
def _unassigned() -> list[tuple[int, int]]:
    """The first and last of each run of code points that Python's version of Unicode lacks.

    A newer browser would give some of them a lower case, or count them as digits. Only the first
    two planes hold such characters.
    """
    runs = groupby(range(0x20000), lambda code: unicodedata.category(chr(code)) == "Cn")
    return [(codes[0], codes[-1]) for lacks, run in runs if lacks for codes in [list(run)]]
