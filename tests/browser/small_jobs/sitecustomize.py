"""Makes the app's longest jobs small. Python runs this file first in each process of a test server.

The jobs take all their usual steps, on fewer points, tries and epochs. The browser's tests ask
how a result reaches the page, and leave its figures to the library's tests.

A test that interrupts a job first holds it, with the fixture `holding_jobs`, so it is never late.
"""

import atexit
import gc
import os
import sys
import time
from functools import partial


def is_held():
    return os.path.exists(os.environ["HOLDING_JOBS"])


def race():
    from ariel_core.lab.experiments import agents

    agents.race = partial(agents.race, tries=64)


def compare():
    from ariel_core.comparison import atlas
    from ariel_core.evaluation import data, report

    def on_a_tenth(space, sentences, samples, *others, whole=report.Assessment, **options):
        return whole(space, sentences, samples // 10, *others, **options)

    report.Assessment = on_a_tenth
    data.toy_sets = partial(data.toy_sets, train=2000, test=100)
    atlas.DOTS = 60


def train():
    """A training that is held does not begin."""
    while is_held():
        time.sleep(0.05)

    from ariel_core.training.schedule import Schedule

    usual = Schedule.adjusted
    Schedule.adjusted = lambda self, sentences, _, seed: usual(self, sentences, 5, seed)


def learn():
    from ariel_core.comparison.learning import runs

    runs.STEPS = runs.STEPS[:3]
    runs.SCHEDULE = runs.SCHEDULE.model_copy(update={"steps": runs.STEPS[-1]})


def record():
    """A recording that is held stays a third of the way, and goes on writing its checkpoints."""
    from ariel_core.recordings.making.recorder import Recorder

    def checkpoints(*arguments, usual=Recorder.checkpoints):
        progress = usual(*arguments)

        def linger(done, step):
            progress(done, step)
            while done > 1 / 3 and is_held():
                time.sleep(0.1)
                progress(done, step)

        return linger

    Recorder.checkpoints = checkpoints


# With torch imported, Python spends much of a short life in looking for garbage.
gc.set_threshold(100_000)
atexit.register(gc.freeze)

if sys.orig_argv[1:3] == ["-m", "jobs.worker"]:
    os.nice = lambda _: 0  # or the job would wait for the other tests, and its own test with it
    jobs = {"race": race, "compare": compare, "train": train, "record": record, "learn": learn}
    jobs.get(sys.orig_argv[3], lambda: None)()
