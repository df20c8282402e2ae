"""The three output heads on the same test sentences, and the senses that KerBS made."""

from typing import Any

import numpy as np

from ariel_core.evaluation.data import Data
from ariel_core.lab.methods.senses import senses
from ariel_core.models.folder import read_card
from ariel_core.progress import Progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import find, open_language

HEADS = {"softmax": "questions", "MoS": "questions-mos", "KerBS": "questions-kerbs"}


def run(data: Data, progress: Progress) -> dict[str, Any]:
    """Return each head's perplexity per token, end markers included, with a paired bootstrap."""
    languages = {head: open_language(name) for head, name in HEADS.items()}
    test = [languages["softmax"].tokens(text) for text in data.test]
    tokens = np.array(list(map(len, test))) + 1
    resamples = np.random.default_rng(0).integers(len(test), size=(1000, len(test)))
    rows, bits = [], {}
    for i, (head, language) in enumerate(languages.items()):
        progress(i / len(languages), head)
        bits[head] = language.encode(test).bits()
        extra = bits[head] - bits["softmax"]
        changes = 100 * (np.exp2(extra[resamples].sum(1) / tokens[resamples].sum(1)) - 1)
        change = 100 * (2 ** (extra.sum() / tokens.sum()) - 1)
        training = read_card(find(HEADS[head])).training
        rows.append(
            {"head": head, "model": HEADS[head], "parameters": training["parameters"]}
            | {"perplexity": round(2 ** (bits[head].sum() / tokens.sum()), 2)}
            | {"change": np.round([change, *np.quantile(changes, [0.025, 0.975])], 2).tolist()}
        )
    found = senses(ArielSpace(languages["KerBS"], 2))
    words = {word: [sense._asdict() for sense in used] for word, used in found.items()}
    return {"sentences": len(test), "rows": rows, "senses": words}
