"""Training an AE and VAEs side by side. A run is the frames of one of them, from step 0 on."""

import gzip
import json
from collections.abc import Iterator, Sequence
from itertools import chain

from ariel_core.bundled import RESULTS
from ariel_core.comparison.learning.frames import Frame, TrainingSet
from ariel_core.models.kinds import KINDS
from ariel_core.spaces.loading import as_space, open_files
from ariel_core.training.schedule import Schedule

AE = "AE"  # the name of its run. That of a VAE's run is its β
BETAS, USUAL_BETA = ("0", "0.1", "0.3", "0.6", "1", "2"), "0.3"
SCHEDULE = Schedule(steps=600, rate=7e-3)
# The step of each frame. They lie closer at first, when most changes.
STEPS = tuple(round(SCHEDULE.steps * (n / 20) ** 1.5) for n in range(21))
STORED = RESULTS / "learning.json.gz"  # of the example, by `python -m benchmarks.stored_runs`
_SIZES = {"dim": 2, "embedding": 16, "hidden": 32}
_SIDE, _LAST_SIDE = 65, 129  # of the grid: the last frame stays on the screen

FramesByRun = dict[str, list[Frame]]


def train(lines: Sequence[str], names: Sequence[str]) -> Iterator[FramesByRun]:
    """Train the named runs from one seed, and yield them each time that all have another frame."""
    sentences = TrainingSet(lines)
    runs: FramesByRun = {name: [] for name in names}
    for frames in zip(*(_frames(sentences, lines, name) for name in names), strict=True):
        runs = {name: [*runs[name], frame] for name, frame in zip(names, frames, strict=True)}
        yield runs


def _frames(sentences: TrainingSet, lines: Sequence[str], name: str) -> Iterator[Frame]:
    import torch  # the stored runs do without these

    from ariel_core.models.kinds.vae import Vae
    from ariel_core.models.networks.storage import files_of
    from ariel_core.training.loop import training_steps

    vocabulary = sentences.counts.card.vocabulary.build()
    tokens = list(map(vocabulary.encode, lines))
    shape = KINDS["ae" if name == AE else "vae"].shape(**_SIZES)
    limit = max(map(len, tokens)) + 1  # so that a text which is cut off is none of the sentences
    card = sentences.counts.card.model_copy(update={"shape": shape, "max_length": limit})
    torch.manual_seed(SCHEDULE.seed)
    network = shape.build(len(vocabulary.labels), limit)
    if isinstance(network, Vae):
        network.beta = float(name)
    steps = training_steps(network, tokens, [], SCHEDULE, is_tiny=True)
    # Frame 0 does not wait for the optimiser, which takes a second to import.
    for step in chain([0], (history.step for history in steps if history.step)):
        if step in STEPS:
            network.after_training(tokens)  # it finds the box around the codes
            space = as_space(open_files(files_of(card, network)), 2)
            yield sentences.frame_of(space, _LAST_SIDE if step == STEPS[-1] else _SIDE)


def packed(runs: FramesByRun) -> bytes:
    """Return the runs as they are stored, and sent to a page."""
    return gzip.compress(json.dumps(runs, separators=(",", ":")).encode(), 6, mtime=0)
