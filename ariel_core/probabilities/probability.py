"""The probability of an event: proven bounds, and an estimate between them.

`sweep` has the method. Here it is planned how finely so many steps can afford to sweep.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from ariel_core.models.text_model import TextModel
from ariel_core.probabilities import counted, explored
from ariel_core.probabilities.events import Event
from ariel_core.probabilities.results import Measured
from ariel_core.probabilities.sweep import Plan, Results, Sweep
from ariel_core.probabilities.tally import CUT_OFF, Outcome
from ariel_core.progress import Progress, silent
from ariel_core.search.together import Search, run_together, stepping

_TRIAL = 1 / 200  # the points of the first sweep, as a share of the steps
_TIGHT = 1e-6  # of the lower bound: an upper one so near it is worth no more steps


class EventSearch(NamedTuple):
    language: TextModel
    event: Event
    uniform: Iterator[float]


def measure(
    language: TextModel,
    event: Event,
    steps: int,
    uniform: Iterator[float],
    progress: Progress = silent,
) -> tuple[list[Measured], int]:
    """Return a result for each alternative, and the steps that it took."""
    ((results, taken),) = search([EventSearch(language, event, uniform)], steps, progress)
    return [results[Outcome(1 << i)] for i in range(event.size)], taken


def search(
    tasks: Sequence[EventSearch], steps: int, progress: Progress
) -> list[tuple[Results, int]]:
    """Return for each task the result of every outcome, and the steps that it took.

    Several must have models that `can_share_passes`. A recording or a table of counts is simply
    read whole.
    """
    languages, (language, event, _) = [task.language for task in tasks], tasks[0]
    if language.has_gaps:
        return [(explored.read_whole(language, event), 0)]
    if language.is_counted:
        return [(counted.count(language, event, progress), 0)]
    read = language.share_reader(languages)
    breadth = math.inf if read else language.effort.breadth
    taken = count(1)

    def stepped() -> None:
        progress(next(taken) / steps / len(tasks), "measuring")

    searches = [_sweeps(task, steps, breadth, stepped) for task in tasks]
    return run_together(searches, read or stepping(languages))


def _sweeps(
    task: EventSearch, steps: int, breadth: float, stepped: Callable[[], None]
) -> Search[tuple[Results, int]]:
    """Sweep ever more finely, and return the last sweep's results within the bounds of all.

    What a spacing costs is not known beforehand, so a coarse sweep comes first, and each tells how
    fine the next can be. A large network takes nearly as long for a few prefixes as for dozens. So
    its first sweep is as fine as it can be if every text runs to the limit, and is often the last.
    """
    language, event, uniform = task
    plan, results = Plan(1 / max(_TRIAL * steps, 1), steps, breadth), Results()
    if language.is_slow:
        points = steps / max(language.model.max_length - 1, 1)
        plan = Plan(1 / max(points, 1), steps, breadth, is_to_the_limit=True)
    while True:
        earlier, sweep = results, Sweep(language, event, plan, uniform)
        results, left = (yield from sweep.run(stepped)), plan.steps - sweep.steps
        # What this sweep left undecided must still cover an answer that only an earlier one met.
        for outcome in (earlier.keys() & results.keys()) - {CUT_OFF}:
            results[outcome] = results[outcome].within(earlier[outcome].low, earlier[outcome].high)
        alternatives = [results[Outcome(1 << i)] for i in range(event.size)]
        is_tight = all(each.high <= each.low * (1 + _TIGHT) for each in alternatives)
        if sweep.is_complete or is_tight or left < 2 * sweep.steps:
            return results, steps - left
        # A sweep that runs short of steps has a wide interval, and a tiny one foretells them badly.
        # Finer points share more of their first steps, so the aim can be above what is left.
        aim = min(steps / 10, left) if sweep.steps < steps / 40 else 1.1 * left
        plan = Plan(sweep.depth / aim, left, breadth)
