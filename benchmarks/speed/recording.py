"""Recording SmolLM2-135M-Instruct, beside `generate`; and a recording's first screen."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from resource import RUSAGE_SELF, getrusage
from statistics import median

import torch

import ariel_core
from ariel_core.models.sources.hub import open_hub
from ariel_core.models.sources.hub.opening import load_native
from benchmarks.speed.browser import first_screen
from benchmarks.speed.timing import seconds

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MESSAGES = [{"role": "user", "content": "Name a fruit."}]
BATCH, TOKENS, STEPS = 64, 40, 4000


def _generating() -> tuple[float, float]:
    """Return `generate`'s tokens a second: in all, and without the pass over the prompts."""
    pretrained = load_native(MODEL)
    prompt = pretrained.tokeniser.apply_chat_template(
        [MESSAGES] * BATCH, add_generation_prompt=True, return_tensors="pt"
    ).to(pretrained.network.device)

    def generate(n: int) -> torch.Tensor:
        lengths = {"min_new_tokens": n, "max_new_tokens": n}
        return torch.as_tensor(pretrained.network.generate(**prompt, **lengths, do_sample=True))

    first, whole = seconds(lambda: generate(1)), seconds(lambda: generate(TOKENS))
    return BATCH * TOKENS / whole, BATCH * (TOKENS - 1) / (whole - first)


def _recording(is_exact: bool, steps: int) -> tuple[float, float, float]:
    """Return the prefixes a second, the seconds, and the peak megabytes. Loading is not timed."""
    if is_exact:
        space = ariel_core.load(f"hf:{MODEL}", prompt=MESSAGES, max_tokens=TOKENS)
    else:
        language = open_hub(MODEL, is_exact=False).given(MESSAGES, TOKENS)
        space = ariel_core.ArielSpace(language, 2)
    began = time.perf_counter()
    part = ariel_core.record(space, steps=steps, progress=False)
    taken = time.perf_counter() - began
    opened = len(part.language.model.cuts)  # type: ignore[attr-defined]
    return opened / taken, taken, getrusage(RUSAGE_SELF).ru_maxrss / 1000


def rows() -> Iterator[list[str]]:
    """Yield the median ratios. The machine's speed drifts, so the rates are taken in turns."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:

        def recording(is_exact: bool, steps: int) -> tuple[float, float, float]:
            return fresh.submit(_recording, is_exact, steps).result()

        turns = [
            (recording(True, STEPS), fresh.submit(_generating).result(), recording(False, STEPS))
            for _ in range(3)
        ]
        short, long = recording(False, STEPS // 2), recording(False, 5 * STEPS)
    besides = f"the tokens of `generate` at batch {BATCH}", "the same, without reading the prompts"
    for work, own in [("exact borders", 0), ("float32", 2)]:
        for kind, beside in enumerate(besides):
            ratio = median(turn[own][0] / turn[1][kind] for turn in turns)
            yield [f"prefixes a second: {work}", beside, f"{ratio:.2f}×"]
    fewer = f"{STEPS // 2:,}"
    yield [f"the time of {5 * STEPS:,} steps", fewer, f"{long[1] / short[1]:.1f}×"]
    yield ["their process's most memory", fewer, f"{long[2] / short[2]:.2f}×"]
    yield ["link to 20 names on `replies-fruit`", "`questions`", first_screen("replies-fruit")]
