"""Recording SmolLM2-135M-Instruct, beside `generate`; and a recording's first screen."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from resource import RUSAGE_SELF, getrusage
from statistics import median

import torch

import ariel_core
from ariel_core.models.hub.opening import load_as_usual
from ariel_core.models.hub.options import USUAL
from ariel_core.recording.network import in_usual_precision
from benchmarks.server import chromium, serving
from benchmarks.speed.tab import Tab

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MESSAGES = [{"role": "user", "content": "Name a fruit."}]
BATCH, TOKENS, STEPS = 64, 40, 4000
_TWENTY = "document.querySelectorAll('.labels li, .overlay .name').length >= 20"


def _seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def _generating() -> tuple[float, float]:
    """Tokens a second: for the whole call, and without the pass over the prompts."""
    pretrained = load_as_usual(MODEL)
    prompt = pretrained.tokeniser.apply_chat_template(
        [MESSAGES] * BATCH, add_generation_prompt=True, return_tensors="pt"
    ).to(pretrained.network.device)

    def generate(n: int) -> torch.Tensor:
        lengths = {"min_new_tokens": n, "max_new_tokens": n}
        return torch.as_tensor(pretrained.network.generate(**prompt, **lengths, do_sample=True))

    first, whole = _seconds(lambda: generate(1)), _seconds(lambda: generate(TOKENS))
    return BATCH * TOKENS / whole, BATCH * (TOKENS - 1) / (whole - first)


def _recording(is_exact: bool, steps: int) -> tuple[float, float, float]:
    """Prefixes a second, the seconds, and the process's most megabytes. Loading is not timed."""
    if is_exact:
        space = ariel_core.load(f"hf:{MODEL}", prompt=MESSAGES, max_tokens=TOKENS)
    else:
        language = in_usual_precision(MODEL, USUAL).given(MESSAGES, TOKENS)
        space = ariel_core.ArielSpace(language, 2)
    began = time.perf_counter()
    part = ariel_core.record(space, steps=steps, progress=False)
    seconds = time.perf_counter() - began
    opened = len(part.language.model.cuts)  # type: ignore[attr-defined]
    return opened / seconds, seconds, getrusage(RUSAGE_SELF).ru_maxrss / 1000


def _first_screens(names: list[str]) -> list[float]:
    """From a new visitor's link to 20 labels and names: the median of seven, taken in turns."""
    times: list[list[float]] = [[] for _ in names]
    with chromium() as browser, serving() as app:
        for _ in range(8):
            for name, own in zip(names, times, strict=True):
                began = time.perf_counter()
                link = f"{app.url}/ariel/map#model={name}&d=2&window=0_1_0_1"
                with Tab.open(browser, link, ".pane") as tab:
                    tab.page.wait_for_function(_TWENTY)
                    own.append(time.perf_counter() - began)
    return [median(own[1:]) for own in times]


def rows() -> Iterator[list[str]]:
    runs = [(True, STEPS), (False, STEPS), (False, 10 * STEPS)]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        whole, stepping = fresh.submit(_generating).result()
        exact, usual, long = (fresh.submit(_recording, *run).result() for run in runs)
    beside = f"the tokens of `generate` at batch {BATCH}"
    for work, target, (rate, *_) in [
        ("with exact borders", 0.9, exact),
        ("in float32", 1.3, usual),
    ]:
        yield [f"prefixes {work}", beside, f"≥ {target}×", f"{rate / whole:.2f}×"]
        yield ["the same", "those after its pass over the prompts", "–", f"{rate / stepping:.2f}×"]
    yield [f"the time of {10 * STEPS:,} steps", f"{STEPS:,}", "≤ 12×", f"{long[1] / usual[1]:.1f}×"]
    yield ["the process's most memory", "the same", "bounded", f"{long[2] / usual[2]:.2f}×"]
    ours, questions = _first_screens(["replies-fruit", "questions"])
    yield ["link to 20 names on `replies-fruit`", "`questions`", "≤ 1×", f"{ours / questions:.2f}×"]
