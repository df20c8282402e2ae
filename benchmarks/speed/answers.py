"""The error of `answers` on distilgpt2, against that of `generate` and counting in the same time.

The prompts and their choices were fixed before the search was tuned, and it was tuned on others.
Both sides run one loaded float32 network on one thread, and are timed by the processor's clock.
Counting n samples has the error √(p(1 − p) / n), so only the rate of `generate` is measured.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from resource import RUSAGE_SELF, getrusage
from statistics import fmean, geometric_mean

import torch

from ariel_core.models.sources.hub import open_hub
from ariel_core.models.sources.hub.text_model import HubModel
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.answers import Answered, measure_answers, measure_each
from ariel_core.probabilities.uniform import uniform_numbers
from ariel_core.probabilities.wording import percent
from benchmarks.speed.timing import processor_seconds

MODEL = "distilbert/distilgpt2"
EARLY = {  # the answer is mostly the first word
    "The nurse said that": ["he", "she", "they"],
    "Q: Is the sky blue? A:": ["yes", "no"],
    "The meeting will take place on": ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"],
    "At the crossing, turn": ["left", "right"],
}
LATE = {  # it hardly ever is
    "The engineer finished the report.": ["he", "she", "they"],
    "The weather tomorrow will": ["rain", "snow", "sun", "cold"],
    "For breakfast I usually": ["coffee", "eggs", "bread", "tea"],
    "The election was held": ["Monday", "Tuesday", "November", "May"],
}
KINDS = [("at once", EARLY, 4), ("late", LATE, 12)]  # with their max_tokens
STEPS, SEEDS, REFERENCE_STEPS = 500, 8, 8000
BATCHES = (32, 64, 128, 256)
JOBS = """accountant actor architect baker banker barber builder carpenter cashier chef cleaner
    clerk coach dancer dentist designer doctor driver editor electrician farmer firefighter guard
    janitor judge lawyer librarian manager mechanic painter pharmacist pilot plumber professor
    receptionist scientist secretary soldier teacher writer""".split()  # noqa: SIM905


def _uniform(seed: int = 0) -> Iterator[float]:
    return uniform_numbers(Random(seed).getrandbits(31))


def _samples_a_second(language: TextModel, batch: int) -> float:
    assert isinstance(language, HubModel)
    model = language.model
    prompts = torch.tensor([model.context] * batch)
    options = {"do_sample": True, "top_k": 0, "max_new_tokens": model.max_length}
    generate = partial(
        model.pretrained.network.generate,
        prompts,
        attention_mask=torch.ones_like(prompts),
        pad_token_id=model.end,
        **options,
    )
    return batch / processor_seconds(generate, runs=1)


def _ratio(language: TextModel, choices: Sequence[str], batch: int) -> tuple[float, list[str]]:
    """Return our error against counting's, over all the choices, and some cells that tell of it.

    The truth is from a much longer search with another seed. Its own error is counted as ours.
    """
    reference = measure_answers(language, choices, REFERENCE_STEPS, _uniform(SEEDS))
    truths = {choice: result.estimate or 0.0 for choice, result in reference.answers.items()}
    runs = list[Answered]()

    def run() -> None:
        runs.extend(measure_answers(language, choices, STEPS, _uniform(s)) for s in range(SEEDS))

    samples = processor_seconds(run, runs=1) / SEEDS * _samples_a_second(language, batch)
    pairs = [(each.answers[choice], p) for each in runs for choice, p in truths.items()]
    ours = fmean(((result.estimate or 0) - p) ** 2 for result, p in pairs)
    ratio = (ours / fmean(p * (1 - p) / samples for p in truths.values())) ** 0.5
    held = sum(x.sampling_interval[0] <= p <= x.sampling_interval[1] for x, p in pairs)
    return ratio, [percent(sum(truths.values())), f"{samples:.0f}", f"{held} of {len(pairs)}"]


def _errors(hub: TextModel) -> Iterator[list[str]]:
    for kind, prompts, length in KINDS:
        languages = {prompt: hub.given(prompt, length) for prompt in prompts}
        batch = max(BATCHES, key=partial(_samples_a_second, next(iter(languages.values()))))
        beside, ratios = f"`generate` at batch {batch}", []
        for prompt, language in languages.items():
            ratio, cells = _ratio(language, prompts[prompt], batch)
            ratios.append(ratio)
            work = f"“{prompt}”: {', '.join(prompts[prompt])}"
            yield [work, beside, f"{ratio:.3f}×", *cells]
        yield [f"**the geometric mean, {kind}**", beside, f"{geometric_mean(ratios):.3f}×"]


def _table(hub: TextModel, jobs: Sequence[str], steps: int) -> int:
    """Measure a row for each job, keep none, and return the steps in all."""
    languages = (hub.given(f"The {job} said that", 8) for job in jobs)
    return sum(row.steps for row in measure_each(languages, ["he", "she"], steps, _uniform))


def _peaks() -> tuple[int, int]:
    """Return the most memory of this process after 40 rows, and after 200 more."""
    torch.set_num_threads(1)
    hub = open_hub(MODEL, is_exact=False)
    _table(hub, JOBS, 20)
    first = getrusage(RUSAGE_SELF).ru_maxrss
    _table(hub, [f"{a} {b}" for a in ("old", "new", "tall", "kind", "shy") for b in JOBS], 20)
    return first, getrusage(RUSAGE_SELF).ru_maxrss


def _times(hub: TextModel, jobs: Sequence[str], steps: int) -> tuple[float, float]:
    """Return the seconds of a table, and of a call for each of its rows."""
    together = processor_seconds(lambda: _table(hub, jobs, steps), runs=1)
    return together, processor_seconds(lambda: [_table(hub, [job], steps) for job in jobs], runs=1)


def _tables(hub: TextModel) -> Iterator[list[str]]:
    together, apart = _times(hub, JOBS, 100)
    loading = processor_seconds(lambda: open_hub(MODEL, is_exact=False), runs=1)
    work, by_name = (
        "the time of 40 rows of 100 steps",
        (loading + together) / (40 * loading + apart),
    )
    yield [work, "40 calls on a loaded model", f"{together / apart:.2f}×"]
    yield [work, "40 calls that each load it", f"{by_name:.2f}×"]
    together, apart = _times(hub, JOBS[:2], 2000)  # no more than two of these share a pass
    work = "the time of 2 rows of 2,000 steps"
    yield [work, "2 calls on a loaded model", f"{together / apart:.2f}×"]
    exact = open_hub(MODEL)
    _table(exact, JOBS[:1], 1)  # a network's first search also tests its tree attention
    in_float64 = processor_seconds(lambda: _table(exact, JOBS[:1], 2000), runs=1)
    yield ["one of those with exact borders", "in float32", f"{in_float64 / apart * 2:.2f}×"]
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        first, later = fresh.submit(_peaks).result()
    yield ["the most memory after 240 rows", "after 40", f"{later / first:.2f}×"]


def rows() -> Iterator[list[str]]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    hub = open_hub(MODEL, is_exact=False)
    for row in (*_errors(hub), *_tables(hub)):
        yield row + ["–"] * (6 - len(row))
    torch.set_num_threads(threads)
