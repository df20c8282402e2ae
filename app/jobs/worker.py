"""The process that does one job: `python -m jobs.worker TASK FOLDER`.

Its arguments come as one line of JSON. It writes files into the folder, and news to standard
output, the last of which is what the task `returned`. If the server goes away, it removes the
folder and stops.

Each task imports its own libraries, since those of all tasks would hold up every start by seconds.
"""

import gc
import json
import os
import shutil
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Any

import ariel_core
from ariel_core import ArielError, ArielSpace
from ariel_core.comparison import shipped
from ariel_core.corpus.options import Options
from ariel_core.corpus.reader import read_path
from ariel_core.files import write_json
from ariel_core.models.archive import TEXT, models_in
from ariel_core.models.caption import Caption
from ariel_core.progress import part_of
from ariel_core.training.job import TrainingJob, run_with_rivals
from ariel_core.training.own_text import plan_for
from storage import scratch


def tell(**news: Any) -> None:
    print(json.dumps(news), flush=True)


def progress(done: float, step: str) -> None:
    tell(done=done, step=step)


def diversity(folder: Path, models: str, lines: int, points: int, dims: list[int]) -> None:
    """Measure the curve of a shipped language, or of the models in a folder."""
    from ariel_core.comparison import remaking

    if models in shipped.SOURCES:
        curve = remaking.curve(models, lines, points, progress)
    else:
        spaces = {name: ariel_core.load(path) for name, path in models_in(Path(models)).items()}
        valid = own if isinstance(own := spaces["AriEL"], ArielSpace) and own.grammar else None
        curve = ariel_core.diversity(spaces, dims, lines, points, valid, progress=progress)
    shipped.write_curves([curve], folder / "curve.jsonl")


def race(_: Path, model: str, goal: str, wish: str | int) -> object:
    from ariel_core.lab.experiments import agents

    return agents.race(model, goal, wish, progress, seeds=4)


def compare(folder: Path, dim: int, samples: int, seed: int) -> None:
    """Evaluate the toy's four models again, from new seeds."""
    from ariel_core.comparison import remaking
    from ariel_core.evaluation.data import toy_data
    from ariel_core.evaluation.report import Assessment

    tell(step="preparing the sentences")
    data, spaces = toy_data(), remaking.open_model_set("toy", dim)
    share = 1 / (len(spaces) + 1)
    for i, (name, model) in enumerate(shipped.models_of("toy", dim).items()):
        part = part_of(progress, i * share, share, name)
        report = Assessment(spaces[name], data, samples, 5, part, first_seed=seed).report()
        write_json(folder / f"{shipped.stem(model, dim)}.json", report)
    progress(1 - share, "drawing the pictures")
    remaking.write_atlases("toy", dim, data, folder, seed)


def train(folder: Path, with_rivals: bool, keep_case: bool, caption: dict[str, str] | None) -> None:
    """Make `folder/model` from the sentences in the folder."""
    texts, jobs = [read_path(folder / TEXT, Options(as_is=True))], {}
    shown = Caption(**caption) if caption else None
    for name, kind in shipped.KINDS.items() if with_rivals else [("AriEL", "lstm")]:
        job, _ = plan_for(texts, kind, keep_case=keep_case)
        jobs[name] = job.adjusted(None, None, caption=shown, dim=2 if kind == "lstm" else None)
    _run(jobs, folder)
    shutil.copy(folder / TEXT, folder / "model")


def replicate(folder: Path, rules: str, max_length: int) -> None:
    """Make `folder/model` and its rivals from a grammar's samples."""
    from ariel_core.grammars.rules import read_grammar
    from ariel_core.lab.experiments.replication import Replication

    tell(step="sampling the sentences")
    _run(Replication(read_grammar(rules), max_length).jobs(seed=0), folder)


def _run(jobs: dict[str, TrainingJob], folder: Path) -> None:
    run_with_rivals(jobs, folder / "model", progress, lambda history: tell(losses=history.losses))


def record(
    folder: Path, model: str, origin: object, length: int | None, steps: int, view: object
) -> None:
    """Take `folder/model` to so many steps from whatever it holds, in a view or everywhere."""
    from ariel_core.recordings.card import Origin
    from ariel_core.recordings.making.explorer import Focus
    from ariel_core.recordings.making.growing import grow
    from ariel_core.viewer.view import View, ViewReport

    tell(step="opening the model")
    focus = View.reported(ViewReport.model_validate(view)).focus if view else Focus()
    settings = model, Origin.model_validate(origin), length, steps, focus
    grow(folder / "model", *settings, progress, partial(tell, checkpoint=True))


def learn(_: Path, lines: list[str], names: list[str]) -> None:
    """Train the runs of "Watch a space learn", and tell them as they grow."""
    from ariel_core.comparison.learning import runs

    for step, so_far in zip(runs.STEPS, runs.train(lines, names), strict=True):
        tell(done=step / runs.STEPS[-1], step="training", runs=so_far)


def _leave_with_the_server() -> None:
    os.read(0, 1)
    shutil.rmtree(sys.argv[2], ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    tasks: list[Any] = [diversity, race, compare, train, replicate, record, learn]
    (task,) = (task for task in tasks if task.__name__ == sys.argv[1])
    if hasattr(os, "nice"):
        os.nice(15)  # the visitors' clicks come first
    gc.set_threshold(100_000)  # or Python would search torch's modules for garbage as they load
    arguments = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    try:
        with scratch.writing():
            tell(returned=task(Path(sys.argv[2]), **arguments))
    except ArielError as error:
        tell(problem=str(error))
    gc.freeze()  # or it would search them again on its way out, while the visitor waits
