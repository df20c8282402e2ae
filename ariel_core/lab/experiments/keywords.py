"""How often CGMH makes a grammatical toy sentence of one to three words of a test sentence."""

import statistics
import time
from random import Random
from typing import Any

from ariel_core.evaluation.data import Data
from ariel_core.grammars.toy.grammar import FUNCTION_WORDS, is_grammatical
from ariel_core.lab.methods.cgmh_goals import from_keywords
from ariel_core.progress import Progress
from ariel_core.spaces.ariel import ArielSpace
from ariel_core.spaces.loading import open_language


def run(data: Data, progress: Progress, runs: int = 100) -> dict[str, Any]:
    """Run and time the chains. The first also draws the model's samples, which later ones share."""
    space, random, sentences = ArielSpace(open_language("toy"), 2), Random(0), reversed(data.test)
    seconds, failures = [], []
    for seed in range(runs):
        progress(seed / runs, "running chains")
        content: list[str] = []
        while len(content) <= seed % 3:
            content = sorted(set(next(sentences).split()) - set(FUNCTION_WORDS))
        wanted = random.sample(content, seed % 3 + 1)
        began = time.perf_counter()
        text = from_keywords(space, wanted, seed=seed).text or ""
        seconds.append(time.perf_counter() - began)
        if not (is_grammatical(text) and set(wanted) <= set(text.split())):
            failures.append({"keywords": wanted, "sentence": text})
    times = {"median": round(statistics.median(seconds), 2), "slowest": round(max(seconds), 2)}
    return {"runs": runs, "good": runs - len(failures), "seconds": times, "failures": failures}
