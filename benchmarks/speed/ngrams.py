"""Making an n-gram model, beside making the counts of the same text.

A folder holds only the counted sentences, so each time runs until the model has given a sample.
"""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.speed.timing import Cost, run_python

SENTENCES, LENGTH, WORDS = 100_000, 20, 20_000
_SCRIPT = "import ariel_core; ariel_core.train({path!r}, {options}, progress=False).sample(1)"


def rows() -> Iterator[list[str]]:
    frequencies = 1 / np.arange(1, WORDS + 1)  # by Zipf's law
    random = np.random.default_rng(0)
    words = random.choice(WORDS, size=(SENTENCES, LENGTH), p=frequencies / frequencies.sum())
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder, "text.txt"), words, "Wort%d")

        def make(options: str) -> Cost:
            return run_python("-c", _SCRIPT.format(path=str(path), options=options))

        counts = make("'counts', keep_case=False")
        print(f"{counts.seconds:.1f} seconds for the counts", file=sys.stderr)
        for work, options in [
            (f"order 3, of {SENTENCES:,} sentences of {LENGTH} words", "order=3, keep_case=False"),
            ("order 5, with `keep_case`", "order=5, keep_case=True"),
        ]:
            cost = make(f"'ngram', {options}")
            result = f"{cost.seconds / counts.seconds:.2f}×, {cost.megabytes:.0f} MB"
            yield [work, "their counts, in lower case", result]
