"""Remake the runs of "Watch a space learn" in `results`: `python -m benchmarks.stored_runs`."""

import torch

from ariel_core.comparison.learning import runs
from ariel_core.comparison.learning.sentences import EXAMPLE, read_sentences
from ariel_core.files import write_atomically
from benchmarks.tables import table

torch.set_num_threads(1)  # as in a job. Other threads would round otherwise, and learn other maps
*_, finished = runs.train(read_sentences(EXAMPLE), [runs.AE, *runs.BETAS])
write_atomically(runs.STORED, runs.packed(finished))
rows = [
    [name, str(last["back"]), f"{last['square']['validShare']:.2%}", last["verdict"]]
    for name, (*_, last) in finished.items()
]
print(table(["AE, or β", "sentences that come back", "their area", "verdict"], rows))
