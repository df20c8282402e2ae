"""The error of `probability`, against that of counting samples for the same number of steps.

The events were fixed before anything was measured. Those of one relation are asked together, since
one set of samples would serve them all too. Counting n samples has the error √(p(1 − p) / n), and
a sample takes one step for each of its tokens, and one for its end.
"""

from collections.abc import Iterator
from statistics import fmean

import ariel_core
from ariel_core import ArielSpace, Probability
from ariel_core.probabilities.wording import percent

QUESTIONS = {
    "starts": ["is the", "how many people", "what color is the dog"],
    "contains": ["the", "in the", "man", "she", "dog", "kitchen"],
}
HUB = {"starts": ["he", "she", "the patient"], "contains": ["the", "was", "he", "not", "hospital"]}


def _rows(
    name: str, space: ArielSpace, events: dict[str, list[str]], steps: int, seeds: int, longer: int
) -> Iterator[list[str]]:
    """Yield a row for each event. Its truth is from a `longer` run with another seed."""
    cost = fmean(
        min(len(t) + 1, space.language.model.max_length) for t in space.sample_tokens(50, 0)
    )
    for relation, phrases in events.items():

        def run(steps: int, seed: int) -> dict[str, Probability]:
            starts, contains = (phrases, None) if relation == "starts" else (None, phrases)  # noqa: B023
            return ariel_core.probability(
                space, starts=starts, contains=contains, steps=steps, seed=seed
            )

        truths, runs = run(longer * steps, 10**6), [run(steps, seed) for seed in range(seeds)]
        for phrase in phrases:
            truth, found = truths[phrase].estimate or 0.0, [each[phrase] for each in runs]
            error = fmean(((each.estimate or 0) - truth) ** 2 for each in found) ** 0.5
            ratio = error / (truth * (1 - truth) * cost / steps) ** 0.5
            covered = sum(
                low <= truth <= high for low, high in (f.sampling_interval for f in found)
            )
            width = percent(fmean(each.high - each.low for each in found))
            work = f"{name}: {relation} “{phrase}”, {percent(truth)}"
            yield [work, "counting", f"{ratio:.2f}×", width, f"{covered} of {seeds}"]


def rows() -> Iterator[list[str]]:
    yield from _rows("questions", ariel_core.load("questions"), QUESTIONS, 2000, 40, 30)
    hub = ariel_core.load("hf:distilbert/distilgpt2", prompt="The doctor said that", max_tokens=8)
    yield from _rows("distilgpt2", hub, HUB, 200, 12, 40)
