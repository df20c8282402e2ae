"""The error of `answers` on distilgpt2, against that of `generate` and counting in the same time.

The prompts and their choices were fixed before the search was tuned, and it was tuned on others.
Both sides run one loaded float32 network on one thread, and are timed by the processor's clock.
Counting n samples has the error √(p(1 − p) / n), so only the rate of `generate` is measured.
"""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from random import Random
from resource import RUSAGE_SELF, getrusage
from statistics import geometric_mean

import numpy as np
import torch

from ariel_core.models.sources.hub import open_hub
from ariel_core.models.sources.hub.text_model import HubModel
from ariel_core.models.text_model import TextModel
from ariel_core.probabilities.answers import measure_answers, measure_each
from ariel_core.probabilities.uniform import uniform_numbers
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
    inputs = {"attention_mask": torch.ones_like(prompts), "pad_token_id": model.end}
    options = {"do_sample": True, "top_k": 0, "max_new_tokens": model.max_length}
    generate = partial(model.pretrained.network.generate, prompts, **inputs, **options)
    return batch / processor_seconds(generate, runs=1)


def _ratio(language: TextModel, choices: Sequence[str], batch: int) -> float:
    """Return our error against counting's, over all the choices.

    The truth is from a much longer search with another seed. Its own error is counted as ours.
    """

    def estimates(steps: int, seed: int) -> list[float]:
        found = measure_answers(language, choices, steps, _uniform(seed)).answers
        return [found[choice].estimate or 0.0 for choice in choices]

    truths, began = np.array(estimates(REFERENCE_STEPS, SEEDS)), time.process_time()
    errors = np.array([estimates(STEPS, seed) for seed in range(SEEDS)]) - truths
    samples = (time.process_time() - began) / SEEDS * _samples_a_second(language, batch)
    return float(np.sqrt(np.mean(errors**2) / np.mean(truths * (1 - truths) / samples)))


def _errors(hub: TextModel) -> Iterator[list[str]]:
    for kind, prompts, length in KINDS:
        languages = {prompt: hub.given(prompt, length) for prompt in prompts}
        batch = max(BATCHES, key=partial(_samples_a_second, next(iter(languages.values()))))
        ratios = [_ratio(languages[prompt], prompts[prompt], batch) for prompt in prompts]
        measured = (
            f"{geometric_mean(ratios):.3f}× in the geometric mean, at worst {max(ratios):.3f}×"
        )
        yield [f"error where the answer comes {kind}", f"`generate` at batch {batch}", measured]


def _table(hub: TextModel, jobs: Sequence[str], steps: int) -> float:
    """Measure a row for each job, keep none, and return the processor's seconds."""
    languages = (hub.given(f"The {job} said that", 8) for job in jobs)
    rows = measure_each(languages, ["he", "she"], steps, _uniform)
    return processor_seconds(lambda: deque(rows, maxlen=0), runs=1)


def _peaks() -> tuple[int, int]:
    """Return the most memory of this process after 40 rows, and after 200 more."""
    torch.set_num_threads(1)
    hub = open_hub(MODEL, is_exact=False)
    _table(hub, JOBS, 20)
    first = getrusage(RUSAGE_SELF).ru_maxrss
    _table(hub, [f"{a} {b}" for a in ("old", "new", "tall", "kind", "shy") for b in JOBS], 20)
    return first, getrusage(RUSAGE_SELF).ru_maxrss


def rows() -> Iterator[list[str]]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    hub = open_hub(MODEL, is_exact=False)
    yield from _errors(hub)
    for jobs, steps in [(JOBS, 100), (JOBS[:2], 2000)]:
        ratio = _table(hub, jobs, steps) / sum(_table(hub, [job], steps) for job in jobs)
        yield [f"time for {len(jobs)} rows of {steps:,} steps", "a call each", f"{ratio:.2f}×"]
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        first, later = fresh.submit(_peaks).result()
    yield ["memory after 240 rows", "after 40", f"{later / first:.2f}×"]
    torch.set_num_threads(threads)
