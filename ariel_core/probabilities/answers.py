"""What a model says, and how often. An answer is a set of texts, so this is `probability` for many.

Each text has one answer or none. So a box that is still undecided may belong to any of them: it
widens every upper bound.
"""

import math
import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.events import Event, Phrases
from ariel_core.probabilities.functions import FirstMatch, Grouped, Wording, wording
from ariel_core.probabilities.probability import EventSearch, search
from ariel_core.probabilities.results import Measured
from ariel_core.probabilities.sweep import Results
from ariel_core.probabilities.tally import CUT_OFF, NOTHING, Outcome
from ariel_core.progress import Progress, part_of, silent

By = Sequence[str] | re.Pattern[str] | Callable[[str], Hashable] | None
# The most models in one group, and their steps in all. More would hardly fill a batch better.
_MOST_TOGETHER, _STEPS_TOGETHER = 64, 4000
_MOST_ASTRAY = 0.25  # of the estimates' sum from 1. Further off, too few texts were sampled


class Answered(NamedTuple):
    """The probability of each answer to one prompt. No text is in two of these."""

    answers: dict[Hashable, Measured]  # choices in their order; any others, the likeliest first
    no_answer: Measured
    undecided: Measured  # `low` is the cut-off texts, and `high` adds all that is left closed
    steps: int


def measure_answers(
    language: TextModel, by: By, steps: int, uniform: Iterator[float], progress: Progress = silent
) -> Answered:
    """Return the probability of each answer, in at most so many steps. A text's answer is, `by`

    - None: the text, but for its case, its spacing and the signs at its ends. It is named as its
      largest box writes it, and `words.normal_answer` tells whether two names are one answer;
    - choices: whichever comes first in it, and the longest if several begin at the same word;
    - a pattern: its first match, or that match's first group;
    - a function: what that returns for the finished text. None is no answer.
    """
    ((results, taken),) = search(
        [EventSearch(language, _event(language, by), uniform)], steps, progress
    )
    return _answered(language, results, by, taken)


def measure_each(
    languages: Iterable[TextModel],
    by: By,
    steps: int,
    uniform: Callable[[], Iterator[float]],
    progress: Progress = silent,
) -> Iterator[Answered]:
    """Yield `measure_answers` for each model, such as one network under many prompts.

    Each gets so many `steps`, and random numbers of its own from a call of `uniform`. Up to 64
    prompts of one network share its passes, so they are taken ahead of their results. `progress`
    is told how many models' worth of work has been done since the last result.
    """
    event, pieces = None, None
    for group in _groups(languages, min(_STEPS_TOGETHER // steps, _MOST_TOGETHER)):
        tasks = []
        for language in group:
            # An automaton takes a while to build, and depends on nothing but the tokens' letters.
            if not (isinstance(event, Phrases) and language.vocabulary.pieces == pieces):
                event, pieces = _event(language, by), language.vocabulary.pieces
            tasks.append(EventSearch(language, event, uniform()))
        found = search(tasks, steps, part_of(progress, 0, len(tasks)))
        for language, (results, taken) in zip(group, found, strict=True):
            yield _answered(language, results, by, taken)


def _groups(languages: Iterable[TextModel], most: int) -> Iterator[list[TextModel]]:
    """Yield runs of at most so many models that can be read in the same passes of a network."""
    group: list[TextModel] = []
    for language in languages:
        if group and not language.can_share_passes(group):
            yield group
            group = []
        group.append(language)
        if len(group) >= most or not language.can_share_passes(group[-1:]):
            yield group
            group = []
    if group:
        yield group


def _event(language: TextModel, by: By) -> Event:
    if isinstance(by, Sequence):
        return Phrases(language, "first", by)
    if isinstance(by, re.Pattern):
        return FirstMatch(language, by)
    return Grouped(language, wording if by is None else by)


def _answered(language: TextModel, results: Results, by: By, steps: int) -> Answered:
    if not isinstance(by, Sequence):
        del results[Outcome(1)]  # the event's one alternative, whose boxes all have an answer
    if by is None:
        results = _as_found(results)
    elif language.has_gaps:
        results = _adding_up(results)
    if abs(math.fsum(it.estimate or 0 for it in results.values()) - 1) > _MOST_ASTRAY:
        results = {outcome: replace(it, estimate=None) for outcome, it in results.items()}
    no_answer, undecided = results.pop(NOTHING), results.pop(CUT_OFF)
    if isinstance(by, Sequence):
        return Answered(dict(zip(by, results.values(), strict=True)), no_answer, undecided, steps)
    named = {
        answer.written if isinstance(answer, Wording) else answer: result
        for (_, answer), result in results.items()
    }
    return Answered(dict(sorted(named.items(), key=_rank)), no_answer, undecided, steps)


def _as_found(results: Results) -> Results:
    """Estimate each answer by the area of its own boxes, and leave all the rest undecided.

    This is for answers that are whole texts. A rare text that a sample has met stands for many
    other texts, whose probability is not its own.
    """
    found = {outcome: _moved(result, result.low) for outcome, result in results.items()}
    return found | {CUT_OFF: _moved(results[CUT_OFF], results[CUT_OFF].high)}


def _adding_up(results: Results) -> Results:
    """Shrink the estimates towards their lower bounds, if they would add up to over 1.

    Those of a recording can, since one that its sample puts below its bound is raised to it.
    """
    room = max(1 - math.fsum(result.low for result in results.values()), 0)
    above = {outcome: (it.estimate or it.low) - it.low for outcome, it in results.items()}
    if (total := math.fsum(above.values())) <= room:
        return results
    return {key: _moved(it, it.low + above[key] * room / total) for key, it in results.items()}


def _moved(result: Measured, estimate: float) -> Measured:
    """Return a result with another estimate, if it has one, and with intervals that hold it."""
    if result.estimate is None:
        return result
    sampling, interval = (
        (min(low, estimate), max(high, estimate))
        for low, high in (result.sampling_interval, result.interval)
    )
    return replace(result, estimate=estimate, sampling_interval=sampling, interval=interval)


def _rank(row: tuple[Hashable, Measured]) -> tuple[int, int, str]:
    """Return a key that puts the likeliest first. It is coarse, so that rounding decides no tie."""
    name, result = row
    estimate, low = (math.floor(x * 1e9 + 0.3) for x in (result.estimate or 0, result.low))
    return -estimate, -low, str(name)
