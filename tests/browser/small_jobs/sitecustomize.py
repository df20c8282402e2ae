"""Makes the app's longest jobs small. Python runs this file first in each process of a test server.

The jobs take all their usual steps, on fewer points, tries and epochs. The browser's tests ask
how a result reaches the page, and leave its figures to the library's tests.
"""

import sys
from functools import partial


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
    """The LSTM keeps its schedule, so that a visitor has the time to interrupt it."""
    import ariel_core

    def briefly(sentences, kind, whole=ariel_core.train, **options):
        return whole(sentences, kind, epochs=None if kind == "lstm" else 5, **options)

    ariel_core.train = briefly


def record():
    """A view of a live map. A whole square keeps its steps, for a visitor to interrupt."""
    from ariel_core.recordings.making.recorder import Recorder

    def briefly(recorder, focus, steps, progress, whole=Recorder.run_around):
        whole(recorder, focus, steps if focus.is_whole else steps // 10, progress)

    Recorder.run_around = briefly


if sys.orig_argv[1:3] == ["-m", "jobs.worker"]:
    jobs = {"race": race, "compare": compare, "train": train, "record": record}
    jobs.get(sys.orig_argv[3], lambda: None)()
