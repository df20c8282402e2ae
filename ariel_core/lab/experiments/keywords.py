"""How often CGMH makes a grammatical toy sentence of one to three words of a test sentence."""

import statistics
import time
from collections.abc import Sequence
from random import Random
from typing import Any

from ariel_core.grammars.toy.grammar import FUNCTION_WORDS, adjective_count
from ariel_core.lab.methods import goals
from ariel_core.models.text_model import TextModel
from ariel_core.progress import Progress


def run(
    language: TextModel,
    test: Sequence[str],
    progress: Progress,
    runs: int = 100,
) -> dict[str, Any]:
    """The first run's time includes drawing the model's samples, which later runs share."""
    random, sentences = Random(0), reversed(test)
    seconds, failures = [], []
    for seed in range(runs):
        progress(seed / runs, "running chains")
        content: list[str] = []
        while len(content) <= seed % 3:
            content = sorted(set(next(sentences).split()) - set(FUNCTION_WORDS))
        wanted = random.sample(content, seed % 3 + 1)
        began = time.perf_counter()
        end = goals.from_keywords(
            language, goals.read_keywords(language, wanted), goals.STEPS, seed
        )
        seconds.append(time.perf_counter() - began)
        words = language.vocabulary.decode(end.last).split()
        if adjective_count(words) is None or not set(wanted) <= set(words):
            failures.append({"keywords": wanted, "sentence": " ".join(words)})
    times = {"median": round(statistics.median(seconds), 2), "slowest": round(max(seconds), 2)}
    return {"runs": runs, "good": runs - len(failures), "seconds": times, "failures": failures}
