"""The process that does one job: `python -m jobs.worker TASK FOLDER`.

Its arguments come as one line of JSON. It writes results into the folder and news to standard
output, and stops by itself if the server goes away.
"""

import json
import os
import shutil
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ariel_core
from ariel_core import ArielError, Progress
from ariel_core.analysis.data import Data, data_for
from ariel_core.analysis.report import Assessment
from ariel_core.analysis.studies import diversity_rows, write_atlases
from ariel_core.experiments import agents
from ariel_core.files import write_json
from ariel_core.language.corpus.options import Options
from ariel_core.language.corpus.reader import read_path
from ariel_core.language.corpus.split import split
from ariel_core.models.archive import TEXT
from ariel_core.models.folder import CARD, read_card
from ariel_core.progress import part_of
from ariel_core.spaces.loading import find
from ariel_core.training.checkpoint import Checkpoint
from compare.lineup import KINDS, OWN_DIM, own_models


def tell(**news: Any) -> None:
    print(json.dumps(news), flush=True)


def part(start: float, share: float, name: str) -> Progress:
    return part_of(lambda done, step: tell(done=done, step=step), start, share, name)


def diversity(folder: Path, lines: int, points: int) -> None:
    write_json(folder / "diversity.json", diversity_rows(lines, points, part(0, 1, "Decoding")))


def race(folder: Path, model: str, goal: str, wish: str | int) -> None:
    result = agents.race(model, goal, wish, part(0, 1, "Searching"), seeds=4)
    write_json(folder / "race.json", result)


def compare(folder: Path, models: dict[str, str], dim: int, samples: int, seed: int) -> None:
    tell(step="preparing the sentences")
    _study(folder, models, dim, data_for(read_card(find(models["AriEL"]))), samples, seed, 0)


def train(folder: Path, with_rivals: bool) -> None:
    """Make `folder/model` from the sentences in the folder. A job that was paused goes on."""
    sentences, model = _sentences(folder), folder / "model"
    outs = own_models(model) if with_rivals else {"AriEL": str(model)}
    share = (0.9 if with_rivals else 1) / len(outs)
    for i, (name, out) in enumerate(outs.items()):
        if not Path(out, CARD).exists():
            progress = _with_losses(part(i * share, share, name), Path(out))
            ariel_core.train(sentences, KINDS[name], out=out, progress=progress)
    shutil.copy(folder / TEXT, model)
    if with_rivals:
        compare_own(folder, 0.9)


def compare_own(folder: Path, done: float = 0.0) -> None:
    """Compare the four models of `folder/model`, on held-out sentences if there are any."""
    model = folder / "model"
    space = ariel_core.load(model)
    texts = _sentences(model) if (model / TEXT).exists() else space.sample(2000, seed=0)
    seen, _, test = split(read_card(model).as_in_training(texts))
    data = Data(frozenset(seen), test or sorted(set(seen)))
    _study(model, own_models(model), OWN_DIM, data, 1000, 0, done)


def _sentences(folder: Path) -> list[str]:
    return list(read_path(folder / TEXT, Options()).sentences)


def _with_losses(progress: Progress, out: Path) -> Progress:
    """Also tell the losses so far. The step's name holds the latest, so it changes with them."""
    latest = ""

    def report(done: float, step: str) -> None:
        nonlocal latest
        if step != latest and done < 1:
            tell(losses=Checkpoint.history_beside(out).losses)
        latest = step
        progress(done, step)

    return report


def _study(
    folder: Path,
    models: dict[str, str],
    dim: int,
    data: Data | None,
    samples: int,
    seed: int,
    done: float,
) -> None:
    share = (1 - done) / (len(models) + 1)
    for i, (name, model) in enumerate(models.items()):
        progress = part(done + i * share, share, name)
        report = Assessment(
            ariel_core.load(model, dim=dim), data, samples, progress=progress
        ).report()
        write_json(folder / f"{name}.json", report)
    tell(done=1 - share, step="drawing the pictures")
    write_atlases(list(models.values()), dim, data, [folder / f"{n}.atlas" for n in models], seed)


def _leave_with_the_server() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    tasks: dict[str, Callable[..., None]] = {
        "diversity": diversity,
        "race": race,
        "compare": compare,
        "train": train,
        "compare_own": compare_own,
    }
    if hasattr(os, "nice"):
        os.nice(15)  # the visitors' clicks come first
    arguments = json.loads(sys.stdin.readline())
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    try:
        tasks[sys.argv[1]](Path(sys.argv[2]), **arguments)
    except ArielError as error:
        tell(problem=str(error).replace(f"{sys.argv[2]}{os.sep}", ""))
