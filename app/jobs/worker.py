"""The process that does one job: `python -m jobs.worker TASK FOLDER`.

Its arguments come as one line of JSON. It writes results into the folder and news to standard
output, and if the server goes away it removes the folder and stops.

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
from ariel_core import ArielError, ArielSpace, Progress
from ariel_core.files import write_json
from ariel_core.models.archive import RIVALS, TEXT, models_in
from ariel_core.models.folder import CARD
from ariel_core.progress import part_of
from storage import scratch


def tell(**news: Any) -> None:
    print(json.dumps(news), flush=True)


def part(start: float, share: float, name: str) -> Progress:
    return part_of(lambda done, step: tell(done=done, step=step), start, share, name)


def diversity(folder: Path, language: str, lines: int, points: int) -> None:
    from ariel_core.comparison import remaking, shipped

    curve = remaking.curve(language, lines, points, part(0, 1, "Decoding"))
    shipped.write_curves([curve], folder / "curve.jsonl")


def own_diversity(folder: Path, language: str, lines: int, points: int, dims: list[int]) -> None:
    from ariel_core.comparison import shipped

    spaces = {name: ariel_core.load(model) for name, model in models_in(Path(language)).items()}
    valid = ariel if isinstance(ariel := spaces["AriEL"], ArielSpace) and ariel.grammar else None
    progress = part(0, 1, "Decoding")
    curve = ariel_core.diversity(spaces, dims, lines, points, valid, progress=progress)
    shipped.write_curves([curve], folder / "curve.jsonl")


def race(folder: Path, model: str, goal: str, wish: str | int) -> None:
    from ariel_core.lab.experiments import agents

    result = agents.race(model, goal, wish, part(0, 1, "Searching"), seeds=4)
    write_json(folder / "race.json", result)


def compare(folder: Path, dim: int, samples: int, seed: int) -> None:
    """Evaluate the toy's four models again, from new seeds."""
    from ariel_core.comparison import remaking, shipped
    from ariel_core.evaluation.data import toy_data
    from ariel_core.evaluation.report import Assessment

    tell(step="preparing the sentences")
    data, spaces = toy_data(), remaking.open_model_set("toy", dim)
    share = 1 / (len(spaces) + 1)
    for i, (name, model) in enumerate(shipped.models_of("toy", dim).items()):
        progress = part(i * share, share, name)
        report = Assessment(spaces[name], data, samples, 5, progress, first_seed=seed).report()
        write_json(folder / f"{shipped.stem(model, dim)}.json", report)
    tell(done=1 - share, step="drawing the pictures")
    remaking.write_atlases("toy", dim, data, folder, seed)


def train(folder: Path, with_rivals: bool, **options: Any) -> None:
    """Make `folder/model` from the sentences in the folder. A job that was paused goes on."""
    from ariel_core.comparison import shipped
    from ariel_core.corpus.options import Options
    from ariel_core.corpus.reader import read_path

    sentences, model = read_path(folder / TEXT, Options(as_is=True)).sentences, folder / "model"
    outs = {"AriEL": model} | {name: model / name for name in RIVALS if with_rivals}
    for i, (name, out) in enumerate(outs.items()):
        if not (out / CARD).exists():
            progress = _with_losses(part(i / len(outs), 1 / len(outs), name), out)
            ariel_core.train(sentences, shipped.KINDS[name], out=out, progress=progress, **options)
    shutil.copy(folder / TEXT, model)


def replicate(folder: Path, rules: str, max_length: int) -> None:
    """Make `folder/model` and its rivals from a grammar's samples. A paused job goes on."""
    from ariel_core.grammars.rules import read_grammar
    from ariel_core.lab.experiments import replication

    tell(step="sampling the sentences")
    setting = replication.Replication(read_grammar(rules), max_length)
    replication.train(setting, folder / "model", 0, part(0, 1, ""))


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
    grow(folder / "model", *settings, part(0, 1, ""), partial(tell, checkpoint=True))


def learn(_: Path, lines: list[str], names: list[str]) -> None:
    """Train the runs of "Watch a space learn", and tell them as they grow."""
    from ariel_core.comparison.learning import runs

    for step, so_far in zip(runs.STEPS, runs.train(lines, names), strict=True):
        tell(done=step / runs.STEPS[-1], step="training", runs=so_far)


def _with_losses(progress: Progress, out: Path) -> Progress:
    """Return a progress that also tells the losses so far, whenever the step's name changes."""
    from ariel_core.training.checkpoint import Checkpoint

    latest = ""

    def report(done: float, step: str) -> None:
        nonlocal latest
        if step != latest and done < 1:
            tell(losses=Checkpoint.history_beside(out).losses)
        latest = step
        progress(done, step)

    return report


def _leave_with_the_server() -> None:
    os.read(0, 1)
    shutil.rmtree(sys.argv[2], ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    tasks: list[Any] = [diversity, own_diversity, race, compare, train, replicate, record, learn]
    (task,) = (task for task in tasks if task.__name__ == sys.argv[1])
    if hasattr(os, "nice"):
        os.nice(15)  # the visitors' clicks come first
    gc.set_threshold(100_000)  # or Python would search torch's modules for garbage as they load
    arguments = json.loads(sys.stdin.readline())
    threading.Thread(target=_leave_with_the_server, daemon=True).start()
    try:
        with scratch.writing():
            task(Path(sys.argv[2]), **arguments)
    except ArielError as error:
        tell(problem=str(error).replace(sys.argv[2] + os.sep, ""))  # a visitor sees no path
    gc.freeze()  # or it would search them again on its way out, while the visitor waits
